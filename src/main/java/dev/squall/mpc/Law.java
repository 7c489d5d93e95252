package dev.squall.mpc;

import java.util.Arrays;

/**
 * The inputs that are optimal without the rows, by a backward Riccati pass, and coordinates z for departing from them:
 * {@code v = −gain·x + feedforward + departure·z} at each stage. The cost then exceeds its least by ½z'Pz with P
 * diagonal, and the closed loop keeps the powers of an unstable model out of the condensed problem.
 *
 * <p>The law does respect fixed inputs, such as the force of a lifted foot. Their departures have no effect.
 */
final class Law {
    /** The law of one stage. */
    static final class Part {
        final Block gain;
        final Block departure;
        final double[] feedforward;

        /** The Hessian of the cost from this stage on. */
        private final Block value;

        private final Block whitening;
        private final double[] curved;

        private Part(int states, int inputs) {
            gain = new Block(inputs, states);
            departure = new Block(inputs, inputs);
            feedforward = new double[inputs];
            value = new Block(states, states);
            whitening = new Block(inputs, inputs);
            curved = new double[inputs];
        }
    }

    final Part[] parts;

    /** The diagonal of P. */
    final double[] curvature;

    private final Layout layout;
    private final Stage[] stages;
    private final Block valueA;
    private final Block aValue;
    private final Block bValue;
    private final Block hessian;
    private final Block coupling;
    private final Block whitened;
    private final double[] gradient;
    private final double[] ahead;
    private final double[] slope;
    private final double[] local;
    private final double[] drift;

    private double scale = 1;
    private boolean definite;

    Law(Layout layout, Stage[] stages) {
        this.layout = layout;
        this.stages = stages;
        int states = layout.states;
        int inputs = layout.modelInputs;
        parts = new Part[stages.length];
        Arrays.setAll(parts, k -> new Part(states, stages[k].inputs()));
        curvature = new double[layout.variables()];
        valueA = new Block(states, states);
        aValue = new Block(states, states);
        bValue = new Block(inputs, states);
        hessian = new Block(inputs, inputs);
        coupling = new Block(inputs, states);
        whitened = new Block(inputs, states);
        gradient = new double[states];
        ahead = new double[states];
        slope = new double[inputs];
        local = new double[inputs];
        drift = new double[states];
    }

    /** Returns the value of each entry of P that is not zero. */
    double scale() {
        return scale;
    }

    /** Tells whether every departure has a cost. */
    boolean definite() {
        return definite;
    }

    /** Finds the gains and the coordinates from the stages' matrices. */
    void findGains() {
        parts[layout.horizon].value.assign(stages[layout.horizon].q);
        double largest = 0;
        for (int k = layout.horizon - 1; k >= 0; k--) {
            Stage stage = stages[k];
            Block next = parts[k + 1].value;
            if (stage.a.sparse()) {
                valueA.placeTransposed(aValue.clear().addTransposedProduct(1, stage.a, next), 0);
            } else {
                valueA.clear().addProduct(1, next, stage.a);
            }
            parts[k].value.assign(stage.q).addTransposedProduct(1, stage.a, valueA);
            if (stage.inputs() > 0) {
                largest = Math.max(largest, minimise(stage, parts[k], next));
            }
            parts[k].value.symmetrise();
        }
        // A solver judges a cost below 1 on the scale of P, so P keeps that scale.
        scale = largest > 0 ? Math.min(1, largest) : 1;
        definite = true;
        for (int k = 0; k < layout.horizon; k++) {
            Part part = parts[k];
            for (int j = 0; j < part.curved.length; j++) {
                curvature[layout.firstVariable[k] + j] = scale * part.curved[j];
                definite &= part.curved[j] > 0;
                double factor = part.curved[j] > 0 ? Math.sqrt(scale) : 1;
                for (int i = 0; i <= j; i++) {
                    part.departure.set(i, j, factor * part.whitening.get(j, i));
                }
            }
        }
    }

    /** Finds the feedforward from the stages' offsets and gradients. Allocates nothing. */
    void findFeedforward() {
        System.arraycopy(stages[layout.horizon].stateGradient, 0, gradient, 0, gradient.length);
        for (int k = layout.horizon - 1; k >= 0; k--) {
            Stage stage = stages[k];
            Part part = parts[k];
            System.arraycopy(gradient, 0, ahead, 0, ahead.length);
            System.arraycopy(stage.offset, 0, drift, 0, drift.length);
            stage.b.times(1, stage.fixedAt, drift, 0);
            parts[k + 1].value.transposeTimes(1, drift, ahead);
            System.arraycopy(stage.stateGradient, 0, gradient, 0, gradient.length);
            stage.a.transposeTimes(1, ahead, gradient);
            if (stage.inputs() > 0) {
                System.arraycopy(stage.inputGradient, 0, slope, 0, slope.length);
                stage.r.transposeTimes(1, stage.fixedAt, slope);
                stage.b.transposeTimes(1, ahead, slope);
                stage.s.transposeTimes(1, stage.fixedAt, gradient);
                part.gain.transposeTimes(-1, slope, gradient);
                Arrays.fill(local, 0);
                part.whitening.times(1, slope, local, 0);
                System.arraycopy(stage.fixedAt, 0, part.feedforward, 0, slope.length);
                part.whitening.transposeTimes(-1, local, part.feedforward);
            }
        }
    }

    /** Writes the departures that are optimal when the rows have these multipliers, by a pass of costates. */
    void findDepartures(double[] y, double[] z) {
        Arrays.fill(gradient, 0);
        for (int k = layout.horizon; k >= 0; k--) {
            Stage stage = stages[k];
            System.arraycopy(gradient, 0, ahead, 0, ahead.length);
            Arrays.fill(gradient, 0);
            stage.a.transposeTimes(1, ahead, gradient);
            stage.c.transposeTimes(1, y, layout.firstRow[k], gradient);
            if (stage.inputs() > 0) {
                Arrays.fill(slope, 0);
                stage.b.transposeTimes(1, ahead, slope);
                stage.d.transposeTimes(1, y, layout.firstRow[k], slope);
                parts[k].gain.transposeTimes(-1, slope, gradient);
                Arrays.fill(local, 0);
                parts[k].departure.transposeTimes(-1 / scale, slope, local);
                System.arraycopy(local, 0, z, layout.firstVariable[k], local.length);
            }
        }
    }

    /** Writes the free inputs of a stage at the state x, for the departures z of all stages. */
    void input(int stage, double[] x, double[] z, double[] v) {
        Part part = parts[stage];
        int inputs = part.feedforward.length;
        System.arraycopy(part.feedforward, 0, v, 0, inputs);
        System.arraycopy(z, layout.firstVariable[stage], local, 0, inputs);
        part.gain.times(-1, x, v, 0);
        part.departure.times(1, local, v, 0);
    }

    /** Takes a stage's free inputs out of its value, and returns the largest entry of their Hessian. */
    private double minimise(Stage stage, Part part, Block nextValue) {
        bValue.clear().addTransposedProduct(1, stage.b, nextValue);
        double largest = hessian.assign(stage.r).addProduct(1, bValue, stage.b).largest();
        Factors.whiten(hessian, stage.fixed, part.whitening, part.curved);
        coupling.assign(stage.s).addTransposedProduct(1, stage.b, valueA);
        whitened.clear().addProduct(1, part.whitening, coupling);
        part.gain.clear().addTransposedProduct(1, part.whitening, whitened);
        part.value.addTransposedProduct(-1, whitened, whitened);
        return largest;
    }
}
