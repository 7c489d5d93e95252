package dev.squall.qp;

import java.util.List;
import java.util.Locale;

/**
 * The choices that affect how fast ADMM runs on a dense problem, and not what an answer means. Those that are {@code AUTO}
 * or 0 are left to the engine.
 *
 * @param lanes the most threads of a GPU that share a row of the operator; the CPU has none
 * @param blockLength the most iterations between two stopping tests
 */
public record Execution(Mode mode, Precision precision, int lanes, int blockLength) {
    public static final Execution AUTO = new Execution(Mode.AUTO, Precision.AUTO, 0, 0);

    public static final List<Integer> LANES = List.of(64, 128, 256);

    public static final int LONGEST_BLOCK = 48;

    private static final int SHORTEST_BLOCK = 4;

    /** Refuses numbers that no kernel takes. */
    public Execution {
        if (lanes != 0 && !LANES.contains(lanes)) {
            throw new IllegalArgumentException("the lanes must be one of " + LANES + " or 0, but are " + lanes);
        }
        if (blockLength != 0 && (blockLength < SHORTEST_BLOCK || blockLength > LONGEST_BLOCK || blockLength % 2 != 0)) {
            throw new IllegalArgumentException("the block length must be 0, or even and from " + SHORTEST_BLOCK + " to "
                    + LONGEST_BLOCK + ", but is " + blockLength);
        }
    }

    /**
     * Reads what {@link #toString} writes, such as {@code constraint-space,single,128,24}. Choices that are left off the
     * end are automatic.
     */
    public static Execution parse(String text) {
        String[] parts =
                (text.strip() + ",").toUpperCase(Locale.ROOT).replace('-', '_').split("\\s*,\\s*", -1);
        String[] all = {"AUTO", "AUTO", "0", "0"};
        String wrong = "'" + text + "' is not MODE,PRECISION,LANES,BLOCK, as in constraint-space,single,128,24";
        if (parts.length > all.length + 1) {
            throw new IllegalArgumentException(wrong);
        }
        System.arraycopy(parts, 0, all, 0, parts.length - 1);
        Execution named;
        int lanes;
        int blockLength;
        try {
            named = AUTO.withMode(Mode.valueOf(all[0])).withPrecision(Precision.valueOf(all[1]));
            lanes = all[2].equals("AUTO") ? 0 : Integer.parseInt(all[2]);
            blockLength = all[3].equals("AUTO") ? 0 : Integer.parseInt(all[3]);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(wrong, e);
        }
        return named.withLanes(lanes).withBlockLength(blockLength);
    }

    public Execution withMode(Mode mode) {
        return new Execution(mode, precision, lanes, blockLength);
    }

    public Execution withPrecision(Precision precision) {
        return new Execution(mode, precision, lanes, blockLength);
    }

    public Execution withLanes(int lanes) {
        return new Execution(mode, precision, lanes, blockLength);
    }

    public Execution withBlockLength(int blockLength) {
        return new Execution(mode, precision, lanes, blockLength);
    }

    /** Takes the other's choices where these are automatic. */
    public Execution orElse(Execution other) {
        return new Execution(
                mode == Mode.AUTO ? other.mode : mode,
                precision == Precision.AUTO ? other.precision : precision,
                lanes == 0 ? other.lanes : lanes,
                blockLength == 0 ? other.blockLength : blockLength);
    }

    @Override
    public String toString() {
        return (mode + "," + precision + "," + lanes + "," + blockLength)
                .toLowerCase(Locale.ROOT)
                .replace('_', '-');
    }
}
