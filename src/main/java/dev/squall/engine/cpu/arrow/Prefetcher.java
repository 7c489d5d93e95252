package dev.squall.engine.cpu.arrow;

/**
 * Reads one number from each cache line of a range that is about to be used. Java has no prefetch instruction, and the
 * kernels spend too many instructions on a line to keep main memory busy. A factor that fits the caches is left alone,
 * and so is any on a processor whose SIMD vectors are shorter than a line, where reading ahead costs more than it saves.
 */
final class Prefetcher {
    private static final int LINE = 8;

    /** The numbers that a last-level cache can be expected to hold. */
    private static final double CACHED = 2e6;

    /** The numbers in a stage below which waiting for each range costs more than it saves. */
    private static final double MIN_RANGE = 600;

    private final boolean needed;

    /** Takes what was read, or the JIT would drop the reads. It is hardly ever written, so threads do not contend. */
    @SuppressWarnings("UnusedVariable")
    private long sink;

    Prefetcher(Layout layout, int rightHandSides) {
        double numbers = layout.length() + Vectors.length(layout, rightHandSides);
        needed = Tiling.LANES.length() >= LINE
                && numbers * layout.bundles > CACHED
                && numbers / layout.shape.stages() >= MIN_RANGE;
    }

    void upwards(double[] numbers, int from, int to) {
        if (needed) {
            long bits = 0;
            for (int i = from; i < to; i += LINE) {
                bits ^= Double.doubleToRawLongBits(numbers[i]);
            }
            keep(bits);
        }
    }

    void downwards(double[] numbers, int from, int to) {
        if (needed) {
            long bits = 0;
            for (int i = to - 1; i >= from; i -= LINE) {
                bits ^= Double.doubleToRawLongBits(numbers[i]);
            }
            keep(bits);
        }
    }

    private void keep(long bits) {
        if (bits == 1) {
            sink = bits;
        }
    }
}
