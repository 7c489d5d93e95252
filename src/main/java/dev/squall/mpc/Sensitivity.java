package dev.squall.mpc;

import static dev.squall.mpc.Products.less;

import dev.squall.engine.VectorMath;
import dev.squall.solver.Gradient;
import java.util.Arrays;

/**
 * Carries one gradient from a condensed problem back to the state and the weights. The adjoint variables trace a second
 * path, and a weight's gradient is minus the product of the two paths' signals, summed over the stages.
 */
final class Sensitivity {
    private final Description description;
    private final Lowering lowering;
    private final Law law;
    private final int nx;
    private final int nu;
    private final Block q;
    private final Block r;
    private final Block rate;

    Sensitivity(Description description, Lowering lowering, Law law) {
        this.description = description;
        this.lowering = lowering;
        this.law = law;
        nx = description.states;
        nu = description.inputs;
        q = new Block(nx, nx);
        r = new Block(nu, nu);
        rate = new Block(nu, nu);
    }

    /** Returns a loss's gradient with respect to the departures, given that with respect to the first input. */
    static double[] ofDepartures(Law law, double[] ofInput) {
        double[] gradient = new double[law.curvature.length];
        law.parts[0].departure.transposeTimes(1, ofInput, gradient);
        return gradient;
    }

    /** Takes the gradient of the last step of a history, for whose disturbance the law is aimed. */
    InputGradient of(History history, double[] ofInput, Gradient condensed) {
        Layout layout = lowering.layout;
        Path path = new Path(layout).follow(lowering.stages, law, history.start, condensed.x());
        Path moved = response(condensed.q());
        Targets targets = new Targets(nx, nu);
        for (int k = 0; k < layout.horizon; k++) {
            targets.moveTo(description, k, history.disturbance);
            addOuter(q, moved.states[k], less(path.states[k], targets.state));
            addOuter(r, moved.inputs[k], less(path.inputs[k], targets.input));
            if (description.weights.at(k).s != null) {
                addOuter(rate, change(moved, k), change(path, k));
            }
        }
        targets.moveTo(description, layout.horizon, history.disturbance);
        double[] target = Arrays.copyOf(targets.state, nx + nu);
        System.arraycopy(targets.input, 0, target, nx, nu);
        Block terminal = new Block(layout.states, layout.states);
        addOuter(terminal, moved.states[layout.horizon], less(path.states[layout.horizon], target));
        throughTerminal(terminal);
        double[] ofState = history.throughDelay(ofStart(ofInput, condensed));
        return new InputGradient(ofState, q, r, rate, terminal.part(0, 0, nx, nx), condensed.degeneracies());
    }

    /** Returns how some departures move the path. */
    private Path response(double[] departures) {
        Path moved = new Path(lowering.layout);
        for (int k = 0; k < moved.inputs.length; k++) {
            Stage stage = lowering.stages[k];
            if (stage.inputs() > 0) {
                int first = lowering.layout.firstVariable[k];
                law.parts[k].gain.times(-1, moved.states[k], moved.inputs[k], 0);
                law.parts[k].departure.times(1, Arrays.copyOfRange(departures, first, first + nu), moved.inputs[k], 0);
                stage.b.times(1, moved.inputs[k], moved.states[k + 1], 0);
            } else {
                moved.inputs[k] = moved.inputs[k - 1];
            }
            stage.a.times(1, moved.states[k], moved.states[k + 1], 0);
        }
        return moved;
    }

    /** The start moves the first input through the law, and every row's bounds against its value: a pass of costates. */
    private double[] ofStart(double[] ofInput, Gradient condensed) {
        Layout layout = lowering.layout;
        double[] ofBounds = condensed.l();
        VectorMath.addMultiple(1, condensed.u(), 0, ofBounds, ofBounds.length);
        double[] costate = new double[layout.states];
        for (int k = layout.horizon; k >= 0; k--) {
            Stage stage = lowering.stages[k];
            double[] rows = Arrays.copyOfRange(ofBounds, layout.firstRow[k], layout.firstRow[k + 1]);
            double[] earlier = new double[layout.states];
            stage.a.transposeTimes(1, costate, earlier);
            stage.c.transposeTimes(-1, rows, earlier);
            if (stage.inputs() > 0) {
                double[] slope = k == 0 ? ofInput.clone() : new double[nu];
                stage.b.transposeTimes(1, costate, slope);
                stage.d.transposeTimes(-1, rows, slope);
                law.parts[k].gain.transposeTimes(-1, slope, earlier);
            }
            costate = earlier;
        }
        return Arrays.copyOf(costate, nx);
    }

    private void throughTerminal(Block terminal) {
        switch (lowering.terminal()) {
            case MATRIX -> {}
            case STAGE -> q.add(1, terminal.part(0, 0, nx, nx), 0, 0);
            case RICCATI, FINITE_PASS -> {
                Stage stage = lowering.repeatedStage(description);
                Block moments = lowering.terminal() == Terminal.Kind.RICCATI
                        ? Moments.endless(stage, lowering.stages[description.horizon].q, terminal)
                        : Moments.finite(stage, description.horizon, terminal);
                int inputsAt = terminal.rows;
                q.add(1, moments.part(0, 0, nx, nx), 0, 0);
                r.add(1, moments.part(inputsAt, inputsAt, nu, nu), 0, 0);
                if (description.weights.at(description.horizon - 1).s != null) {
                    Block change = new Block(nu, moments.rows)
                            .addIdentity(-1, 0, nx, nu)
                            .addIdentity(1, 0, inputsAt, nu);
                    rate.addProduct(1, Block.product(change, moments), change.transposed());
                }
            }
        }
    }

    private double[] change(Path path, int stage) {
        return less(path.inputs[stage], Arrays.copyOfRange(path.states[stage], nx, nx + nu));
    }

    private static void addOuter(Block sum, double[] a, double[] b) {
        for (int i = 0; i < sum.rows; i++) {
            for (int j = 0; j < sum.rows; j++) {
                sum.set(i, j, sum.get(i, j) + 0.5 * (a[i] * b[j] + b[i] * a[j]));
            }
        }
    }
}
