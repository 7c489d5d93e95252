package dev.squall.engine.tornado.arrow;

import dev.squall.engine.tornado.Routine;
import java.util.List;
import java.util.stream.IntStream;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** Adds the scenarios' shares to the root, in a fixed tree. A work-group takes one segment, as long as a tile is wide. */
final class SumKernel {
    /** The threads that share one entry's sum. */
    private static final int STRANDS = 16;

    private static final int GIVEN_AT = 0;
    private static final int SHARE_AT = 1;
    private static final int STRIDE = 2;
    private static final int SCENARIOS = 3;
    private static final int SUM_AT = 4;
    private static final int GROUP_LENGTH = 5;

    private SumKernel() {}

    /** Returns a work-group's part of the script: the root's own segment, the first share, and where the sum goes. */
    static IntStream group(int givenAt, int shareAt, int stride, int scenarios, int sumAt) {
        return IntStream.of(givenAt, shareAt, stride, scenarios, sumAt);
    }

    static IntArray script(List<IntStream> groups) {
        return IntArray.fromArray(groups.stream().flatMapToInt(group -> group).toArray());
    }

    /** Appends the launch that adds shares in {@code work} to segments of {@code given}, and leaves the sums in the former. */
    static void launch(Routine routine, IntArray script, DoubleArray given, DoubleArray work, int size) {
        routine.launch(
                script.getSize() / GROUP_LENGTH,
                STRANDS * size,
                id -> new TaskPackage(id, SumKernel::run, Routine.CONTEXT, script, given, work, size));
    }

    static void run(KernelContext context, IntArray script, DoubleArray given, DoubleArray work, int size) {
        double[] shared = context.allocateDoubleLocalArray(STRANDS * size);
        int thread = context.localIdx;
        int i = thread % size;
        int group = context.groupIdx * GROUP_LENGTH;
        int share = script.get(group + SHARE_AT) + i;
        int stride = script.get(group + STRIDE);
        int scenarios = script.get(group + SCENARIOS);
        int sumAt = script.get(group + SUM_AT) + i;
        double root = given.get(script.get(group + GIVEN_AT) + i);
        double sum = 0;
        for (int scenario = thread / size; scenario < scenarios; scenario += STRANDS) {
            sum += work.get(share + scenario * stride);
        }
        shared[thread] = sum;
        for (int half = STRANDS / 2; half > 0; half /= 2) {
            context.localBarrier();
            if (thread < half * size) {
                shared[thread] += shared[thread + half * size];
            }
        }
        if (thread < size) {
            work.set(sumAt, root + shared[thread]);
        }
    }
}
