package dev.squall.engine.cpu.arrow;

import static dev.squall.engine.cpu.arrow.WithinBlocks.ROWS;
import static dev.squall.engine.cpu.arrow.WithinBlocks.SIZE;

import jdk.incubator.vector.DoubleVector;

/**
 * The kernels of {@link WithinBlocks} for one vector. None calls {@code reduceLanes}, whose order of summation
 * changes as the JIT compiles it.
 */
class SingleKernels extends Kernels {
    SingleKernels() {
        super(SIZE, 1, 1);
    }

    @Override
    void subtract(double[] x, int xAt, double[] y, int yAt, double[] f, int panel, int columns) {
        for (int lane = 0; lane < SIZE; lane += ROWS.length()) {
            DoubleVector even = DoubleVector.zero(ROWS);
            DoubleVector odd = even;
            for (int k = 0; k < columns; k += 2) {
                int at = panel + lane + k * SIZE;
                even = DoubleVector.fromArray(ROWS, f, at).fma(DoubleVector.broadcast(ROWS, y[yAt + k]), even);
                odd = DoubleVector.fromArray(ROWS, f, at + SIZE).fma(DoubleVector.broadcast(ROWS, y[yAt + k + 1]), odd);
            }
            DoubleVector.fromArray(ROWS, x, xAt + lane).sub(even.add(odd)).intoArray(x, xAt + lane);
        }
    }

    @Override
    void subtractTransposed(double[] x, int xAt, int yAt, double[] f, int panel, int columns) {
        double y0 = x[yAt];
        double y1 = x[yAt + 1];
        double y2 = x[yAt + 2];
        double y3 = x[yAt + 3];
        double y4 = x[yAt + 4];
        double y5 = x[yAt + 5];
        double y6 = x[yAt + 6];
        double y7 = x[yAt + 7];
        for (int j = columns - 1; j >= 0; j--) {
            int at = panel + j * SIZE;
            double high = Math.fma(f[at + 4], y4, Math.fma(f[at + 5], y5, Math.fma(f[at + 6], y6, f[at + 7] * y7)));
            double low = Math.fma(f[at], y0, Math.fma(f[at + 1], y1, Math.fma(f[at + 2], y2, f[at + 3] * y3)));
            x[xAt + j] -= high + low;
        }
    }

    @Override
    void divide(double[] x, int xAt, double[] f, int tile) {
        double x0 = x[xAt];
        double x1 = Math.fma(f[tile + 1], x0, x[xAt + 1]);
        double x2 = Math.fma(f[tile + 10], x1, Math.fma(f[tile + 2], x0, x[xAt + 2]));
        double x3 = Math.fma(f[tile + 19], x2, Math.fma(f[tile + 11], x1, Math.fma(f[tile + 3], x0, x[xAt + 3])));
        double x4 = Math.fma(
                f[tile + 28],
                x3,
                Math.fma(f[tile + 20], x2, Math.fma(f[tile + 12], x1, Math.fma(f[tile + 4], x0, x[xAt + 4]))));
        double x5 = Math.fma(
                f[tile + 37],
                x4,
                Math.fma(
                        f[tile + 29],
                        x3,
                        Math.fma(f[tile + 21], x2, Math.fma(f[tile + 13], x1, Math.fma(f[tile + 5], x0, x[xAt + 5])))));
        double x6 = Math.fma(
                f[tile + 46],
                x5,
                Math.fma(
                        f[tile + 38],
                        x4,
                        Math.fma(
                                f[tile + 30],
                                x3,
                                Math.fma(
                                        f[tile + 22],
                                        x2,
                                        Math.fma(f[tile + 14], x1, Math.fma(f[tile + 6], x0, x[xAt + 6]))))));
        double x7 = Math.fma(
                f[tile + 55],
                x6,
                Math.fma(
                        f[tile + 47],
                        x5,
                        Math.fma(
                                f[tile + 39],
                                x4,
                                Math.fma(
                                        f[tile + 31],
                                        x3,
                                        Math.fma(
                                                f[tile + 23],
                                                x2,
                                                Math.fma(f[tile + 15], x1, Math.fma(f[tile + 7], x0, x[xAt + 7])))))));
        x[xAt] = x0 * f[tile];
        x[xAt + 1] = x1 * f[tile + 9];
        x[xAt + 2] = x2 * f[tile + 18];
        x[xAt + 3] = x3 * f[tile + 27];
        x[xAt + 4] = x4 * f[tile + 36];
        x[xAt + 5] = x5 * f[tile + 45];
        x[xAt + 6] = x6 * f[tile + 54];
        x[xAt + 7] = x7 * f[tile + 63];
    }

    @Override
    void divideTransposed(double[] x, int xAt, double[] f, int tile) {
        double x7 = x[xAt + 7] * f[tile + 63];
        double x6 = Math.fma(f[tile + 55], x7, x[xAt + 6] * f[tile + 54]);
        double x5 = Math.fma(f[tile + 46], x6, Math.fma(f[tile + 47], x7, x[xAt + 5] * f[tile + 45]));
        double x4 = Math.fma(
                f[tile + 37], x5, Math.fma(f[tile + 38], x6, Math.fma(f[tile + 39], x7, x[xAt + 4] * f[tile + 36])));
        double x3 = Math.fma(
                f[tile + 28],
                x4,
                Math.fma(
                        f[tile + 29],
                        x5,
                        Math.fma(f[tile + 30], x6, Math.fma(f[tile + 31], x7, x[xAt + 3] * f[tile + 27]))));
        double x2 = Math.fma(
                f[tile + 19],
                x3,
                Math.fma(
                        f[tile + 20],
                        x4,
                        Math.fma(
                                f[tile + 21],
                                x5,
                                Math.fma(f[tile + 22], x6, Math.fma(f[tile + 23], x7, x[xAt + 2] * f[tile + 18])))));
        double x1 = Math.fma(
                f[tile + 10],
                x2,
                Math.fma(
                        f[tile + 11],
                        x3,
                        Math.fma(
                                f[tile + 12],
                                x4,
                                Math.fma(
                                        f[tile + 13],
                                        x5,
                                        Math.fma(
                                                f[tile + 14],
                                                x6,
                                                Math.fma(f[tile + 15], x7, x[xAt + 1] * f[tile + 9]))))));
        double x0 = Math.fma(
                f[tile + 1],
                x1,
                Math.fma(
                        f[tile + 2],
                        x2,
                        Math.fma(
                                f[tile + 3],
                                x3,
                                Math.fma(
                                        f[tile + 4],
                                        x4,
                                        Math.fma(
                                                f[tile + 5],
                                                x5,
                                                Math.fma(
                                                        f[tile + 6],
                                                        x6,
                                                        Math.fma(f[tile + 7], x7, x[xAt] * f[tile])))))));
        x[xAt] = x0;
        x[xAt + 1] = x1;
        x[xAt + 2] = x2;
        x[xAt + 3] = x3;
        x[xAt + 4] = x4;
        x[xAt + 5] = x5;
        x[xAt + 6] = x6;
        x[xAt + 7] = x7;
    }
}
