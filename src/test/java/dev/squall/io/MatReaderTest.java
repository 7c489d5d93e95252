package dev.squall.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.qp.Qp;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Test;

/** Files are written byte by byte, big-endian, so that the reader's library is not its own witness. */
class MatReaderTest extends ReaderTest {
    private static final int INT8 = 1;
    private static final int UINT8 = 2;
    private static final int INT32 = 5;
    private static final int UINT32 = 6;
    private static final int DOUBLE = 9;
    private static final int MATRIX = 14;
    private static final int COMPRESSED = 15;
    private static final int CELL_CLASS = 1;
    private static final int SPARSE_CLASS = 5;
    private static final int DOUBLE_CLASS = 6;
    private static final int COMPLEX_FLAG = 0x800;

    private static final byte[] P = dense("P", 2, 2, 2, 1, 1, 2);
    private static final byte[] Q = dense("q", 2, 1, -3, -4);
    private static final byte[] U = dense("u", 1, 2, 5, 1e20);
    private static final Qp COST = Qp.of(matrix(vector(2, 1), vector(1, 2)), vector(-3, -4));

    @Override
    String extension() {
        return "mat";
    }

    @Override
    byte[] sample() throws IOException {
        return file(dense("r", 1, 1, 7), sparse(3, ints(1, 0, 0), ints(0, 1, 2), 3, 2, 99), U, compressed(P), Q);
    }

    @Test
    void aSparseMatrixEndsAtItsLastColumnStart() throws IOException {
        Qp expected =
                COST.withConstant(7).withRows(matrix(vector(0, 2), vector(3, 0)), vector(-INF, -INF), vector(5, INF));
        assertSameProblem(expected, read(sample()).qp());
    }

    @Test
    void denseMatricesAreByColumns() {
        Qp qp = read(file(P, Q, dense("A", 2, 2, 1, 3, 2, 4), U)).qp();
        assertArrayEquals(vector(1, 2, 3, 4), qp.a().toEjml().data);
    }

    @Test
    void doublesMayBeStoredAsUnsignedBytes() {
        byte[] q = variable("q", DOUBLE_CLASS, 0, 2, 1, element(UINT8, new byte[] {(byte) 200, 1}));
        assertArrayEquals(vector(200, 1), read(file(P, q)).qp().q());
    }

    @Test
    void anUpperTriangleIsMirroredAndAnyOtherAsymmetryRefused() {
        assertSameProblem(COST, read(file(dense("P", 2, 2, 2, 0, 1, 2), Q)).qp());
        assertRefused(file(dense("P", 2, 2, 2, 1, 0, 2), Q), "P is not symmetric");
    }

    @Test
    void emptyAndUnrelatedVariablesAreLeftOut() {
        ProblemFile file = read(file(P, Q, dense("A", 0, 0), variable("notes", CELL_CLASS, 0, 1 << 30, 1)));
        assertSameProblem(COST, file.qp());
        assertTrue(file.warnings().getFirst().contains("'notes'"));
    }

    @Test
    void faultsAreNamed() {
        assertRefused("MATLAB 7.3 MAT-file, Platform: GLNXA64", "HDF5", "-v7");
        assertRefused("# Created by Octave", "not a MATLAB 5 to 7 file", "-v7");
        assertRefused(file(P), "q is missing");
        assertRefused(file(P, Q, Q), "q is given twice");
        assertRefused(file(P, Q, dense("A", 1, 2, 1, 1)), "A is given without u");
        assertRefused(file(dense("H", 1, 1, 1), Q), "P is missing", "not 'H'");
        for (String name : new String[] {"Aeq", "A_eq", "b_ub", "L", "U", "Lb", "UB", "lbA", "ubx", "xl", "x_ub"}) {
            assertRefused(file(P, Q, dense(name, 1, 2, 1, 1)), name + " belongs to another convention");
        }
        assertRefused(file(variable("P", CELL_CLASS, 0, 1, 1), Q), "P must be a real matrix");
        assertRefused(
                file(variable("P", DOUBLE_CLASS | COMPLEX_FLAG, 0, 1, 1, doubles(1), doubles(1)), Q),
                "P must be a real matrix");
        assertRefused(file(P, Q, sparse(2, ints(1, 2), ints(0, 1, 2), 3, 2), U), "A is damaged");
    }

    @Test
    void aWrongChecksumIsFoundEvenBeyondTheVariablesEnd() throws IOException {
        byte[] damaged = compressed(joined(Q, new byte[8]));
        damaged[damaged.length - 1]++;
        assertRefused(file(P, damaged), "damaged", "incorrect data check");
    }

    @Test
    void aLyingHeaderIsRefusedBeforeAllocation() {
        assertRefused(file(dense("P", 1_000_000, 1_000_000, 1), Q), "P needs 8000.0 GB");
        byte[] hugeData =
                ByteBuffer.allocate(8).putInt(DOUBLE).putInt(2_000_000_000).array();
        assertRefused(
                file(variable("P", DOUBLE_CLASS, 0, 1, 1, hugeData), Q), "'P' declares more data than the file holds");
    }

    private static byte[] file(byte[]... variables) {
        return joined("%-124s\1\0MI".formatted("MATLAB 5.0 MAT-file").getBytes(ISO_8859_1), joined(variables));
    }

    private static byte[] dense(String name, int rows, int columns, double... byColumns) {
        return variable(name, DOUBLE_CLASS, 0, rows, columns, doubles(byColumns));
    }

    private static byte[] sparse(int capacity, byte[] rows, byte[] columnStarts, double... values) {
        return variable("A", SPARSE_CLASS, capacity, 2, 2, rows, columnStarts, doubles(values));
    }

    private static byte[] variable(String name, int flags, int capacity, int rows, int columns, byte[]... data) {
        byte[] flagsElement = element(
                UINT32, ByteBuffer.allocate(8).putInt(flags).putInt(capacity).array());
        return element(
                MATRIX,
                joined(flagsElement, ints(rows, columns), element(INT8, name.getBytes(ISO_8859_1)), joined(data)));
    }

    private static byte[] compressed(byte[] variable) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(packed)) {
            out.write(variable);
        }
        return Arrays.copyOf(element(COMPRESSED, packed.toByteArray()), 8 + packed.size());
    }

    private static byte[] ints(int... values) {
        byte[] data = new byte[values.length * Integer.BYTES];
        ByteBuffer.wrap(data).asIntBuffer().put(values);
        return element(INT32, data);
    }

    private static byte[] doubles(double... values) {
        byte[] data = new byte[values.length * Double.BYTES];
        ByteBuffer.wrap(data).asDoubleBuffer().put(values);
        return element(DOUBLE, data);
    }

    private static byte[] element(int type, byte[] data) {
        return ByteBuffer.allocate(8 + Math.ceilDiv(data.length, 8) * 8)
                .putInt(type)
                .putInt(data.length)
                .put(data)
                .array();
    }

    private static byte[] joined(byte[]... parts) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        Arrays.stream(parts).forEach(all::writeBytes);
        return all.toByteArray();
    }
}
