package dev.squall.qp;

import java.util.Locale;

/** Refuses a problem that is too large before anything is allocated for it. */
public final class Memory {
    private static final double MOST_ENTRIES = Integer.MAX_VALUE - 16;

    private Memory() {}

    /** Throws unless {@code copies} dense matrices of this shape fit the Java heap, each in one array. */
    public static void requireMatrices(String what, double rows, double columns, int copies) {
        requireHeap(what, rows * columns * Double.BYTES * copies);
        if (rows * columns > MOST_ENTRIES) {
            throw new InvalidProblemException(what + " needs a dense matrix of " + size(rows * columns * Double.BYTES)
                    + ", but one matrix can hold at most " + size(MOST_ENTRIES * Double.BYTES));
        }
    }

    /** Throws unless this many bytes fit the Java heap. */
    public static void requireHeap(String what, double bytes) {
        require(what, bytes, (double) Runtime.getRuntime().maxMemory(), "the Java heap (-Xmx)");
    }

    /** Returns the error for bytes that would fit an empty heap, but not beside what the program holds. */
    public static InvalidProblemException heapTaken(String what, double bytes) {
        return new InvalidProblemException(what + " needs " + size(bytes) + " of memory, but the Java heap (-Xmx) of "
                + size((double) Runtime.getRuntime().maxMemory()) + " has too little free");
    }

    /** Throws unless this many bytes fit the named place. */
    public static void require(String what, double bytes, double available, String place) {
        if (bytes > available) {
            throw new InvalidProblemException(
                    what + " needs " + size(bytes) + " of memory, but " + place + " holds " + size(available));
        }
    }

    private static String size(double bytes) {
        return bytes < 1e9
                ? String.format(Locale.ROOT, "%.1f MB", bytes / 1e6)
                : String.format(Locale.ROOT, "%.1f GB", bytes / 1e9);
    }
}
