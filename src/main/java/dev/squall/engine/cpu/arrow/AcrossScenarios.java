package dev.squall.engine.cpu.arrow;

import jdk.incubator.vector.DoubleVector;

/**
 * Tiles of 4 x 4 with a scenario in each lane. No lane waits for another, and one instruction uses a whole cache line,
 * so a solve runs at the speed of memory. A diagonal tile's factor has reciprocals on its diagonal.
 */
final class AcrossScenarios extends Tiling {
    static final int SIZE = 4;

    /** The numbers in one entry. */
    static final int W = LANES.length();

    AcrossScenarios() {
        super(new BundleKernels(1), new BundlePanelKernels());
    }

    /** A failed pivot gives NaN, which reaches the last one. */
    @Override
    int cholesky(double[] f, int tile) {
        DoubleVector d0 = DoubleVector.fromArray(LANES, f, tile);
        DoubleVector r0 = d0.sqrt().div(d0);
        r0.intoArray(f, tile);
        DoubleVector l10 = DoubleVector.fromArray(LANES, f, tile + W).mul(r0);
        l10.intoArray(f, tile + W);
        DoubleVector l20 = DoubleVector.fromArray(LANES, f, tile + 2 * W).mul(r0);
        l20.intoArray(f, tile + 2 * W);
        DoubleVector l30 = DoubleVector.fromArray(LANES, f, tile + 3 * W).mul(r0);
        l30.intoArray(f, tile + 3 * W);
        DoubleVector d1 = DoubleVector.fromArray(LANES, f, tile + 5 * W).sub(l10.mul(l10));
        DoubleVector r1 = d1.sqrt().div(d1);
        r1.intoArray(f, tile + 5 * W);
        DoubleVector l21 =
                DoubleVector.fromArray(LANES, f, tile + 6 * W).sub(l20.mul(l10)).mul(r1);
        l21.intoArray(f, tile + 6 * W);
        DoubleVector l31 =
                DoubleVector.fromArray(LANES, f, tile + 7 * W).sub(l30.mul(l10)).mul(r1);
        l31.intoArray(f, tile + 7 * W);
        DoubleVector d2 = DoubleVector.fromArray(LANES, f, tile + 10 * W)
                .sub(l20.mul(l20))
                .sub(l21.mul(l21));
        DoubleVector r2 = d2.sqrt().div(d2);
        r2.intoArray(f, tile + 10 * W);
        DoubleVector l32 = DoubleVector.fromArray(LANES, f, tile + 11 * W)
                .sub(l30.mul(l20))
                .sub(l31.mul(l21))
                .mul(r2);
        l32.intoArray(f, tile + 11 * W);
        DoubleVector d3 = DoubleVector.fromArray(LANES, f, tile + 15 * W)
                .sub(l30.mul(l30))
                .sub(l31.mul(l31))
                .sub(l32.mul(l32));
        DoubleVector r3 = d3.sqrt().div(d3);
        r3.intoArray(f, tile + 15 * W);
        int failed = 0;
        for (int lane = 0; lane < W; lane++) {
            failed |= f[tile + 15 * W + lane] > 0 ? 0 : 1 << lane;
        }
        return failed;
    }
}
