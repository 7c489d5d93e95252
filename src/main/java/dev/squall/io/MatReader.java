package dev.squall.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.squall.qp.InvalidProblemException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Sparse;

/** Reads the MATLAB files of OSQP: {@code l ≤ Ax ≤ u}, with P whole or as its upper triangle. */
final class MatReader {
    /** OSQP's files also state the sizes n and m, which the arrays' shapes make redundant. */
    private static final List<String> NAMES = List.of("P", "q", "r", "A", "l", "u", "lb", "ub", "n", "m");

    private static final String SUPPORTED = "MATLAB 5.0";
    private static final String HDF5 = "MATLAB 7.3";

    private MatReader() {}

    static ProblemFile read(Path file) throws IOException {
        NamedArrays arrays = new NamedArrays(NAMES, new NamedArrays.Rows("A", "l", "u"));
        requireVersion(file);
        for (MatFile.Entry entry : MatDecoder.decode(file, arrays::wants)) {
            if (NAMES.contains(entry.getName())) {
                arrays.add(array(entry));
            }
        }
        arrays.requireComplete();
        return arrays.problem();
    }

    private static void requireVersion(Path file) throws IOException {
        String version;
        try (InputStream in = Files.newInputStream(file)) {
            version = new String(in.readNBytes(SUPPORTED.length()), ISO_8859_1);
        }
        if (!version.equals(SUPPORTED)) {
            String found =
                    version.equals(HDF5) ? "version 7.3 (HDF5) is not supported" : "this is not a MATLAB 5 to 7 file";
            throw new InvalidProblemException(found + "; save it with -v7");
        }
    }

    private static NumericArray array(MatFile.Entry entry) {
        String name = entry.getName();
        if (!(entry.getValue() instanceof Matrix matrix)) {
            throw MatDecoder.notNumeric(name);
        }
        return new NumericArray(name, List.of((long) matrix.getNumRows(), (long) matrix.getNumCols()), () -> {
            double[] entries = matrix instanceof Sparse sparse
                    ? densified(name, sparse)
                    : NumericArray.byRows(matrix.getNumRows(), matrix.getNumCols(), matrix::getDouble);
            return name.equals("P") ? mirroredIfUpper(entries, matrix.getNumRows()) : entries;
        });
    }

    private static double[] densified(String name, Sparse sparse) {
        int columns = sparse.getNumCols();
        double[] entries = new double[sparse.getNumRows() * columns];
        try {
            sparse.forEach((row, column, value, _) -> entries[Math.multiplyExact(row, columns) + column] += value);
        } catch (IndexOutOfBoundsException | ArithmeticException e) {
            throw new InvalidProblemException(name + " is damaged: an index of the sparse matrix is out of range");
        }
        return entries;
    }

    private static double[] mirroredIfUpper(double[] p, int n) {
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < i; j++) {
                if (p[i * n + j] != 0) {
                    return p;
                }
            }
        }
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < i; j++) {
                p[i * n + j] = p[j * n + i];
            }
        }
        return p;
    }
}
