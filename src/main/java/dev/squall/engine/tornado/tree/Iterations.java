package dev.squall.engine.tornado.tree;

import dev.squall.engine.Op;
import dev.squall.engine.Reg;
import dev.squall.engine.tornado.tree.Recorder.Recording;
import java.util.List;
import java.util.function.Consumer;

/**
 * {@link Op.Iterate}, counted by the host, since the block-arrow solver's launches cannot skip their work. A slot holds
 * only its penalties, and is factored again if something else has been since.
 */
final class Iterations {
    /** The iterations between two looks at whether the rows have settled. */
    private static final int STRETCH = 4;

    private static final int NO_SLOT = -1;

    private final Recording refactor;
    private final Recording one;
    private final Recording stretch;

    private int factoredSlot = NO_SLOT;

    Iterations(Recorder recorder, MatrixSteps steps) {
        refactor = recorder.record(
                routine -> steps.factor(routine, new Op.Factor(true, true), AssemblyKernel.SLOT), List.of());
        one = recorder.record(steps::iterate, List.of(Recorder.MOVEMENT));
        stretch = recorder.record(
                routine -> {
                    for (int step = 0; step < STRETCH; step++) {
                        steps.iterate(routine);
                    }
                },
                List.of(Recorder.MOVEMENT));
    }

    List<Recording> recordings() {
        return List.of(refactor, one, stretch);
    }

    /** Notes that the factor is now that of a slot. */
    void factored(int slot) {
        factoredSlot = slot;
    }

    /** Notes that the factor is no slot's. */
    void forgetFactor() {
        factoredSlot = NO_SLOT;
    }

    /** Iterates, given what runs a recording on these registers, and returns how often. */
    int run(double[] registers, Consumer<Recording> runner) {
        if (factoredSlot != (int) registers[Reg.SLOT]) {
            // It succeeded when the slot was filled, and gives the same bits again.
            runner.accept(refactor);
            factored((int) registers[Reg.SLOT]);
        }
        int steps = 0;
        do {
            boolean few = registers[Reg.STEPS] - steps < STRETCH;
            runner.accept(few ? one : stretch);
            steps += few ? 1 : STRETCH;
        } while (steps < registers[Reg.STEPS] && registers[Recorder.MOVEMENT.register()] > 0);
        return steps;
    }
}
