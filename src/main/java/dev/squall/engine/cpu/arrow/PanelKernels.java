package dev.squall.engine.cpu.arrow;

import static dev.squall.engine.cpu.arrow.WithinBlocks.ROWS;
import static dev.squall.engine.cpu.arrow.WithinBlocks.SIZE;

import jdk.incubator.vector.DoubleVector;

/** The kernels of {@link WithinBlocks} for eight vectors, with the lanes across the vectors. */
final class PanelKernels extends Kernels {
    PanelKernels() {
        super(SIZE, 1, SIZE);
    }

    @Override
    void subtract(double[] x, int xAt, double[] y, int yAt, double[] f, int panel, int columns) {
        for (int lane = 0; lane < SIZE; lane += ROWS.length()) {
            int at = xAt + lane;
            DoubleVector c0 = DoubleVector.fromArray(ROWS, x, at);
            DoubleVector c1 = DoubleVector.fromArray(ROWS, x, at + 8);
            DoubleVector c2 = DoubleVector.fromArray(ROWS, x, at + 16);
            DoubleVector c3 = DoubleVector.fromArray(ROWS, x, at + 24);
            DoubleVector c4 = DoubleVector.fromArray(ROWS, x, at + 32);
            DoubleVector c5 = DoubleVector.fromArray(ROWS, x, at + 40);
            DoubleVector c6 = DoubleVector.fromArray(ROWS, x, at + 48);
            DoubleVector c7 = DoubleVector.fromArray(ROWS, x, at + 56);
            for (int k = 0; k < columns * SIZE; k += SIZE) {
                DoubleVector a = DoubleVector.fromArray(ROWS, y, yAt + lane + k).neg();
                c0 = a.fma(DoubleVector.broadcast(ROWS, f[panel + k]), c0);
                c1 = a.fma(DoubleVector.broadcast(ROWS, f[panel + k + 1]), c1);
                c2 = a.fma(DoubleVector.broadcast(ROWS, f[panel + k + 2]), c2);
                c3 = a.fma(DoubleVector.broadcast(ROWS, f[panel + k + 3]), c3);
                c4 = a.fma(DoubleVector.broadcast(ROWS, f[panel + k + 4]), c4);
                c5 = a.fma(DoubleVector.broadcast(ROWS, f[panel + k + 5]), c5);
                c6 = a.fma(DoubleVector.broadcast(ROWS, f[panel + k + 6]), c6);
                c7 = a.fma(DoubleVector.broadcast(ROWS, f[panel + k + 7]), c7);
            }
            c0.intoArray(x, at);
            c1.intoArray(x, at + 8);
            c2.intoArray(x, at + 16);
            c3.intoArray(x, at + 24);
            c4.intoArray(x, at + 32);
            c5.intoArray(x, at + 40);
            c6.intoArray(x, at + 48);
            c7.intoArray(x, at + 56);
        }
    }

    @Override
    void subtractTransposed(double[] x, int xAt, int yAt, double[] f, int panel, int columns) {
        for (int lane = 0; lane < SIZE; lane += ROWS.length()) {
            DoubleVector y0 = DoubleVector.fromArray(ROWS, x, yAt + lane);
            DoubleVector y1 = DoubleVector.fromArray(ROWS, x, yAt + lane + 8);
            DoubleVector y2 = DoubleVector.fromArray(ROWS, x, yAt + lane + 16);
            DoubleVector y3 = DoubleVector.fromArray(ROWS, x, yAt + lane + 24);
            DoubleVector y4 = DoubleVector.fromArray(ROWS, x, yAt + lane + 32);
            DoubleVector y5 = DoubleVector.fromArray(ROWS, x, yAt + lane + 40);
            DoubleVector y6 = DoubleVector.fromArray(ROWS, x, yAt + lane + 48);
            DoubleVector y7 = DoubleVector.fromArray(ROWS, x, yAt + lane + 56);
            for (int column = SIZE * (columns - 1); column >= 0; column -= SIZE) {
                int at = panel + column;
                DoubleVector sum = y7.mul(f[at + 7]);
                sum = y6.fma(DoubleVector.broadcast(ROWS, f[at + 6]), sum);
                sum = y5.fma(DoubleVector.broadcast(ROWS, f[at + 5]), sum);
                sum = y4.fma(DoubleVector.broadcast(ROWS, f[at + 4]), sum);
                sum = y3.fma(DoubleVector.broadcast(ROWS, f[at + 3]), sum);
                sum = y2.fma(DoubleVector.broadcast(ROWS, f[at + 2]), sum);
                sum = y1.fma(DoubleVector.broadcast(ROWS, f[at + 1]), sum);
                sum = y0.fma(DoubleVector.broadcast(ROWS, f[at]), sum);
                DoubleVector.fromArray(ROWS, x, xAt + lane + column).sub(sum).intoArray(x, xAt + lane + column);
            }
        }
    }

