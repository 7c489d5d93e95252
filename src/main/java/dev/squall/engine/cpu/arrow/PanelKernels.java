package dev.squall.engine.cpu.arrow;

import static dev.squall.engine.cpu.arrow.Tiles.LANES;
import static dev.squall.engine.cpu.arrow.Tiles.SIZE;

import jdk.incubator.vector.DoubleVector;

/**
 * The kernels for eight vectors at once, with the lanes across them. The vectors are the rows of a panel, so these
 * serve the factorisation as well as several right-hand sides.
 */
final class PanelKernels implements Kernels {
    static final PanelKernels INSTANCE = new PanelKernels();

    private PanelKernels() {}

    @Override
    public int width() {
        return SIZE;
    }

    @Override
    public void subtract(double[] x, int xAt, double[] y, int yAt, double[] f, int panel, int columns) {
        for (int lane = 0; lane < SIZE; lane += LANES.length()) {
            int at = xAt + lane;
            DoubleVector c0 = DoubleVector.fromArray(LANES, x, at);
            DoubleVector c1 = DoubleVector.fromArray(LANES, x, at + 8);
            DoubleVector c2 = DoubleVector.fromArray(LANES, x, at + 16);
            DoubleVector c3 = DoubleVector.fromArray(LANES, x, at + 24);
            DoubleVector c4 = DoubleVector.fromArray(LANES, x, at + 32);
            DoubleVector c5 = DoubleVector.fromArray(LANES, x, at + 40);
            DoubleVector c6 = DoubleVector.fromArray(LANES, x, at + 48);
            DoubleVector c7 = DoubleVector.fromArray(LANES, x, at + 56);
            for (int k = 0; k < columns * SIZE; k += SIZE) {
                DoubleVector a =
                        DoubleVector.fromArray(LANES, y, yAt + lane + k).neg();
                c0 = a.fma(DoubleVector.broadcast(LANES, f[panel + k]), c0);
                c1 = a.fma(DoubleVector.broadcast(LANES, f[panel + k + 1]), c1);
                c2 = a.fma(DoubleVector.broadcast(LANES, f[panel + k + 2]), c2);
                c3 = a.fma(DoubleVector.broadcast(LANES, f[panel + k + 3]), c3);
                c4 = a.fma(DoubleVector.broadcast(LANES, f[panel + k + 4]), c4);
                c5 = a.fma(DoubleVector.broadcast(LANES, f[panel + k + 5]), c5);
                c6 = a.fma(DoubleVector.broadcast(LANES, f[panel + k + 6]), c6);
                c7 = a.fma(DoubleVector.broadcast(LANES, f[panel + k + 7]), c7);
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
    public void subtractTransposed(double[] x, int xAt, int yAt, double[] f, int tile) {
        for (int lane = 0; lane < SIZE; lane += LANES.length()) {
            int at = xAt + lane;
            DoubleVector c0 = DoubleVector.fromArray(LANES, x, at);
            DoubleVector c1 = DoubleVector.fromArray(LANES, x, at + 8);
            DoubleVector c2 = DoubleVector.fromArray(LANES, x, at + 16);
            DoubleVector c3 = DoubleVector.fromArray(LANES, x, at + 24);
            DoubleVector c4 = DoubleVector.fromArray(LANES, x, at + 32);
            DoubleVector c5 = DoubleVector.fromArray(LANES, x, at + 40);
            DoubleVector c6 = DoubleVector.fromArray(LANES, x, at + 48);
            DoubleVector c7 = DoubleVector.fromArray(LANES, x, at + 56);
            for (int k = 0; k < SIZE; k++) {
                DoubleVector a =
                        DoubleVector.fromArray(LANES, x, yAt + lane + k * SIZE).neg();
                c0 = a.fma(DoubleVector.broadcast(LANES, f[tile + k]), c0);
                c1 = a.fma(DoubleVector.broadcast(LANES, f[tile + k + 8]), c1);
                c2 = a.fma(DoubleVector.broadcast(LANES, f[tile + k + 16]), c2);
                c3 = a.fma(DoubleVector.broadcast(LANES, f[tile + k + 24]), c3);
                c4 = a.fma(DoubleVector.broadcast(LANES, f[tile + k + 32]), c4);
                c5 = a.fma(DoubleVector.broadcast(LANES, f[tile + k + 40]), c5);
                c6 = a.fma(DoubleVector.broadcast(LANES, f[tile + k + 48]), c6);
                c7 = a.fma(DoubleVector.broadcast(LANES, f[tile + k + 56]), c7);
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
    public void divide(double[] x, int xAt, double[] f, int tile) {
        for (int lane = 0; lane < SIZE; lane += LANES.length()) {
            int at = xAt + lane;
            DoubleVector c0 = DoubleVector.fromArray(LANES, x, at);
            DoubleVector c1 = DoubleVector.fromArray(LANES, x, at + 8);
            DoubleVector c2 = DoubleVector.fromArray(LANES, x, at + 16);
            DoubleVector c3 = DoubleVector.fromArray(LANES, x, at + 24);
            DoubleVector c4 = DoubleVector.fromArray(LANES, x, at + 32);
            DoubleVector c5 = DoubleVector.fromArray(LANES, x, at + 40);
            DoubleVector c6 = DoubleVector.fromArray(LANES, x, at + 48);
            DoubleVector c7 = DoubleVector.fromArray(LANES, x, at + 56);
            c0 = c0.mul(f[tile]);
            DoubleVector n0 = c0.neg();
            c1 = n0.fma(DoubleVector.broadcast(LANES, f[tile + 1]), c1).mul(f[tile + 9]);
            DoubleVector n1 = c1.neg();
            c2 = n1.fma(
                            DoubleVector.broadcast(LANES, f[tile + 10]),
                            n0.fma(DoubleVector.broadcast(LANES, f[tile + 2]), c2))
                    .mul(f[tile + 18]);
            DoubleVector n2 = c2.neg();
            c3 = n2.fma(
                            DoubleVector.broadcast(LANES, f[tile + 19]),
                            n1.fma(
                                    DoubleVector.broadcast(LANES, f[tile + 11]),
                                    n0.fma(DoubleVector.broadcast(LANES, f[tile + 3]), c3)))
                    .mul(f[tile + 27]);
            DoubleVector n3 = c3.neg();
            c4 = n3.fma(
                            DoubleVector.broadcast(LANES, f[tile + 28]),
                            n2.fma(
                                    DoubleVector.broadcast(LANES, f[tile + 20]),
                                    n1.fma(
                                            DoubleVector.broadcast(LANES, f[tile + 12]),
                                            n0.fma(DoubleVector.broadcast(LANES, f[tile + 4]), c4))))
                    .mul(f[tile + 36]);
            DoubleVector n4 = c4.neg();
            c5 = n4.fma(
                            DoubleVector.broadcast(LANES, f[tile + 37]),
                            n3.fma(
                                    DoubleVector.broadcast(LANES, f[tile + 29]),
                                    n2.fma(
                                            DoubleVector.broadcast(LANES, f[tile + 21]),
                                            n1.fma(
                                                    DoubleVector.broadcast(LANES, f[tile + 13]),
                                                    n0.fma(DoubleVector.broadcast(LANES, f[tile + 5]), c5)))))
                    .mul(f[tile + 45]);
            DoubleVector n5 = c5.neg();
            c6 = n5.fma(
                            DoubleVector.broadcast(LANES, f[tile + 46]),
                            n4.fma(
                                    DoubleVector.broadcast(LANES, f[tile + 38]),
                                    n3.fma(
                                            DoubleVector.broadcast(LANES, f[tile + 30]),
                                            n2.fma(
                                                    DoubleVector.broadcast(LANES, f[tile + 22]),
                                                    n1.fma(
                                                            DoubleVector.broadcast(LANES, f[tile + 14]),
                                                            n0.fma(DoubleVector.broadcast(LANES, f[tile + 6]), c6))))))
                    .mul(f[tile + 54]);
            DoubleVector n6 = c6.neg();
            c7 = n6.fma(
                            DoubleVector.broadcast(LANES, f[tile + 55]),
                            n5.fma(
                                    DoubleVector.broadcast(LANES, f[tile + 47]),
                                    n4.fma(
                                            DoubleVector.broadcast(LANES, f[tile + 39]),
                                            n3.fma(
                                                    DoubleVector.broadcast(LANES, f[tile + 31]),
                                                    n2.fma(
                                                            DoubleVector.broadcast(LANES, f[tile + 23]),
                                                            n1.fma(
                                                                    DoubleVector.broadcast(LANES, f[tile + 15]),
                                                                    n0.fma(
                                                                            DoubleVector.broadcast(LANES, f[tile + 7]),
                                                                            c7)))))))
                    .mul(f[tile + 63]);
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
    public void divideTransposed(double[] x, int xAt, double[] f, int tile) {
        for (int lane = 0; lane < SIZE; lane += LANES.length()) {
            int at = xAt + lane;
            DoubleVector c0 = DoubleVector.fromArray(LANES, x, at);
            DoubleVector c1 = DoubleVector.fromArray(LANES, x, at + 8);
            DoubleVector c2 = DoubleVector.fromArray(LANES, x, at + 16);
            DoubleVector c3 = DoubleVector.fromArray(LANES, x, at + 24);
            DoubleVector c4 = DoubleVector.fromArray(LANES, x, at + 32);
            DoubleVector c5 = DoubleVector.fromArray(LANES, x, at + 40);
            DoubleVector c6 = DoubleVector.fromArray(LANES, x, at + 48);
            DoubleVector c7 = DoubleVector.fromArray(LANES, x, at + 56);
            c7 = c7.mul(f[tile + 63]);
            DoubleVector n7 = c7.neg();
            c6 = n7.fma(DoubleVector.broadcast(LANES, f[tile + 55]), c6).mul(f[tile + 54]);
            DoubleVector n6 = c6.neg();
            c5 = n6.fma(
                            DoubleVector.broadcast(LANES, f[tile + 46]),
                            n7.fma(DoubleVector.broadcast(LANES, f[tile + 47]), c5))
                    .mul(f[tile + 45]);
            DoubleVector n5 = c5.neg();
            c4 = n5.fma(
                            DoubleVector.broadcast(LANES, f[tile + 37]),
                            n6.fma(
                                    DoubleVector.broadcast(LANES, f[tile + 38]),
                                    n7.fma(DoubleVector.broadcast(LANES, f[tile + 39]), c4)))
                    .mul(f[tile + 36]);
            DoubleVector n4 = c4.neg();
            c3 = n4.fma(
                            DoubleVector.broadcast(LANES, f[tile + 28]),
                            n5.fma(
                                    DoubleVector.broadcast(LANES, f[tile + 29]),
                                    n6.fma(
                                            DoubleVector.broadcast(LANES, f[tile + 30]),
                                            n7.fma(DoubleVector.broadcast(LANES, f[tile + 31]), c3))))
                    .mul(f[tile + 27]);
            DoubleVector n3 = c3.neg();
            c2 = n3.fma(
                            DoubleVector.broadcast(LANES, f[tile + 19]),
                            n4.fma(
                                    DoubleVector.broadcast(LANES, f[tile + 20]),
                                    n5.fma(
                                            DoubleVector.broadcast(LANES, f[tile + 21]),
                                            n6.fma(
                                                    DoubleVector.broadcast(LANES, f[tile + 22]),
                                                    n7.fma(DoubleVector.broadcast(LANES, f[tile + 23]), c2)))))
                    .mul(f[tile + 18]);
            DoubleVector n2 = c2.neg();
            c1 = n2.fma(
                            DoubleVector.broadcast(LANES, f[tile + 10]),
                            n3.fma(
                                    DoubleVector.broadcast(LANES, f[tile + 11]),
                                    n4.fma(
                                            DoubleVector.broadcast(LANES, f[tile + 12]),
                                            n5.fma(
                                                    DoubleVector.broadcast(LANES, f[tile + 13]),
                                                    n6.fma(
                                                            DoubleVector.broadcast(LANES, f[tile + 14]),
                                                            n7.fma(DoubleVector.broadcast(LANES, f[tile + 15]), c1))))))
                    .mul(f[tile + 9]);
            DoubleVector n1 = c1.neg();
            c0 = n1.fma(
                            DoubleVector.broadcast(LANES, f[tile + 1]),
                            n2.fma(
                                    DoubleVector.broadcast(LANES, f[tile + 2]),
                                    n3.fma(
                                            DoubleVector.broadcast(LANES, f[tile + 3]),
                                            n4.fma(
                                                    DoubleVector.broadcast(LANES, f[tile + 4]),
                                                    n5.fma(
                                                            DoubleVector.broadcast(LANES, f[tile + 5]),
                                                            n6.fma(
                                                                    DoubleVector.broadcast(LANES, f[tile + 6]),
                                                                    n7.fma(
                                                                            DoubleVector.broadcast(LANES, f[tile + 7]),
                                                                            c0)))))))
                    .mul(f[tile]);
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
