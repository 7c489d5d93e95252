package dev.squall.engine.cpu.arrow;

import static dev.squall.engine.cpu.arrow.WithinBlocks.ROWS;
import static dev.squall.engine.cpu.arrow.WithinBlocks.SIZE;

import jdk.incubator.vector.DoubleVector;

/** For machines on which a tile's column is one SIMD vector: eight dot products end in one tree of shuffles. */
final class WideSingleKernels extends SingleKernels {
    private static final DoubleVector EVEN = DoubleVector.zero(ROWS).addIndex(2);
    private static final DoubleVector ODD = EVEN.add(1);

    @Override
    void subtractTransposed(double[] x, int xAt, int yAt, double[] f, int panel, int columns) {
        DoubleVector y = DoubleVector.fromArray(ROWS, x, yAt);
        for (int j = columns - SIZE; j >= 0; j -= SIZE) {
            int tile = panel + j * SIZE;
            DoubleVector p7 = DoubleVector.fromArray(ROWS, f, tile + 56).mul(y);
            DoubleVector p6 = DoubleVector.fromArray(ROWS, f, tile + 48).mul(y);
            DoubleVector p5 = DoubleVector.fromArray(ROWS, f, tile + 40).mul(y);
            DoubleVector p4 = DoubleVector.fromArray(ROWS, f, tile + 32).mul(y);
            DoubleVector p3 = DoubleVector.fromArray(ROWS, f, tile + 24).mul(y);
            DoubleVector p2 = DoubleVector.fromArray(ROWS, f, tile + 16).mul(y);
            DoubleVector p1 = DoubleVector.fromArray(ROWS, f, tile + 8).mul(y);
            DoubleVector p0 = DoubleVector.fromArray(ROWS, f, tile).mul(y);
            DoubleVector p01 = EVEN.selectFrom(p0, p1).add(ODD.selectFrom(p0, p1));
            DoubleVector p23 = EVEN.selectFrom(p2, p3).add(ODD.selectFrom(p2, p3));
            DoubleVector p45 = EVEN.selectFrom(p4, p5).add(ODD.selectFrom(p4, p5));
            DoubleVector p67 = EVEN.selectFrom(p6, p7).add(ODD.selectFrom(p6, p7));
            DoubleVector low = EVEN.selectFrom(p01, p23).add(ODD.selectFrom(p01, p23));
            DoubleVector high = EVEN.selectFrom(p45, p67).add(ODD.selectFrom(p45, p67));
            DoubleVector sums = EVEN.selectFrom(low, high).add(ODD.selectFrom(low, high));
            DoubleVector.fromArray(ROWS, x, xAt + j).sub(sums).intoArray(x, xAt + j);
        }
    }
}
