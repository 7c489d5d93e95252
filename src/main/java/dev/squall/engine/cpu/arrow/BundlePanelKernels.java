package dev.squall.engine.cpu.arrow;

import static dev.squall.engine.cpu.arrow.AcrossScenarios.SIZE;
import static dev.squall.engine.cpu.arrow.AcrossScenarios.W;
import static dev.squall.engine.cpu.arrow.Tiling.LANES;

import jdk.incubator.vector.DoubleVector;

/** The kernels of {@link AcrossScenarios} for four vectors. Products take two at a time, which saves loads. */
final class BundlePanelKernels extends BundleKernels {
    BundlePanelKernels() {
        super(SIZE);
    }

    @Override
    void subtract(double[] x, int xAt, double[] y, int yAt, double[] f, int panel, int columns) {
        for (int pair = 0; pair < SIZE * W; pair += 2 * W) {
            int at = xAt + pair;
            DoubleVector c00 = DoubleVector.fromArray(LANES, x, at);
            DoubleVector c10 = DoubleVector.fromArray(LANES, x, at + W);
            DoubleVector c01 = DoubleVector.fromArray(LANES, x, at + 4 * W);
            DoubleVector c11 = DoubleVector.fromArray(LANES, x, at + 5 * W);
            DoubleVector c02 = DoubleVector.fromArray(LANES, x, at + 8 * W);
            DoubleVector c12 = DoubleVector.fromArray(LANES, x, at + 9 * W);
            DoubleVector c03 = DoubleVector.fromArray(LANES, x, at + 12 * W);
            DoubleVector c13 = DoubleVector.fromArray(LANES, x, at + 13 * W);
            for (int k = 0; k < columns * SIZE * W; k += SIZE * W) {
                DoubleVector a0 =
                        DoubleVector.fromArray(LANES, y, yAt + pair + k).neg();
                DoubleVector a1 =
                        DoubleVector.fromArray(LANES, y, yAt + pair + k + W).neg();
                DoubleVector b0 = DoubleVector.fromArray(LANES, f, panel + k);
                c00 = a0.fma(b0, c00);
                c10 = a1.fma(b0, c10);
                DoubleVector b1 = DoubleVector.fromArray(LANES, f, panel + k + W);
                c01 = a0.fma(b1, c01);
                c11 = a1.fma(b1, c11);
                DoubleVector b2 = DoubleVector.fromArray(LANES, f, panel + k + 2 * W);
                c02 = a0.fma(b2, c02);
                c12 = a1.fma(b2, c12);
                DoubleVector b3 = DoubleVector.fromArray(LANES, f, panel + k + 3 * W);
                c03 = a0.fma(b3, c03);
                c13 = a1.fma(b3, c13);
            }
            c00.intoArray(x, at);
            c10.intoArray(x, at + W);
            c01.intoArray(x, at + 4 * W);
            c11.intoArray(x, at + 5 * W);
            c02.intoArray(x, at + 8 * W);
            c12.intoArray(x, at + 9 * W);
            c03.intoArray(x, at + 12 * W);
            c13.intoArray(x, at + 13 * W);
        }
    }
}
