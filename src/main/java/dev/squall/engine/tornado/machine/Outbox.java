package dev.squall.engine.tornado.machine;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.squall.engine.Op;
import dev.squall.engine.Reg;
import java.lang.foreign.MemorySegment;
import java.util.List;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/** The one download of a program: its run count, two registers, the vectors that it sends, and each group's tallies. */
public final class Outbox {
    public static final int FAILED = 1;
    public static final int STEPS_DONE = 2;
    public static final int VECTORS_AT = 3;

    public final DoubleArray array;

    private final MemorySegment segment;
    private final List<Integer> vectors;
    private final List<Op.Sweep> sweeps;
    private final int capacity;

    /** Makes room for these vectors, and for the tallies of these sweeps. */
    public Outbox(List<Integer> vectors, List<Op.Sweep> sweeps, int capacity) {
        this.vectors = vectors;
        this.sweeps = sweeps;
        this.capacity = capacity;
        array = new DoubleArray(talliesAt(sweeps.size()));
        segment = array.getSegment();
    }

    public static int tallies(Op.Sweep sweep) {
        return sweep.maxima() + sweep.sums();
    }

    /** Returns where the tallies of one of the sweeps start. */
    public int talliesAt(int sweep) {
        int at = VECTORS_AT + vectors.size() * capacity;
        for (int k = 0; k < sweep; k++) {
            at += tallies(sweeps.get(k)) * (capacity / SweepKernel.GROUP);
        }
        return at;
    }

    /** Sets the output registers, combining the groups' tallies in a fixed order. */
    public void readRegisters(double[] registers) {
        registers[Reg.FAILED] = array.get(FAILED);
        registers[Reg.STEPS_DONE] = array.get(STEPS_DONE);
        for (int k = 0; k < sweeps.size(); k++) {
            Op.Sweep sweep = sweeps.get(k);
            int start = talliesAt(k);
            int end = talliesAt(k + 1);
            for (int tally = 0; tally < tallies(sweep); tally++) {
                double result = 0;
                for (int at = start + tally; at < end; at += tallies(sweep)) {
                    double value = segment.getAtIndex(JAVA_DOUBLE, at);
                    result = tally < sweep.maxima() ? Math.max(result, value) : result + value;
                }
                registers[sweep.register() + tally] = result;
            }
        }
    }

    public void read(int vector, double[] values, int rows) {
        int index = vectors.indexOf(vector);
        if (index < 0) {
            throw new IllegalStateException("the last run did not send vector " + vector);
        }
        long at = VECTORS_AT + (long) index * capacity;
        MemorySegment.copy(segment, JAVA_DOUBLE, at * Double.BYTES, values, 0, rows);
    }
}
