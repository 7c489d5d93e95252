package dev.squall.io;

import dev.squall.qp.InvalidProblemException;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Lists that have an entry for every step up to some last one, which holds from then on. */
final class Timeline {
    private Timeline() {}

    static <T> T at(List<T> path, long time) {
        return path.get((int) Math.min(time, path.size() - 1));
    }

    /** Returns the entries of some stages from a time on, or a single one if no other follows. */
    static <T> List<T> window(List<T> path, long time, int stages) {
        int length = time >= path.size() - 1 ? 1 : stages;
        return IntStream.range(0, length)
                .mapToObj(stage -> at(path, time + stage))
                .toList();
    }

    /** Joins two step by step. A fault names its step, if there are several. */
    static <A, B, T> List<T> zip(List<A> a, List<B> b, BiFunction<A, B, T> join) {
        int steps = Math.max(a.size(), b.size());
        return IntStream.range(0, steps)
                .mapToObj(step -> {
                    try {
                        return join.apply(at(a, step), at(b, step));
                    } catch (InvalidProblemException e) {
                        throw steps == 1 ? e : new InvalidProblemException("step " + step + ": " + e.getMessage());
                    }
                })
                .toList();
    }
}
