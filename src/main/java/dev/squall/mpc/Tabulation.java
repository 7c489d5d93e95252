package dev.squall.mpc;

import dev.squall.engine.batch.LoopTables;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Writes a control problem out for loops that run on a device. Applications have no need of it. */
public final class Tabulation {
    private final Description description;
    private final Family family;
    private final Layout layout;
    private final int width;

    /** Throws unless the problem needs no memory but the last input. */
    public Tabulation(LinearMpc problem) {
        description = problem.description.complete();
        Arguments.require(
                description.delay == 0 && description.offsetFree == null,
                "a loop on a device takes no delay and no offset-free tracking");
        family = Family.ofBatch(description, null);
        layout = family.layout;
        width = layout.states + layout.modelInputs;
    }

    /** Returns the settings, with the deadline as their time limit. */
    public Settings settings() {
        return description.settings.withTimeLimit(Duration.ofNanos(description.stepNanos()));
    }

    /** Returns the condensed problem at the state 0. */
    public Qp template() {
        return family.qp.toQp();
    }

    /** Returns the first stage's {@code [A B c]} by rows. */
    public double[] model() {
        Dynamics model = description.dynamics.at(0);
        Block joined = new Block(model.a.rows, model.a.rows + model.b.columns + 1);
        return byRows(withLastColumn(joined.place(model.a, 0, 0).place(model.b, 0, model.a.rows), model.c))
                .toArray();
    }

    public LoopTables tables(boolean ownModels) {
        DoubleStream shifts = IntStream.concat(Arrays.stream(layout.variableShift()), Arrays.stream(layout.rowShift()))
                .asDoubleStream();
        DoubleStream concluding = joined(law(0), new InputSet(description).boundsAndRates(), shifts);
        DoubleStream posing = ownModels ? stages() : response();
        return new LoopTables(
                layout.modelStates,
                layout.states,
                layout.modelInputs,
                layout.horizon,
                concluding.toArray(),
                posing.toArray());
    }

    private DoubleStream response() {
        int rows = layout.rows.size();
        Block transposed = new Block(layout.states, rows);
        new Condenser(layout, family.lowering.stages, family.law).respondToState(transposed);
        return joined(byRows(transposed), Arrays.stream(family.qp.lower), Arrays.stream(family.qp.upper));
    }

    private DoubleStream stages() {
        return joined(
                IntStream.rangeClosed(0, layout.horizon + 1)
                        .flatMap(k -> IntStream.of(layout.firstVariable[k], layout.firstRow[k]))
                        .asDoubleStream(),
                IntStream.rangeClosed(0, layout.horizon).boxed().flatMapToDouble(k -> joined(law(k), cost(k))),
                Arrays.stream(family.lowering.stages).flatMapToDouble(this::rows));
    }

    private DoubleStream law(int stage) {
        Law.Part part = family.law.parts[stage];
        Block law = new Block(layout.modelInputs, width + 1)
                .add(-1, part.gain, 0, 0)
                .place(part.departure, 0, layout.states);
        boolean held = layout.inputsAt(stage) == 0;
        law.addIdentity(1, 0, layout.modelStates, held ? layout.states - layout.modelStates : 0);
        return byRows(withLastColumn(law, part.feedforward));
    }

    private DoubleStream cost(int k) {
        Stage stage = family.lowering.stages[k];
        Block cost = new Block(width, width + 1)
                .place(stage.q, 0, 0)
                .place(stage.s, layout.states, 0)
                .placeTransposed(stage.s, layout.states)
                .place(stage.r, layout.states, layout.states);
        double[] gradient = joined(Arrays.stream(stage.stateGradient), Arrays.stream(stage.inputGradient))
                .toArray();
        return byRows(withLastColumn(cost, gradient));
    }

    private DoubleStream rows(Stage stage) {
        Block rows =
                new Block(stage.lower.length, width + 2).place(stage.c, 0, 0).place(stage.d, 0, layout.states);
        for (int i = 0; i < rows.rows; i++) {
            rows.set(i, width, stage.lower[i]);
        }
        return byRows(withLastColumn(rows, stage.upper));
    }

    private static Block withLastColumn(Block block, double[] entries) {
        for (int i = 0; i < entries.length; i++) {
            block.set(i, block.columns - 1, entries[i]);
        }
        return block;
    }

    private static DoubleStream byRows(Block block) {
        return Arrays.stream(block.toEjml().data);
    }

    private static DoubleStream joined(DoubleStream... parts) {
        return Arrays.stream(parts).flatMapToDouble(part -> part);
    }
}
