package dev.squall.engine;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * Shares the host's passes over long vectors among threads, since one core draws only a part of the memory's bandwidth.
 * Short vectors stay on the caller's thread. Nothing is allocated per pass.
 */
public final class Stripes implements AutoCloseable {
    /** Work on a range of indices, which may be done twice. */
    public interface Pass {
        void over(int from, int to);
    }

    private static final int STRIPE = 8192;
    private static final int LEAST_SHARED = 8 * STRIPE;
    private static final double[] NOTHING = {};

    private final Team team;
    private final IntConsumer stripe = this::runStripe;

    private Pass pass = (_, _) -> {};
    private int length;

    // The operands of the passes below.
    private double[] array = NOTHING;
    private double[] target = NOTHING;
    private MemorySegment segment = MemorySegment.NULL;
    private int start;

    private final Pass clearing = (from, to) -> Arrays.fill(array, from, to, 0);
    private final Pass copying = (from, to) -> System.arraycopy(array, from, target, from, to - from);
    private final Pass writing = (from, to) ->
            MemorySegment.copy(array, start + from, segment, JAVA_DOUBLE, (long) from * Double.BYTES, to - from);
    private final Pass reading =
            (from, to) -> MemorySegment.copy(segment, JAVA_DOUBLE, (long) from * Double.BYTES, array, from, to - from);

    public Stripes(int threads) {
        team = new Team(threads);
    }

    /** Runs a pass over the indices before {@code end}. It throws what it would have thrown on one thread. */
    public void run(int end, Pass next) {
        if (end < LEAST_SHARED || team.size() == 1) {
            next.over(0, end);
            return;
        }
        pass = next;
        length = end;
        try {
            team.run(Math.ceilDiv(end, STRIPE), stripe);
        } catch (IllegalStateException e) {
            next.over(0, end);
            throw e;
        }
    }

    public void clear(double[] values) {
        if (values.length < LEAST_SHARED) {
            Arrays.fill(values, 0);
            return;
        }
        array = values;
        run(values.length, clearing);
    }

    /** Copies the first entries of one array to another. */
    public void copy(double[] source, double[] destination, int count) {
        if (count < LEAST_SHARED) {
            System.arraycopy(source, 0, destination, 0, count);
            return;
        }
        array = source;
        target = destination;
        run(count, copying);
    }

    /** Copies entries of an array, from an index on, to the start of a segment. */
    public void copy(double[] source, int from, MemorySegment destination, int count) {
        array = source;
        start = from;
        segment = destination;
        run(count, writing);
    }

    /** Copies the first entries of a segment to an array. */
    public void copy(MemorySegment source, double[] destination, int count) {
        segment = source;
        array = destination;
        run(count, reading);
    }

    @Override
    public void close() {
        team.close();
    }

    private void runStripe(int index) {
        int from = index * STRIPE;
        pass.over(from, from + Math.min(STRIPE, length - from));
    }
}
