package dev.squall.engine;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/** Times rivals in turn, again and again, so that neither a cold JIT nor another user of the device decides the winner. */
public final class Rounds {
    private static final int MOST_ROUNDS = 25;

    /** A time that falls to less than this share of its best so far has not settled. */
    private static final double SETTLED = 0.97;

    /** Nor has one that is this many times its best: the round was disturbed, as the earlier ones may have been. */
    private static final double REPEATED = 1.1;

    /** While the best time is this many times the expected one, the machine is taken to be disturbed. */
    private static final double DISTURBED = 1.5;

    private Rounds() {}

    /** Returns each rival's least time, where nothing tells what to expect. */
    public static double[] leastTimes(int rivals, IntToDoubleFunction time) {
        return leastTimes(rivals, time, Double.POSITIVE_INFINITY);
    }

    /**
     * Returns each rival's least time.
     *
     * @param time measures the rival with this index
     * @param expected about what the fastest should take
     */
    public static double[] leastTimes(int rivals, IntToDoubleFunction time, double expected) {
        double[] least = new double[rivals];
        Arrays.fill(least, Double.POSITIVE_INFINITY);
        boolean settled = false;
        for (int round = 0; round < MOST_ROUNDS && !settled; round++) {
            settled = true;
            for (int rival = 0; rival < rivals; rival++) {
                double measured = time.applyAsDouble(rival);
                settled &= measured >= SETTLED * least[rival] && measured <= REPEATED * least[rival];
                least[rival] = Math.min(least[rival], measured);
            }
            settled &= Arrays.stream(least).anyMatch(best -> best <= DISTURBED * expected);
        }
        return least;
    }
}
