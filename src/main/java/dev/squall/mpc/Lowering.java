package dev.squall.mpc;

import static java.util.Objects.requireNonNull;

import dev.squall.engine.VectorMath;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Writes descriptions into linear-quadratic stages, whose cost is half the model's. Rates and move blocks need the input
 * before, which joins the state; a stage that holds its input has no free inputs and reads it there.
 */
final class Lowering {
    /** How much of the stages a new description has changed. Each includes those before it. */
    enum Extent {
        VECTORS,
        ROWS,
        MODEL
    }

    final Layout layout;
    final Stage[] stages;

    private final int nx;
    private final int nu;
    private final Targets targets;
    private final double[] target;

    private @Nullable Description lowered;
    private Terminal.Kind terminal = Terminal.Kind.RICCATI;

    Lowering(Layout layout) {
        this.layout = layout;
        nx = layout.modelStates;
        nu = layout.modelInputs;
        stages = new Stage[layout.horizon + 1];
        Arrays.setAll(stages, k -> new Stage(layout.states, layout.inputsAt(k), layout.rowsAt(k)));
        targets = new Targets(nx, nu);
        target = new double[nx + nu];
    }

    /** Returns where the terminal weight has come from. */
    Terminal.Kind terminal() {
        return terminal;
    }

    /** Writes the matrices that differ from the last description's, and the bounds. {@link #lowerTargets} must follow. */
    Extent lower(Description next) {
        Description old = lowered;
        lowered = next;
        boolean model = false;
        boolean last = false;
        for (int k = 0; k < layout.horizon; k++) {
            boolean dynamics = old == null || !old.dynamics.at(k).sameMatrices(next.dynamics.at(k));
            boolean cost = old == null || !old.weights.at(k).sameMatrices(next.weights.at(k));
            if (dynamics) {
                lowerDynamics(next.dynamics.at(k), stages[k]);
            }
            if (cost) {
                lowerCost(next.weights.at(k), stages[k]);
            }
            last = dynamics || cost;
            model |= last;
        }
        if (old == null || last || !old.terminal.sameAs(next.terminal)) {
            lowerTerminal(next);
            model = true;
        }
        boolean rows = old == null || !sameSignals(old, next);
        boolean[] wereFixed = new boolean[nu];
        for (int k = 0; k <= layout.horizon; k++) {
            System.arraycopy(stages[k].fixed, 0, wereFixed, 0, stages[k].inputs());
            lowerRows(next, k, rows);
            model |= !Arrays.equals(stages[k].fixed, 0, stages[k].inputs(), wereFixed, 0, stages[k].inputs());
        }
        return model ? Extent.MODEL : rows ? Extent.ROWS : Extent.VECTORS;
    }

    /** Writes the offsets and gradients, with an estimated disturbance that acts at every stage. Allocates nothing. */
    void lowerTargets(Description description, double[] disturbance) {
        for (int k = 0; k <= layout.horizon; k++) {
            Stage stage = stages[k];
            if (k == 0 || !steady(description)) {
                targets.moveTo(description, k, disturbance);
            }
            Arrays.fill(stage.stateGradient, 0);
            Arrays.fill(stage.inputGradient, 0);
            if (k < layout.horizon) {
                Weights weights = description.weights.at(k);
                System.arraycopy(description.dynamics.at(k).c, 0, stage.offset, 0, nx);
                VectorMath.addMultiple(1, disturbance, 0, stage.offset, nx);
                weights.q.transposeTimes(-1, targets.state, stage.stateGradient);
                weights.r.times(
                        -1, targets.input, stage.inputs() > 0 ? stage.inputGradient : stage.stateGradient, left(stage));
            } else {
                System.arraycopy(targets.state, 0, target, 0, nx);
                System.arraycopy(targets.input, 0, target, nx, nu);
                stage.q.transposeTimes(-1, target, stage.stateGradient);
            }
        }
    }

    /** Returns the stage that the Riccati equation repeats: the last one's model and weights, with free inputs. */
    Stage repeatedStage(Description description) {
        Stage repeated = new Stage(layout.states, nu, 0);
        lowerDynamics(description.dynamics.at(layout.horizon - 1), repeated);
        lowerCost(description.weights.at(layout.horizon - 1), repeated);
        return repeated;
    }

