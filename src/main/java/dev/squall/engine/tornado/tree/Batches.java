package dev.squall.engine.tornado.tree;

import static dev.squall.engine.tornado.tree.ProductKernel.GROUP;
import static dev.squall.engine.tornado.tree.ProductKernel.PARTS;
import static dev.squall.engine.tornado.tree.ProductKernel.SPAN;

import java.util.Arrays;
import java.util.List;

/** Writes P, C' and C for {@link ProductKernel}. */
final class Batches {
    /** More lanes would take longer to gather than they save. */
    private static final int MOST_LANES = 32;

    private Batches() {}

    /** Writes into an image that is still empty. */
    static void write(Image image, SparseRows p, SparseRows c) {
        int n = p.rows();
        List<SparseRows> parts = List.of(p, c.transposed(n), c);
        int[][] starts = new int[PARTS][];
        int[] startsAt = new int[PARTS];
        for (int part = 0; part < PARTS; part++) {
            starts[part] = writeEntries(image, parts.get(part), part == ProductKernel.TRANSPOSE ? n : 0);
        }
        for (int part = 0; part < PARTS; part++) {
            startsAt[part] = image.append(starts[part]);
        }
        for (int part = 0; part < PARTS; part++) {
            image.table[Image.BATCHES + part] = image.tableLength;
            writeRecords(image, part, starts[part], startsAt[part], part == ProductKernel.ROWS ? n : 0);
        }
        image.table[Image.BATCHES + PARTS] = image.tableLength;
    }

    /** Returns the address of each row, and of the end. Padding repeats a row's last column. */
    private static int[] writeEntries(Image image, SparseRows matrix, int firstColumn) {
        int[] starts = new int[matrix.rows() + 1];
        starts[0] = image.valuesLength;
        for (int row = 0; row < matrix.rows(); row++) {
            int length = matrix.starts[row + 1] - matrix.starts[row];
            starts[row + 1] = Math.addExact(starts[row], length > SPAN ? Math.ceilDiv(length, SPAN) * SPAN : length);
        }
        image.growValues(starts[matrix.rows()] - starts[0]);
        image.growTable(starts[matrix.rows()] - starts[0]);
        for (int row = 0; row < matrix.rows(); row++) {
            int at = starts[row];
            for (int k = matrix.starts[row]; k < matrix.starts[row + 1]; k++, at++) {
                image.values[at] = matrix.values[k];
                image.table[at] = firstColumn + matrix.columns[k];
            }
            Arrays.fill(image.table, at, starts[row + 1], image.table[at - 1]);
        }
        return starts;
    }

    private static void writeRecords(Image image, int part, int[] starts, int startsAt, int firstRow) {
        for (int row = 0; row < starts.length - 1; ) {
            int count = 1;
            while (count < GROUP && row + count + 1 < starts.length && starts[row + count + 1] - starts[row] <= SPAN) {
                count++;
            }
            int lanes = Math.min(MOST_LANES, Integer.highestOneBit(GROUP / count));
            image.append(
                    part,
                    starts[row],
                    starts[row + count],
                    startsAt + row,
                    count,
                    firstRow + row,
                    Integer.numberOfTrailingZeros(lanes));
            row += count;
        }
    }
}
