package dev.squall.bench.loop;

import dev.squall.bench.harness.Judge;
import dev.squall.bench.harness.Session;
import dev.squall.bench.harness.Step;
import java.util.ArrayList;
import java.util.List;

/** One solver in a closed loop. A call is a whole run, and its answer is the run's cost. */
abstract class Runner implements Session {
    /** The milliseconds of each step, for each run of the last batch. */
    private final List<double[]> runs = new ArrayList<>();

    /** Runs the loop, writes the milliseconds of its steps, and returns its cost, or NaN if a step was not solved. */
    abstract double run(double[] millis);

    abstract int steps();

    abstract double setupMs();

    @Override
    public final double[] time(Step step, int calls, Judge judge) {
        runs.clear();
        double[] lengths = new double[calls];
        for (int call = 0; call < calls; call++) {
            long start = System.nanoTime();
            runs.add(new double[steps()]);
            double cost = run(runs.getLast());
            lengths[call] = (System.nanoTime() - start) / 1e6;
            if (Double.isNaN(cost)) {
                judge.unsolved();
            } else {
                judge.check(new double[] {cost});
            }
        }
        return lengths;
    }

    /** Returns the milliseconds of the last batch's steps that count. */
    final double[] millis(Exact exact) {
        return runs.stream()
                .flatMapToDouble(run -> exact.counted().stream().mapToDouble(step -> run[step]))
                .toArray();
    }
}
