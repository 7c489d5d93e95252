package dev.squall.mpc;

import static java.util.Objects.requireNonNull;

import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import dev.squall.qp.Solution;
import dev.squall.solver.Solver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The inputs that the hard limits of stage 0 allow whatever the state. Where the limits leave none, rates give way
 * first, then rows, and the input bounds never.
 */
final class InputSet {
    private static final Settings PROJECTION =
            Settings.defaults().withDevice("cpu").withThreads(1).withTolerance(1e-9);

    private final Box bounds;
    private final Box rates;
    private final Box reach;
    private final List<Limit> rows = new ArrayList<>();

    InputSet(Description description) {
        bounds = new Box(description.inputs);
        rates = new Box(description.inputs);
        reach = new Box(description.inputs);
        Scenario.futures(description).stream()
                .flatMap(future -> future.limits.values().stream().map(schedule -> future.limitAt(schedule, 0)))
                .filter(limit -> limit != null && !limit.penalty.soft())
                .distinct()
                .forEach(this::add);
    }

    /** Lists the lower bounds, the upper ones, and then those of the rates. */
    DoubleStream boundsAndRates() {
        return Stream.of(bounds.lower, bounds.upper, rates.lower, rates.upper).flatMapToDouble(DoubleStream::of);
    }

    /** Moves an input to the nearest that the bounds and rates allow. Allocates nothing. */
    void clip(double[] input, double[] before) {
        for (int i = 0; i < input.length; i++) {
            reach.lower[i] = bounds.clip(i, before[i] + rates.lower[i]);
            reach.upper[i] = bounds.clip(i, before[i] + rates.upper[i]);
            input[i] = reach.clip(i, input[i]);
        }
    }

    /** Turns a failed step's input without limits into the one to apply, given any plan that is {@code age} steps old. */
    void rescue(@Nullable Path plan, int age, double[] input, double[] before) {
        if (plan != null && age < plan.inputs.length) {
            System.arraycopy(plan.inputs[age], 0, input, 0, input.length);
        }
        if (!Products.finite(input)) {
            System.arraycopy(before, 0, input, 0, input.length);
        }
        project(input, before);
    }

    /** Moves an input to the nearest that the bounds, rates and rows allow. */
    void project(double[] input, double[] before) {
        double[] wanted = input.clone();
        clip(input, before);
        if (!meetsRows(input) && !projectWithin(reach, wanted, input)) {
            projectWithin(bounds, input.clone(), input);
        }
    }

    private void add(Limit limit) {
        switch (limit.signal.kind()) {
            case INPUT -> bounds.narrow(limit);
            case RATE -> rates.narrow(limit);
            case STATE, ROWS -> {
                if (limit.signal.c() == null || limit.signal.c().largest() == 0) {
                    rows.add(limit);
                }
            }
        }
    }

    private boolean meetsRows(double[] input) {
        for (Limit limit : rows) {
            double[] values = new double[limit.lower.length];
            requireNonNull(limit.signal.d()).times(1, input, values, 0);
            for (int i = 0; i < values.length; i++) {
                if (values[i] < limit.lower[i] || values[i] > limit.upper[i]) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Writes the point of the box and the rows that is nearest to the wanted one, and tells whether there is one. */
    private boolean projectWithin(Box box, double[] wanted, double[] nearest) {
        double[] lower = rows.stream()
                .flatMapToDouble(limit -> DoubleStream.of(limit.lower))
                .toArray();
        double[] upper = rows.stream()
                .flatMapToDouble(limit -> DoubleStream.of(limit.upper))
                .toArray();
        Block d = new Block(lower.length, wanted.length);
        int top = 0;
        for (Limit limit : rows) {
            d.place(requireNonNull(limit.signal.d()), top, 0);
            top += limit.lower.length;
        }
        Qp qp = Qp.of(
                        Block.identity(wanted.length).toEjml(),
                        DoubleStream.of(wanted).map(u -> -u).toArray())
                .withRows(d.toEjml(), lower, upper)
                .withBounds(box.lower, box.upper);
        try (Solver solver = Solver.create(qp, PROJECTION)) {
            Solution solution = solver.solve();
            if (!Planner.succeeded(solution.status())) {
                return false;
            }
            double[] point = solution.x();
            Arrays.setAll(nearest, i -> box.clip(i, point[i]));
            return true;
        }
    }

    private static final class Box {
        final double[] lower;
        final double[] upper;

        Box(int size) {
            lower = new double[size];
            upper = new double[size];
            Arrays.fill(lower, Double.NEGATIVE_INFINITY);
            Arrays.fill(upper, Double.POSITIVE_INFINITY);
        }

        /** Keeps what also meets a limit or, where nothing does, what comes closest. */
        void narrow(Limit limit) {
            for (int i = 0; i < lower.length; i++) {
                double least = clip(i, limit.lower[i]);
                upper[i] = clip(i, limit.upper[i]);
                lower[i] = least;
            }
        }

        double clip(int i, double value) {
            return Math.clamp(value, lower[i], upper[i]);
        }
    }
}
