package dev.squall.engine.tornado.arrow;

import dev.squall.engine.arrow.ArrowShape;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * Where a matrix and vectors are in device arrays. Both follow the {@link #padded} shape, the matrix from {@link #ORIGIN}
 * and vector v from {@link #vectorAt}. Blocks are column-major. Padding is 1 on the matrix's diagonal and 0 elsewhere.
 */
public final class ArrowLayout {
    /** The first entry of an array that starts a cache line on the device. */
    public static final int ORIGIN = (int) (128 - TornadoNativeArray.ARRAY_HEADER) / Double.BYTES;

    /** The zeros before each vector, which stand in for a segment that is absent. */
    static final int ZEROS = Tiling.LARGEST;

    private final ArrowShape shape;
    private final int vectors;
    private final Tiling tiling;
    private final ArrowShape padded;

    ArrowLayout(ArrowShape shape, int vectors) {
        this.shape = shape;
        this.vectors = vectors;
        tiling = Tiling.of(shape);
        padded = tiling.pad(shape);
    }

    /** Returns the shape whose blocks are whole tiles. */
    public ArrowShape padded() {
        return padded;
    }

    /** Returns where a right-hand side or a solution starts. */
    public int vectorAt(int vector) {
        return ORIGIN + vector * vectorStride() + ZEROS;
    }

    Tiling tiling() {
        return tiling;
    }

    /** Returns how many vectors one work-group serves. */
    int width() {
        return vectors > 2 ? Script.LANES : vectors;
    }

    /** Returns the number of vectors, filled up to whole work-groups. */
    long paddedVectors() {
        return Math.ceilDiv((long) vectors, width()) * width();
    }

    /** Returns the distance between vectors: zeros, the unknowns, and each scenario's share of the root's. */
    int vectorStride() {
        return Math.addExact(ZEROS + padded.unknowns(), padded.scenarios() * padded.rootSize());
    }

    double vectorEntries() {
        return ORIGIN + (double) paddedVectors() * vectorStride();
    }

    DoubleArray zeroVectors() {
        return CopyKernel.allocate((int) vectorEntries());
    }

    DoubleArray identityMatrix() {
        DoubleArray matrix = CopyKernel.allocate(ORIGIN + padded.entries());
        for (int scenario = 0; scenario < shape.scenarios(); scenario++) {
            for (int stage = 0; stage < shape.stages(); stage++) {
                writeIdentity(matrix, ORIGIN + padded.diagonalAt(scenario, stage), padded.blockSize());
            }
        }
        writeIdentity(matrix, ORIGIN + padded.rootAt(), padded.rootSize());
        return matrix;
    }

    static void writeIdentity(DoubleArray array, int at, int size) {
        for (int i = 0; i < size; i++) {
            array.set(at + i * (size + 1), 1);
        }
    }

    /** Copies a matrix into an array that already holds the padding. */
    void writeMatrix(double[] entries, DoubleArray matrix) {
        int size = shape.blockSize();
        Block stageBlock = new Block(size, size, padded.blockSize());
        Block coupling = new Block(shape.rootSize(), size, padded.rootSize());
        for (int scenario = 0; scenario < shape.scenarios(); scenario++) {
            for (int stage = 0; stage < shape.stages(); stage++) {
                stageBlock.copy(entries, shape.diagonalAt(scenario, stage), matrix, padded.diagonalAt(scenario, stage));
            }
            for (int stage = 0; stage + 1 < shape.stages(); stage++) {
                stageBlock.copy(entries, shape.linkAt(scenario, stage), matrix, padded.linkAt(scenario, stage));
            }
            for (int stage = 0; stage < shape.coupledStages(); stage++) {
                coupling.copy(entries, shape.couplingAt(scenario, stage), matrix, padded.couplingAt(scenario, stage));
            }
        }
        new Block(shape.rootSize(), shape.rootSize(), padded.rootSize())
                .copy(entries, shape.rootAt(), matrix, padded.rootAt());
    }

    void writeVectors(double[] values, int count, DoubleArray array) {
        MemorySegment to = array.getSegment();
        forEachSegment(
                count,
                (plain, at, length) -> MemorySegment.copy(
                        values, plain, to, ValueLayout.JAVA_DOUBLE, (long) at * Double.BYTES, length));
    }

    void readVectors(DoubleArray array, int count, double[] values) {
        MemorySegment from = array.getSegment();
        forEachSegment(
                count,
                (plain, at, length) -> MemorySegment.copy(
                        from, ValueLayout.JAVA_DOUBLE, (long) at * Double.BYTES, values, plain, length));
    }

    private void forEachSegment(int count, SegmentCopy copy) {
        for (int vector = 0; vector < count; vector++) {
            int plain = vector * shape.unknowns();
            int at = vectorAt(vector);
            copy.copy(plain, at, shape.rootSize());
            for (int scenario = 0; scenario < shape.scenarios(); scenario++) {
                for (int stage = 0; stage < shape.stages(); stage++) {
                    copy.copy(
                            plain + shape.unknownAt(scenario, stage),
                            at + padded.unknownAt(scenario, stage),
                            shape.size(stage));
                }
            }
        }
    }

    private interface SegmentCopy {
        void copy(int plain, int at, int length);
    }

    /** A row-major block, and the height of its column-major copy. */
    private record Block(int rows, int columns, int height) {
        void copy(double[] from, int at, DoubleArray to, int paddedAt) {
            for (int column = 0; column < columns; column++) {
                for (int row = 0; row < rows; row++) {
                    to.set(ORIGIN + paddedAt + column * height + row, from[at + row * columns + column]);
                }
            }
        }
    }
}
