package dev.squall.cli;

import dev.squall.engine.Device;
import dev.squall.io.ProblemFile;
import dev.squall.qp.Execution;
import dev.squall.qp.ProgressListener;
import dev.squall.qp.Settings;
import dev.squall.qp.Solution;
import dev.squall.qp.Status;
import dev.squall.solver.Solver;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The solution of one file, with where and how fast it was found.
 *
 * @param objective in the file's own sense
 * @param tuned how the solver chose to run, if it was prepared
 */
record Answer(
        Solution solution,
        double objective,
        Device device,
        @Nullable Execution tuned,
        double setupMillis,
        double solveMillis) {
    private static final double NANOS_PER_MILLI = 1e6;

    private record Times(double setup, double solve) {}

    /** Sets up and solves from cold this many times, and returns the last solution with the median times. */
    static Answer of(ProblemFile problem, Settings settings, int repeats, boolean tune, ProgressListener listener) {
        List<Times> times = new ArrayList<>();
        while (true) {
            long start = System.nanoTime();
            try (Solver solver = Solver.create(problem.qp(), settings)) {
                solver.onProgress(listener);
                if (tune) {
                    solver.prepare();
                }
                long ready = System.nanoTime();
                Solution solution = solver.solve();
                long end = System.nanoTime();
                times.add(new Times((ready - start) / NANOS_PER_MILLI, (end - ready) / NANOS_PER_MILLI));
                if (times.size() == repeats) {
                    double objective = problem.objective(solution.objective());
                    return new Answer(
                            solution,
                            objective,
                            solver.device(),
                            tune ? solver.execution() : null,
                            median(times, Times::setup),
                            median(times, Times::solve));
                }
            }
        }
    }

    Exit exit() {
        return Exit.of(solution.status() == Status.SOLVED);
    }

    static <T> double median(List<T> items, ToDoubleFunction<T> measure) {
        double[] sorted = items.stream().mapToDouble(measure).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
