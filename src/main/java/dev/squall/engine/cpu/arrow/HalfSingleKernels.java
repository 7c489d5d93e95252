package dev.squall.engine.cpu.arrow;

import static dev.squall.engine.cpu.arrow.WithinBlocks.SIZE;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/** For machines on which a tile's column is two SIMD vectors: four dot products end in one tree of shuffles. */
final class HalfSingleKernels extends SingleKernels {
    private static final VectorSpecies<Double> HALF = DoubleVector.SPECIES_256;
    private static final VectorMask<Double> ODD = VectorMask.fromLong(HALF, 0b1010);
    private static final VectorMask<Double> HIGH = VectorMask.fromLong(HALF, 0b1100);
    private static final VectorShuffle<Double> SWAP_NEIGHBOURS = VectorShuffle.fromValues(HALF, 1, 0, 3, 2);
    private static final VectorShuffle<Double> SWAP_PAIRS = VectorShuffle.fromValues(HALF, 2, 3, 0, 1);

    @Override
    void subtractTransposed(double[] x, int xAt, int yAt, double[] f, int panel, int columns) {
        DoubleVector top = fromArray(HALF, x, yAt);
        DoubleVector bottom = fromArray(HALF, x, yAt + 4);
        for (int j = columns - 4; j >= 0; j -= 4) {
            int at = panel + j * SIZE;
            DoubleVector p3 = fromArray(HALF, f, at + 24)
                    .fma(top, fromArray(HALF, f, at + 28).mul(bottom));
            DoubleVector p2 = fromArray(HALF, f, at + 16)
                    .fma(top, fromArray(HALF, f, at + 20).mul(bottom));
            DoubleVector p1 = fromArray(HALF, f, at + 8)
                    .fma(top, fromArray(HALF, f, at + 12).mul(bottom));
            DoubleVector p0 =
                    fromArray(HALF, f, at).fma(top, fromArray(HALF, f, at + 4).mul(bottom));
            DoubleVector p01 = p0.blend(p1, ODD).add(p1.blend(p0, ODD).rearrange(SWAP_NEIGHBOURS));
            DoubleVector p23 = p2.blend(p3, ODD).add(p3.blend(p2, ODD).rearrange(SWAP_NEIGHBOURS));
            DoubleVector sums = p01.blend(p23, HIGH).add(p23.blend(p01, HIGH).rearrange(SWAP_PAIRS));
            fromArray(HALF, x, xAt + j).sub(sums).intoArray(x, xAt + j);
        }
    }
}
