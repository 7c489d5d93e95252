package dev.squall.io;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.qp.Qp;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NpzReaderTest extends ReaderTest {
    private record Npy(String name, String type, String fortranOrder, String shape, String data) {}

    private static final Npy P = doubles("P", "(2, 2)", 2, 1, 1, 2);
    private static final Npy Q = doubles("q", "(2,)", -3, -4);
    private static final Npy H = doubles("h", "(2, 1)", 5, 6);
    private static final Qp COST = Qp.of(matrix(vector(2, 1), vector(1, 2)), vector(-3, -4));

    @Override
    String extension() {
        return "npz";
    }

    @Override
    byte[] sample() throws IOException {
        return archive(
                P,
                Q,
                doubles("A", "(2,)", 7, 8),
                doubles("b", "()", 9),
                doubles("G", "(2, 2)", 1, 2, 3, 4),
                H,
                doubles("lb", "(2,)", 0, -INF));
    }

    @Test
    void theRowsOfGPrecedeThoseOfA() throws IOException {
        Qp expected = COST.withRows(
                        matrix(vector(1, 2), vector(3, 4), vector(7, 8)), vector(-INF, -INF, 9), vector(5, 6, 9))
                .withBounds(vector(0, -INF), vector(INF, INF));
        assertSameProblem(expected, read(sample()).qp());
    }

    @Test
    void fortranOrderIsByColumns() throws IOException {
        Npy g = new Npy(
                "G", "<f8", "True", "(3, 2)", doubles("", "", 1, 3, 5, 2, 4, 6).data());
        Qp qp = read(archive(P, Q, g, doubles("h", "(3,)", 0, 0, 0))).qp();
        assertArrayEquals(vector(1, 2, 3, 4, 5, 6), qp.a().toEjml().data);
    }

    @ParameterizedTest
    @CsvSource({
        ">f8,4004000000000000,2.5", "<f4,00002040,2.5", "<f2,0041,2.5", "<i8,feffffffffffffff,-2", ">i4,fffffffe,-2",
                "<i2,feff,-2",
        "|i1,c8,-56", "|u1,c8,200", "<u2,ffff,65535", "<u4,ffffffff,4294967295",
                "<u8,0000000000000080,9223372036854775808", "|b1,01,1"
    })
    void everyRealTypeIsRead(String type, String hex, double value) throws IOException {
        Npy q = new Npy("q", type, "False", "(1,)", new String(HexFormat.of().parseHex(hex), ISO_8859_1));
        assertArrayEquals(
                vector(value), read(archive(doubles("P", "(1, 1)", 1), q)).qp().q());
    }

    @Test
    void noneIsAbsentAndOtherObjectsAreNeverLoaded() throws IOException {
        assertSameProblem(
                COST,
                read(archive(P, Q, pickle("G", "]\u0094Nat\u0094b."), pickle("h", "]q\nNatq\u000bb.")))
                        .qp());
        assertRefused(
                archive(P, Q, pickle("G", "csc_matrix\u0094ubat\u0094b."), H), "G is a pickled object", "G.toarray()");
    }

    @Test
    void otherArraysAreLeftOutUnlessTheyLookLikeConstraints() throws IOException {
        ProblemFile file = read(archive(P, Q, pickle("notes", "anything")));
        assertSameProblem(COST, file.qp());
        assertTrue(file.warnings().getFirst().contains("'notes'"));
        assertRefused(archive(P, Q, doubles("u", "(2,)", 1, 1)), "u belongs to another convention");
    }

    @Test
    void faultsAreNamed() throws IOException {
        assertRefused(archive(Q), "P is missing");
        assertRefused(archive(P, Q, H), "h is given without G");
        assertRefused(archive(P, Q, doubles("G", "(2,)", 1, 1)), "G is given without h");
        assertRefused(archive(doubles("P", "(2, 2)", 2, 1, 0, 2), Q), "P is not symmetric");
        assertRefused(archive(doubles("P", "(1, 1, 1)", 1), Q), "P has 3 dimensions");
        assertRefused(archive(new Npy("P", "<c16", "False", "()", ""), Q), "P has the type '<c16'");
        assertRefused("P = [1]", "not from numpy.savez");
    }

    @Test
    void aChangedByteIsCaughtByTheChecksum() throws IOException {
        String data = Q.data();
        String damaged = new String(archive(P, Q), ISO_8859_1).replace(data, "\u0001" + data.substring(1));
        assertRefused(damaged.getBytes(ISO_8859_1), "q is damaged");
    }

    @Test
    void aLyingHeaderIsRefusedBeforeAllocation() throws IOException {
        assertRefused(archive(doubles("P", "(1000000, 1000000)", 1), Q), "P needs 8000.0 GB");
        assertRefused(archive(doubles("P", "(1000, 1000)", 1), Q), "P declares the shape [1000, 1000]");
    }

    private static Npy doubles(String name, String shape, double... values) {
        byte[] data = new byte[values.length * Double.BYTES];
        ByteBuffer.wrap(data).order(LITTLE_ENDIAN).asDoubleBuffer().put(values);
        return new Npy(name, "<f8", "False", shape, new String(data, ISO_8859_1));
    }

    private static Npy pickle(String name, String ending) {
        return new Npy(name, "|O", "False", "()", "\u0080\u0004numpy" + ending);
    }

    private static byte[] archive(Npy... arrays) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.setLevel(Deflater.NO_COMPRESSION);
            for (Npy array : arrays) {
                String header = "{'descr': '%s', 'fortran_order': %s, 'shape': %s, }\n"
                        .formatted(array.type(), array.fortranOrder(), array.shape());
                zip.putNextEntry(new ZipEntry(array.name() + ".npy"));
                zip.write(("\u0093NUMPY\1\0" + (char) header.length() + "\0" + header + array.data())
                        .getBytes(ISO_8859_1));
            }
        }
        return bytes.toByteArray();
    }
}