    @Override
    void divide(double[] x, int xAt, double[] f, int tile) {
        for (int lane = 0; lane < SIZE; lane += ROWS.length()) {
            int at = xAt + lane;
            DoubleVector c0 = DoubleVector.fromArray(ROWS, x, at);
            DoubleVector c1 = DoubleVector.fromArray(ROWS, x, at + 8);
            DoubleVector c2 = DoubleVector.fromArray(ROWS, x, at + 16);
            DoubleVector c3 = DoubleVector.fromArray(ROWS, x, at + 24);
            DoubleVector c4 = DoubleVector.fromArray(ROWS, x, at + 32);
            DoubleVector c5 = DoubleVector.fromArray(ROWS, x, at + 40);
            DoubleVector c6 = DoubleVector.fromArray(ROWS, x, at + 48);
            DoubleVector c7 = DoubleVector.fromArray(ROWS, x, at + 56);
            c1 = c0.fma(DoubleVector.broadcast(ROWS, f[tile + 1]), c1);
            c2 = c0.fma(DoubleVector.broadcast(ROWS, f[tile + 2]), c2);
            c3 = c0.fma(DoubleVector.broadcast(ROWS, f[tile + 3]), c3);
            c4 = c0.fma(DoubleVector.broadcast(ROWS, f[tile + 4]), c4);
            c5 = c0.fma(DoubleVector.broadcast(ROWS, f[tile + 5]), c5);
            c6 = c0.fma(DoubleVector.broadcast(ROWS, f[tile + 6]), c6);
            c7 = c0.fma(DoubleVector.broadcast(ROWS, f[tile + 7]), c7);
            c2 = c1.fma(DoubleVector.broadcast(ROWS, f[tile + 10]), c2);
            c3 = c1.fma(DoubleVector.broadcast(ROWS, f[tile + 11]), c3);
            c4 = c1.fma(DoubleVector.broadcast(ROWS, f[tile + 12]), c4);
            c5 = c1.fma(DoubleVector.broadcast(ROWS, f[tile + 13]), c5);
            c6 = c1.fma(DoubleVector.broadcast(ROWS, f[tile + 14]), c6);
            c7 = c1.fma(DoubleVector.broadcast(ROWS, f[tile + 15]), c7);
            c3 = c2.fma(DoubleVector.broadcast(ROWS, f[tile + 19]), c3);
            c4 = c2.fma(DoubleVector.broadcast(ROWS, f[tile + 20]), c4);
            c5 = c2.fma(DoubleVector.broadcast(ROWS, f[tile + 21]), c5);
            c6 = c2.fma(DoubleVector.broadcast(ROWS, f[tile + 22]), c6);
            c7 = c2.fma(DoubleVector.broadcast(ROWS, f[tile + 23]), c7);
            c4 = c3.fma(DoubleVector.broadcast(ROWS, f[tile + 28]), c4);
            c5 = c3.fma(DoubleVector.broadcast(ROWS, f[tile + 29]), c5);
            c6 = c3.fma(DoubleVector.broadcast(ROWS, f[tile + 30]), c6);
            c7 = c3.fma(DoubleVector.broadcast(ROWS, f[tile + 31]), c7);
            c5 = c4.fma(DoubleVector.broadcast(ROWS, f[tile + 37]), c5);
            c6 = c4.fma(DoubleVector.broadcast(ROWS, f[tile + 38]), c6);
            c7 = c4.fma(DoubleVector.broadcast(ROWS, f[tile + 39]), c7);
            c6 = c5.fma(DoubleVector.broadcast(ROWS, f[tile + 46]), c6);
            c7 = c5.fma(DoubleVector.broadcast(ROWS, f[tile + 47]), c7);
            c7 = c6.fma(DoubleVector.broadcast(ROWS, f[tile + 55]), c7);
            c0.mul(f[tile]).intoArray(x, at);
            c1.mul(f[tile + 9]).intoArray(x, at + 8);
            c2.mul(f[tile + 18]).intoArray(x, at + 16);
            c3.mul(f[tile + 27]).intoArray(x, at + 24);
            c4.mul(f[tile + 36]).intoArray(x, at + 32);
            c5.mul(f[tile + 45]).intoArray(x, at + 40);
            c6.mul(f[tile + 54]).intoArray(x, at + 48);
            c7.mul(f[tile + 63]).intoArray(x, at + 56);
        }
    }

