package dev.squall.bench.arrow;

import dev.squall.bench.harness.Wire;
import java.util.Arrays;

/** A system and its right-hand sides. */
final class ArrowTask {
    final ArrowSystem system;
    final int vectors;
    final double[] rightHandSides;

    private interface Entries {
        void accept(int row, int column, double value);
    }

    ArrowTask(ArrowSystem system, int vectors) {
        this.system = system;
        this.vectors = vectors;
        rightHandSides = BranchSystems.rightHandSides(system.shape(), vectors);
    }

    double error(double[] solutions) {
        return system.relativeResidual(rightHandSides, solutions);
    }

    /** Sends the upper triangle in compressed rows, and then the right-hand sides. */
    void send(Wire wire) {
        int[] starts = new int[system.shape().unknowns() + 1];
        forEachEntry((row, _, _) -> starts[row + 1]++);
        Arrays.parallelPrefix(starts, Integer::sum);
        int[] filled = starts.clone();
        int[] columns = new int[starts[starts.length - 1]];
        double[] values = new double[columns.length];
        forEachEntry((row, column, value) -> {
            columns[filled[row]] = column;
            values[filled[row]++] = value;
        });
        wire.sendIndices(starts);
        wire.sendIndices(columns);
        wire.send(values);
        wire.send(rightHandSides);
    }

    /**
     * Leaves out a block's empty columns, but not its scattered zeros: without those a general solver finds narrower
     * supernodes, and both peers take two to five times as long to factor.
     */
    private void forEachEntry(Entries entries) {
        system.forEachBlock((top, left, columns, block) -> {
            boolean[] used = new boolean[columns];
            for (int k = 0; k < block.length; k++) {
                used[k % columns] |= block[k] != 0;
            }
            for (int i = 0; i < block.length / columns; i++) {
                for (int j = top == left ? i : 0; j < columns; j++) {
                    if (used[j]) {
                        entries.accept(top + i, left + j, block[i * columns + j]);
                    }
                }
            }
        });
    }
}
