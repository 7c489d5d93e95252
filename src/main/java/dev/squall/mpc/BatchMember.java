package dev.squall.mpc;

import dev.squall.qp.Status;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one controller of a batch carries from step to step. */
final class BatchMember {
    final History history;

    private @Nullable Step last;
    private int planAge;

    /** The last good plan, which is traced only if a later step fails or the problem changes. */
    private @Nullable Supplier<Path> plan;

    BatchMember(Description description) {
        history = new History(description);
    }

    void reset() {
        history.reset();
        last = null;
        plan = null;
    }

    Step last() {
        if (last == null) {
            throw new IllegalStateException("no step has been taken");
        }
        return last;
    }

    boolean hasSucceeded() {
        return last != null && Planner.succeeded(last.status());
    }

    /** Traces the last good plan. That must be done before the family's problem changes. */
    @Nullable
    Path keepPlan() {
        if (plan == null) {
            return null;
        }
        Path traced = plan.get();
        plan = () -> traced;
        return traced;
    }

    /** Ends a step whose solve stopped at these departures, and returns its input. */
    double[] conclude(Family family, InputSet allowed, Status outcome, int iterations, double[] departures) {
        double[] input = new double[family.layout.modelInputs];
        double[] start = history.start.clone();
        family.law.input(0, start, departures, input);
        Status status = Planner.succeeded(outcome) && !Products.finite(input) ? Status.NUMERICAL_FAILURE : outcome;
        double violation = 0;
        if (Planner.succeeded(status)) {
            plan = () -> family.follow(start, departures);
            planAge = 0;
            allowed.clip(input, history.lastInput());
        } else {
            violation = family.follow(start, departures).violation();
            family.law.input(0, start, new double[departures.length], input);
            planAge += planAge < Integer.MAX_VALUE ? 1 : 0;
            allowed.rescue(keepPlan(), planAge, input, history.lastInput());
        }
        last = new Step(
                status, input, iterations, plan == null ? OptionalInt.empty() : OptionalInt.of(planAge), violation);
        return input;
    }

    /** Takes a measured state and returns the start, or null if the state or the applied input is unusable. */
    double @Nullable [] observe(Description description, double[] state, double @Nullable [] applied) {
        if (!Arguments.isMeasured(state) || (applied != null && !Arguments.isMeasured(applied))) {
            Arrays.fill(history.start, Double.NaN);
            history.skip(description);
            return null;
        }
        if (applied != null) {
            history.correct(applied);
        }
        history.observe(description, state);
        return history.start;
    }
}
