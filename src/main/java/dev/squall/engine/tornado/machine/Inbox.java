package dev.squall.engine.tornado.machine;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.squall.engine.Reg;
import java.lang.foreign.MemorySegment;
import java.util.List;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/** The one upload of a program: the input registers, the true n and N, and the vectors that it receives. */
public final class Inbox {
    public static final int VECTORS_AT = Reg.INPUTS + 2;

    public final DoubleArray array;

    private final MemorySegment segment;
    private final int[] vectors;
    private final int capacity;

    public Inbox(List<Integer> vectors, int capacity) {
        this.vectors = vectors.stream().mapToInt(Integer::intValue).toArray();
        this.capacity = capacity;
        array = new DoubleArray(VECTORS_AT + vectors.size() * capacity);
        segment = array.getSegment();
    }

    public void writeHeader(double[] registers, int variables, int rows) {
        MemorySegment.copy(registers, 0, segment, JAVA_DOUBLE, 0, Reg.INPUTS);
        array.set(Reg.INPUTS, variables);
        array.set(Reg.INPUTS + 1, rows);
    }

    /** Stages a vector, if it is one of this inbox's. */
    public void write(int vector, double[] values, int rows) {
        for (int k = 0; k < vectors.length; k++) {
            if (vectors[k] == vector) {
                long at = VECTORS_AT + (long) k * capacity;
                MemorySegment.copy(values, 0, segment, JAVA_DOUBLE, at * Double.BYTES, rows);
            }
        }
    }
}
