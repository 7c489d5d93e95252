package dev.squall.mpc;

import java.util.function.ObjIntConsumer;
import org.ejml.data.DMatrixRMaj;

/** Eliminates the states: finds how every row responds, under the law, to the first state and to each departure. */
final class Condenser {
    private final Layout layout;
    private final Stage[] stages;
    private final Law law;
    private final Sweep ofState;
    private final Sweep ofDepartures;

    Condenser(Layout layout, Stage[] stages, Law law) {
        this.layout = layout;
        this.stages = stages;
        this.law = law;
        ofState = new Sweep(layout.states);
        ofDepartures = new Sweep(layout.variables());
    }

    /** Writes the rows' response to the first state, with a row for each state. */
    void respondToState(Block transposed) {
        ofState.run(false, (rows, stage) -> transposed.placeTransposed(rows, layout.firstRow[stage]));
    }

    /** Writes the rows' response to the departures, which is block lower triangular, in O(N²) block products. */
    void respondToDepartures(DMatrixRMaj g) {
        ofDepartures.run(true, (rows, stage) -> {
            for (int i = 0; i < rows.rows; i++) {
                int at = (layout.firstRow[stage] + i) * g.numCols;
                System.arraycopy(rows.data, i * rows.stride, g.data, at, layout.firstVariable[stage + 1]);
            }
        });
    }

    /** Carries the responses to some causes, one in each column, along the horizon. */
    private final class Sweep {
        private final Block inputs;
        private final Block[] rows;

        private Block states;
        private Block nextStates;

        Sweep(int causes) {
            states = new Block(layout.states, causes);
            nextStates = new Block(layout.states, causes);
            inputs = new Block(layout.modelInputs, causes);
            rows = new Block[stages.length];
            for (int k = 0; k < rows.length; k++) {
                boolean reusable = k > 0 && layout.rowsAt(k) == layout.rowsAt(k - 1);
                rows[k] = reusable ? rows[k - 1] : new Block(layout.rowsAt(k), causes);
            }
        }

        void run(boolean departures, ObjIntConsumer<Block> sink) {
            states.clear().addIdentity(1, 0, 0, departures ? 0 : layout.states);
            for (int k = 0; k < stages.length; k++) {
                Stage stage = stages[k];
                int before = departures ? layout.firstVariable[k] : layout.states;
                int after = departures ? layout.firstVariable[k + 1] : layout.states;
                rows[k].clear(after).addProduct(1, stage.c, states, before);
                nextStates.clear(after).addProduct(1, stage.a, states, before);
                if (stage.inputs() > 0) {
                    inputs.clear().addProduct(-1, law.parts[k].gain, states, before);
                    if (departures) {
                        inputs.place(law.parts[k].departure, 0, before);
                    }
                    rows[k].addProduct(1, stage.d, inputs, after);
                    nextStates.addProduct(1, stage.b, inputs, after);
                }
                sink.accept(rows[k], k);
                Block spent = states;
                states = nextStates;
                nextStates = spent;
            }
        }
    }
}
