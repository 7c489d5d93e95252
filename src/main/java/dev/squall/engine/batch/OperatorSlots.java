package dev.squall.engine.batch;

import dev.squall.engine.batch.BatchMachine.Cohort;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.Gatherers;

/** Remembers which penalty each of a machine's slots holds the operator for. It affects time only, never a result. */
public final class OperatorSlots {
    /** How many operators a machine holds. */
    public static final int COUNT = 8;

    private final double[] penalties = new double[COUNT];
    private final long[] lastUsed = new long[COUNT];
    private final ObjIntConsumer<double[]> store;
    private long clock;

    /** Takes what puts an operator into a slot. */
    public OperatorSlots(ObjIntConsumer<double[]> store) {
        this.store = store;
    }

    /** Splits cohorts into passes whose operators fit the slots together. */
    public static List<List<Cohort>> passes(List<Cohort> cohorts) {
        return cohorts.stream().gather(Gatherers.windowFixed(COUNT)).toList();
    }

    public void invalidate() {
        Arrays.fill(penalties, 0);
    }

    /** Returns the slot of a penalty's operator, after inverting that in place of the longest unused if need be. */
    public int select(SharedMatrices matrices, double rho) {
        int chosen = 0;
        for (int slot = 1; slot < COUNT && penalties[chosen] != rho; slot++) {
            chosen = penalties[slot] == rho || lastUsed[slot] < lastUsed[chosen] ? slot : chosen;
        }
        if (penalties[chosen] != rho) {
            store.accept(matrices.operator(rho), chosen);
            penalties[chosen] = rho;
        }
        lastUsed[chosen] = ++clock;
        return chosen;
    }
}