    @Override
    void divideTransposed(double[] x, int xAt, double[] f, int tile) {
        for (int lane = 0; lane < SIZE; lane += ROWS.length()) {
            int at = xAt + lane;
            DoubleVector c0 = DoubleVector.fromArray(ROWS, x, at).mul(f[tile]);
            DoubleVector c1 = DoubleVector.fromArray(ROWS, x, at + 8).mul(f[tile + 9]);
            DoubleVector c2 = DoubleVector.fromArray(ROWS, x, at + 16).mul(f[tile + 18]);
            DoubleVector c3 = DoubleVector.fromArray(ROWS, x, at + 24).mul(f[tile + 27]);
            DoubleVector c4 = DoubleVector.fromArray(ROWS, x, at + 32).mul(f[tile + 36]);
            DoubleVector c5 = DoubleVector.fromArray(ROWS, x, at + 40).mul(f[tile + 45]);
            DoubleVector c6 = DoubleVector.fromArray(ROWS, x, at + 48).mul(f[tile + 54]);
            DoubleVector c7 = DoubleVector.fromArray(ROWS, x, at + 56).mul(f[tile + 63]);
            c6 = c7.fma(DoubleVector.broadcast(ROWS, f[tile + 55]), c6);
            c5 = c7.fma(DoubleVector.broadcast(ROWS, f[tile + 47]), c5);
            c4 = c7.fma(DoubleVector.broadcast(ROWS, f[tile + 39]), c4);
            c3 = c7.fma(DoubleVector.broadcast(ROWS, f[tile + 31]), c3);
            c2 = c7.fma(DoubleVector.broadcast(ROWS, f[tile + 23]), c2);
            c1 = c7.fma(DoubleVector.broadcast(ROWS, f[tile + 15]), c1);
            c0 = c7.fma(DoubleVector.broadcast(ROWS, f[tile + 7]), c0);
            c5 = c6.fma(DoubleVector.broadcast(ROWS, f[tile + 46]), c5);
            c4 = c6.fma(DoubleVector.broadcast(ROWS, f[tile + 38]), c4);
            c3 = c6.fma(DoubleVector.broadcast(ROWS, f[tile + 30]), c3);
            c2 = c6.fma(DoubleVector.broadcast(ROWS, f[tile + 22]), c2);
            c1 = c6.fma(DoubleVector.broadcast(ROWS, f[tile + 14]), c1);
            c0 = c6.fma(DoubleVector.broadcast(ROWS, f[tile + 6]), c0);
            c4 = c5.fma(DoubleVector.broadcast(ROWS, f[tile + 37]), c4);
            c3 = c5.fma(DoubleVector.broadcast(ROWS, f[tile + 29]), c3);
            c2 = c5.fma(DoubleVector.broadcast(ROWS, f[tile + 21]), c2);
            c1 = c5.fma(DoubleVector.broadcast(ROWS, f[tile + 13]), c1);
            c0 = c5.fma(DoubleVector.broadcast(ROWS, f[tile + 5]), c0);
            c3 = c4.fma(DoubleVector.broadcast(ROWS, f[tile + 28]), c3);
            c2 = c4.fma(DoubleVector.broadcast(ROWS, f[tile + 20]), c2);
            c1 = c4.fma(DoubleVector.broadcast(ROWS, f[tile + 12]), c1);
            c0 = c4.fma(DoubleVector.broadcast(ROWS, f[tile + 4]), c0);
            c2 = c3.fma(DoubleVector.broadcast(ROWS, f[tile + 19]), c2);
            c1 = c3.fma(DoubleVector.broadcast(ROWS, f[tile + 11]), c1);
            c0 = c3.fma(DoubleVector.broadcast(ROWS, f[tile + 3]), c0);
            c1 = c2.fma(DoubleVector.broadcast(ROWS, f[tile + 10]), c1);
            c0 = c2.fma(DoubleVector.broadcast(ROWS, f[tile + 2]), c0);
            c0 = c1.fma(DoubleVector.broadcast(ROWS, f[tile + 1]), c0);
            c0.intoArray(x, at);
            c1.intoArray(x, at + 8);
            c2.intoArray(x, at + 16);
            c3.intoArray(x, at + 24);
            c4.intoArray(x, at + 32);
            c5.intoArray(x, at + 40);
            c6.intoArray(x, at + 48);
            c7.intoArray(x, at + 56);
        }
    }
}
