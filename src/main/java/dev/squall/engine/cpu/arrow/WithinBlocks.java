package dev.squall.engine.cpu.arrow;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Tiles of 8 x 8 from one scenario, with the lanes down their columns.
 *
 * <p>A diagonal tile's factor is held as (I − M)R⁻¹, with M below the diagonal and R on it. That takes the roots and
 * the scaling out of the chain in which each unknown waits for the last.
 */
final class WithinBlocks extends Tiling {
    static final int SIZE = 8;
    static final VectorSpecies<Double> ROWS = LANES.length() > SIZE ? DoubleVector.SPECIES_512 : LANES;

    WithinBlocks() {
        this(
                switch (ROWS.length()) {
                    case SIZE -> new WideSingleKernels();
                    case SIZE / 2 -> new HalfSingleKernels();
                    default -> new SingleKernels();
                });
    }

    WithinBlocks(SingleKernels single) {
        super(single, new PanelKernels());
    }

    /** Written out, so that the triangle stays in registers. */
    @Override
    int cholesky(double[] f, int tile) {
        double d0 = f[tile];
        double r0 = -1 / d0;
        double u10 = f[tile + 1];
        double m10 = store(f, tile + 1, u10 * r0);
        double u20 = f[tile + 2];
        double m20 = store(f, tile + 2, u20 * r0);
        double u30 = f[tile + 3];
        double m30 = store(f, tile + 3, u30 * r0);
        double u40 = f[tile + 4];
        double m40 = store(f, tile + 4, u40 * r0);
        double u50 = f[tile + 5];
        double m50 = store(f, tile + 5, u50 * r0);
        double u60 = f[tile + 6];
        double m60 = store(f, tile + 6, u60 * r0);
        double u70 = f[tile + 7];
        double m70 = store(f, tile + 7, u70 * r0);
        double d1 = f[tile + 9] + u10 * m10;
        double r1 = -1 / d1;
        double u21 = f[tile + 10] + u20 * m10;
        double m21 = store(f, tile + 10, u21 * r1);
        double u31 = f[tile + 11] + u30 * m10;
        double m31 = store(f, tile + 11, u31 * r1);
        double u41 = f[tile + 12] + u40 * m10;
        double m41 = store(f, tile + 12, u41 * r1);
        double u51 = f[tile + 13] + u50 * m10;
        double m51 = store(f, tile + 13, u51 * r1);
        double u61 = f[tile + 14] + u60 * m10;
        double m61 = store(f, tile + 14, u61 * r1);
        double u71 = f[tile + 15] + u70 * m10;
        double m71 = store(f, tile + 15, u71 * r1);
        double d2 = f[tile + 18] + u20 * m20 + u21 * m21;
        double r2 = -1 / d2;
        double u32 = f[tile + 19] + u30 * m20 + u31 * m21;
        double m32 = store(f, tile + 19, u32 * r2);
        double u42 = f[tile + 20] + u40 * m20 + u41 * m21;
        double m42 = store(f, tile + 20, u42 * r2);
        double u52 = f[tile + 21] + u50 * m20 + u51 * m21;
        double m52 = store(f, tile + 21, u52 * r2);
        double u62 = f[tile + 22] + u60 * m20 + u61 * m21;
        double m62 = store(f, tile + 22, u62 * r2);
        double u72 = f[tile + 23] + u70 * m20 + u71 * m21;
        double m72 = store(f, tile + 23, u72 * r2);
        double d3 = f[tile + 27] + u30 * m30 + u31 * m31 + u32 * m32;
        double r3 = -1 / d3;
        double u43 = f[tile + 28] + u40 * m30 + u41 * m31 + u42 * m32;
        double m43 = store(f, tile + 28, u43 * r3);
        double u53 = f[tile + 29] + u50 * m30 + u51 * m31 + u52 * m32;
        double m53 = store(f, tile + 29, u53 * r3);
        double u63 = f[tile + 30] + u60 * m30 + u61 * m31 + u62 * m32;
        double m63 = store(f, tile + 30, u63 * r3);
        double u73 = f[tile + 31] + u70 * m30 + u71 * m31 + u72 * m32;
        double m73 = store(f, tile + 31, u73 * r3);
        double d4 = f[tile + 36] + u40 * m40 + u41 * m41 + u42 * m42 + u43 * m43;
        double r4 = -1 / d4;
        double u54 = f[tile + 37] + u50 * m40 + u51 * m41 + u52 * m42 + u53 * m43;
        double m54 = store(f, tile + 37, u54 * r4);
        double u64 = f[tile + 38] + u60 * m40 + u61 * m41 + u62 * m42 + u63 * m43;
        double m64 = store(f, tile + 38, u64 * r4);
        double u74 = f[tile + 39] + u70 * m40 + u71 * m41 + u72 * m42 + u73 * m43;
        double m74 = store(f, tile + 39, u74 * r4);
        double d5 = f[tile + 45] + u50 * m50 + u51 * m51 + u52 * m52 + u53 * m53 + u54 * m54;
        double r5 = -1 / d5;
        double u65 = f[tile + 46] + u60 * m50 + u61 * m51 + u62 * m52 + u63 * m53 + u64 * m54;
        double m65 = store(f, tile + 46, u65 * r5);
        double u75 = f[tile + 47] + u70 * m50 + u71 * m51 + u72 * m52 + u73 * m53 + u74 * m54;
        double m75 = store(f, tile + 47, u75 * r5);
        double d6 = f[tile + 54] + u60 * m60 + u61 * m61 + u62 * m62 + u63 * m63 + u64 * m64 + u65 * m65;
        double r6 = -1 / d6;
        double u76 = f[tile + 55] + u70 * m60 + u71 * m61 + u72 * m62 + u73 * m63 + u74 * m64 + u75 * m65;
        double m76 = store(f, tile + 55, u76 * r6);
        double d7 = f[tile + 63] + u70 * m70 + u71 * m71 + u72 * m72 + u73 * m73 + u74 * m74 + u75 * m75 + u76 * m76;
        double pivots = pivot(f, tile, d0)
                + pivot(f, tile + 9, d1)
                + pivot(f, tile + 18, d2)
                + pivot(f, tile + 27, d3)
                + pivot(f, tile + 36, d4)
                + pivot(f, tile + 45, d5)
                + pivot(f, tile + 54, d6)
                + pivot(f, tile + 63, d7);
        return pivots > 0 ? 0 : 1;
    }

    /** Stores and returns the reciprocal root of a pivot. A failed one gives NaN. */
    private static double pivot(double[] f, int at, double pivot) {
        return store(f, at, Math.sqrt(pivot) / pivot);
    }

    private static double store(double[] f, int at, double value) {
        f[at] = value;
        return value;
    }
}