    private static boolean steady(Description description) {
        return description.dynamics.constant()
                && description.stateReference.constant()
                && (description.inputReference == null || description.inputReference.constant());
    }

    private static boolean sameSignals(Description old, Description next) {
        return next.limits.entrySet().stream()
                .allMatch(limit -> limit.getValue()
                        .matches(requireNonNull(old.limits.get(limit.getKey())), (a, b) -> a.signal.sameAs(b.signal)));
    }

    /** Returns the column at which the model's input starts: among the free inputs, or else in the state. */
    private int left(Stage stage) {
        return stage.inputs() > 0 ? 0 : nx;
    }

    private void lowerDynamics(Dynamics dynamics, Stage stage) {
        if (layout.states == nx) {
            stage.a = dynamics.a;
            stage.b = dynamics.b;
            return;
        }
        stage.a.clear().place(dynamics.a, 0, 0);
        stage.b.clear();
        Block onInput = stage.inputs() > 0 ? stage.b : stage.a;
        onInput.place(dynamics.b, 0, left(stage)).addIdentity(1, nx, left(stage), layout.states - nx);
    }

    private void lowerCost(Weights weights, Stage stage) {
        stage.q = layout.states == nx ? weights.q : stage.q.clear().place(weights.q, 0, 0);
        stage.s.clear();
        (stage.inputs() > 0 ? stage.r : stage.q).place(weights.r, left(stage), left(stage));
        if (weights.s != null && stage.inputs() > 0) {
            stage.r.add(1, weights.s, 0, 0);
            stage.s.add(-1, weights.s, 0, nx);
            stage.q.add(1, weights.s, nx, nx);
        }
    }

    private void lowerTerminal(Description description) {
        Weights weights = description.weights.at(layout.horizon - 1);
        Block weight = description.terminal.weight == null ? weights.q : description.terminal.weight;
        terminal = description.terminal.kind;
        if (terminal == Terminal.Kind.RICCATI) {
            Riccati riccati = Riccati.solve(repeatedStage(description), layout.horizon);
            weight = riccati.cost();
            terminal = riccati.converged() ? terminal : Terminal.Kind.FINITE_PASS;
        }
        stages[layout.horizon].q.clear().place(weight, 0, 0);
    }

    private void lowerRows(Description description, int k, boolean coefficientsToo) {
        Stage stage = stages[k];
        Arrays.fill(stage.fixed, false);
        Arrays.fill(stage.fixedAt, 0);
        if (coefficientsToo) {
            stage.c.clear();
            stage.d.clear();
        }
        Limit limit = null;
        for (int i = 0; i < stage.lower.length; i++) {
            Layout.Row row = layout.rows.get(layout.firstRow[k] + i);
            if (limit == null
                    || !row.limit()
                            .equals(layout.rows.get(layout.firstRow[k] + i - 1).limit())) {
                limit = requireNonNull(description.limitAt(requireNonNull(description.limits.get(row.limit())), k));
            }
            stage.lower[i] = limit.lower[row.entry()];
            stage.upper[i] = limit.upper[row.entry()];
            if (stage.inputs() > 0 && limit.fixesInput(row.entry())) {
                stage.fixed[row.entry()] = true;
                stage.fixedAt[row.entry()] = stage.lower[i];
            }
            if (coefficientsToo) {
                lowerRow(limit.signal, row.entry(), stage, i);
            }
        }
        if (coefficientsToo) {
            stage.c.frozen();
            stage.d.frozen();
        }
    }

    private void lowerRow(Signal signal, int entry, Stage stage, int row) {
        Block onInput = stage.inputs() > 0 ? stage.d : stage.c;
        switch (signal.kind()) {
            case STATE -> stage.c.set(row, entry, 1);
            case INPUT -> onInput.set(row, left(stage) + entry, 1);
            case RATE -> {
                if (stage.inputs() > 0) {
                    stage.d.set(row, entry, 1);
                    stage.c.set(row, nx + entry, -1);
                }
            }
            case ROWS -> {
                if (signal.c() != null) {
                    stage.c.placeRow(signal.c(), entry, row, 0);
                }
                if (signal.d() != null) {
                    onInput.placeRow(signal.d(), entry, row, left(stage));
                }
            }
        }
    }
}
