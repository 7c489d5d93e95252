package dev.squall.engine.tornado.tree;

import dev.squall.qp.Memory;
import java.util.Arrays;

/** What a device holds of the matrices, while the host writes it: values, and a table of addresses. Both start as zeros. */
final class Image {
    /** The table starts with the address of each part's first batch of products, and of the end of the last. */
    static final int BATCHES = 0;

    /** Then come the address of the assembly's teams, and that of P's diagonal. */
    static final int TEAMS = ProductKernel.PARTS + 1;

    static final int DIAGONAL = TEAMS + 1;

    /** The values start with a tile of zeros. */
    static final int ZEROS = 0;

    /** Where the products' entries start in both arrays: past those, on a cache line of the device. */
    static final int ENTRIES = 16 * 16 + 28;

    private static final int LINE = 16;

    int[] table = new int[ENTRIES];
    double[] values = new double[ENTRIES];
    int tableLength = ENTRIES;
    int valuesLength = ENTRIES;

    /** Makes room in the table, and returns its address. */
    int growTable(long count) {
        if (tableLength + count > table.length) {
            table = Arrays.copyOf(table, roomFor(tableLength + count));
        }
        tableLength += (int) count;
        return tableLength - (int) count;
    }

    /** Makes room among the values, and returns its address. */
    int growValues(long count) {
        if (valuesLength + count > values.length) {
            values = Arrays.copyOf(values, roomFor(valuesLength + count));
        }
        valuesLength += (int) count;
        return valuesLength - (int) count;
    }

    /** Makes the next values start a cache line. The device's arrays have a header of two doubles. */
    void alignValues() {
        growValues(Math.floorMod(-2 - valuesLength, LINE));
    }

    /** Appends to the table, and returns the address. */
    int append(int... fields) {
        int at = growTable(fields.length);
        System.arraycopy(fields, 0, table, at, fields.length);
        return at;
    }

    private static int roomFor(long length) {
        Memory.requireMatrices("packing the matrices of a tree", 1.25 * length, 1, 2);
        return (int) (length + length / 4);
    }
}
