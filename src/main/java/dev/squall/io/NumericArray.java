package dev.squall.io;

import static java.util.stream.Collectors.joining;

import dev.squall.qp.InvalidProblemException;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** A scalar, vector or matrix in a file. Its shape is known before its entries are loaded. */
record NumericArray(String name, List<Long> shape, Loader entries) {
    /** Loads the entries, row by row. */
    @FunctionalInterface
    interface Loader {
        double[] load() throws IOException;
    }

    NumericArray {
        if (shape.size() > 2) {
            throw new InvalidProblemException(name + " has " + shape.size() + " dimensions, but at most 2 are allowed");
        }
    }

    /** Returns the array that stands for one left out on purpose. */
    static NumericArray empty(String name) {
        return new NumericArray(name, List.of(0L), () -> new double[0]);
    }

    /** Lists, row by row, the entries of a matrix that is stored column by column. */
    static double[] byRows(int rows, int columns, IntToDoubleFunction stored) {
        double[] entries = new double[rows * columns];
        for (int k = 0; k < entries.length; k++) {
            entries[k % rows * columns + k / rows] = stored.applyAsDouble(k);
        }
        return entries;
    }

    /** Cuts entries into rows of this length. */
    static List<double[]> split(double[] entries, int length) {
        return IntStream.range(0, entries.length / length)
                .mapToObj(k -> Arrays.copyOfRange(entries, k * length, (k + 1) * length))
                .toList();
    }

    boolean isEmpty() {
        return shape.contains(0L);
    }

    /** Returns the length of a vector, which may be stored as a row or as a column. */
    long length() {
        if (shape.size() == 2 && !shape.contains(1L)) {
            throw misshapen("be a vector");
        }
        return shape.stream().mapToLong(Long::longValue).max().orElse(1);
    }

    /** Returns the order of a square matrix. */
    long order() {
        if (shape.size() == 2 ? !shape.getFirst().equals(shape.getLast()) : length() != 1) {
            throw misshapen("be a square matrix");
        }
        return shape.isEmpty() ? 1 : shape.getFirst();
    }

    /** Returns the rows of a matrix with this many columns. A single row or column may be stored flat. */
    long rows(long columns) {
        if (shape.size() == 2 ? shape.getLast() != columns : length() != columns && columns != 1) {
            throw misshapen("have " + columns + " columns, one for each variable");
        }
        return shape.size() == 2 ? shape.getFirst() : length() / columns;
    }

    InvalidProblemException misshapen(String demand) {
        String sizes = shape.stream().map(String::valueOf).collect(joining(" by "));
        String found = shape.size() == 2 ? sizes : "a list of " + length();
        return new InvalidProblemException(name + " is " + found + ", but must " + demand);
    }
}
