package dev.squall.engine.cpu.arrow;

import static dev.squall.engine.cpu.arrow.AcrossScenarios.SIZE;
import static dev.squall.engine.cpu.arrow.AcrossScenarios.W;
import static dev.squall.engine.cpu.arrow.Tiling.LANES;

import jdk.incubator.vector.DoubleVector;

/** The kernels of {@link AcrossScenarios}, which take their vectors one at a time. */
class BundleKernels extends Kernels {
    /** The distance between a vector's unknowns. */
    private final int stride;

    BundleKernels(int width) {
        super(SIZE, W, width);
        stride = width * W;
    }

    @Override
    void subtract(double[] x, int xAt, double[] y, int yAt, double[] f, int panel, int columns) {
        for (int vector = 0; vector < stride; vector += W) {
            int at = xAt + vector;
            DoubleVector c0 = DoubleVector.fromArray(LANES, x, at);
            DoubleVector c1 = DoubleVector.fromArray(LANES, x, at + stride);
            DoubleVector c2 = DoubleVector.fromArray(LANES, x, at + 2 * stride);
            DoubleVector c3 = DoubleVector.fromArray(LANES, x, at + 3 * stride);
            for (int k = 0; k < columns; k++) {
                DoubleVector a = DoubleVector.fromArray(LANES, y, yAt + vector + k * stride)
                        .neg();
                int column = panel + k * SIZE * W;
                c0 = a.fma(DoubleVector.fromArray(LANES, f, column), c0);
                c1 = a.fma(DoubleVector.fromArray(LANES, f, column + W), c1);
                c2 = a.fma(DoubleVector.fromArray(LANES, f, column + 2 * W), c2);
                c3 = a.fma(DoubleVector.fromArray(LANES, f, column + 3 * W), c3);
            }
            c0.intoArray(x, at);
            c1.intoArray(x, at + stride);
            c2.intoArray(x, at + 2 * stride);
            c3.intoArray(x, at + 3 * stride);
        }
    }

    @Override
    final void subtractTransposed(double[] x, int xAt, int yAt, double[] f, int panel, int columns) {
        for (int vector = 0; vector < stride; vector += W) {
            int from = yAt + vector;
            DoubleVector y0 = DoubleVector.fromArray(LANES, x, from).neg();
            DoubleVector y1 = DoubleVector.fromArray(LANES, x, from + stride).neg();
            DoubleVector y2 =
                    DoubleVector.fromArray(LANES, x, from + 2 * stride).neg();
            DoubleVector y3 =
                    DoubleVector.fromArray(LANES, x, from + 3 * stride).neg();
            for (int j = columns - 1; j >= 0; j--) {
                int at = xAt + vector + j * stride;
                int column = panel + j * SIZE * W;
                DoubleVector c = DoubleVector.fromArray(LANES, x, at);
                c = y3.fma(DoubleVector.fromArray(LANES, f, column + 3 * W), c);
                c = y2.fma(DoubleVector.fromArray(LANES, f, column + 2 * W), c);
                c = y1.fma(DoubleVector.fromArray(LANES, f, column + W), c);
                c = y0.fma(DoubleVector.fromArray(LANES, f, column), c);
                c.intoArray(x, at);
            }
        }
    }

    @Override
    final void divide(double[] x, int xAt, double[] f, int tile) {
        for (int vector = 0; vector < stride; vector += W) {
            int at = xAt + vector;
            DoubleVector c0 = DoubleVector.fromArray(LANES, x, at).mul(DoubleVector.fromArray(LANES, f, tile));
            DoubleVector c1 = DoubleVector.fromArray(LANES, x, at + stride)
                    .sub(c0.mul(DoubleVector.fromArray(LANES, f, tile + W)))
                    .mul(DoubleVector.fromArray(LANES, f, tile + 5 * W));
            DoubleVector c2 = DoubleVector.fromArray(LANES, x, at + 2 * stride)
                    .sub(c0.mul(DoubleVector.fromArray(LANES, f, tile + 2 * W)))
                    .sub(c1.mul(DoubleVector.fromArray(LANES, f, tile + 6 * W)))
                    .mul(DoubleVector.fromArray(LANES, f, tile + 10 * W));
            DoubleVector c3 = DoubleVector.fromArray(LANES, x, at + 3 * stride)
                    .sub(c0.mul(DoubleVector.fromArray(LANES, f, tile + 3 * W)))
                    .sub(c1.mul(DoubleVector.fromArray(LANES, f, tile + 7 * W)))
                    .sub(c2.mul(DoubleVector.fromArray(LANES, f, tile + 11 * W)))
                    .mul(DoubleVector.fromArray(LANES, f, tile + 15 * W));
            c0.intoArray(x, at);
            c1.intoArray(x, at + stride);
            c2.intoArray(x, at + 2 * stride);
            c3.intoArray(x, at + 3 * stride);
        }
    }

    @Override
    final void divideTransposed(double[] x, int xAt, double[] f, int tile) {
        for (int vector = 0; vector < stride; vector += W) {
            int at = xAt + vector;
            DoubleVector c3 = DoubleVector.fromArray(LANES, x, at + 3 * stride)
                    .mul(DoubleVector.fromArray(LANES, f, tile + 15 * W));
            DoubleVector c2 = DoubleVector.fromArray(LANES, x, at + 2 * stride)
                    .sub(c3.mul(DoubleVector.fromArray(LANES, f, tile + 11 * W)))
                    .mul(DoubleVector.fromArray(LANES, f, tile + 10 * W));
            DoubleVector c1 = DoubleVector.fromArray(LANES, x, at + stride)
                    .sub(c3.mul(DoubleVector.fromArray(LANES, f, tile + 7 * W)))
                    .sub(c2.mul(DoubleVector.fromArray(LANES, f, tile + 6 * W)))
                    .mul(DoubleVector.fromArray(LANES, f, tile + 5 * W));
            DoubleVector c0 = DoubleVector.fromArray(LANES, x, at)
                    .sub(c3.mul(DoubleVector.fromArray(LANES, f, tile + 3 * W)))
                    .sub(c2.mul(DoubleVector.fromArray(LANES, f, tile + 2 * W)))
                    .sub(c1.mul(DoubleVector.fromArray(LANES, f, tile + W)))
                    .mul(DoubleVector.fromArray(LANES, f, tile));
            c0.intoArray(x, at);
            c1.intoArray(x, at + stride);
            c2.intoArray(x, at + 2 * stride);
            c3.intoArray(x, at + 3 * stride);
        }
    }
}
