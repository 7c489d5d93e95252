package dev.squall.bench.arrow;

import static java.util.Objects.requireNonNull;

import dev.squall.bench.harness.Judge;
import dev.squall.bench.harness.Session;
import dev.squall.bench.harness.Step;
import dev.squall.bench.harness.Stopwatch;
import dev.squall.solver.ArrowMatrix;
import dev.squall.solver.ArrowSettings;
import dev.squall.solver.ArrowSolver;
import org.jspecify.annotations.Nullable;

/** Squall's block-arrow solver, working on data that stays on the device. */
final class SquallArrow implements Session {
    private final ArrowMatrix matrix;
    private final double[] rightHandSides;
    private final ArrowSettings settings;
    private @Nullable ArrowSolver solver;

    SquallArrow(ArrowTask task, ArrowSettings settings) {
        matrix = task.system.toMatrix();
        rightHandSides = task.rightHandSides;
        this.settings = settings.withRightHandSides(task.vectors);
    }

    @Override
    public double[] time(Step step, int calls, Judge judge) {
        return switch (step) {
            case SETUP -> Stopwatch.time(calls, this::close, this::setUp, () -> {});
            case FACTOR -> Stopwatch.time(calls, requireNonNull(solver)::factor);
            case SOLVE -> Stopwatch.time(calls, requireNonNull(solver)::solve);
            case READ -> read(requireNonNull(solver), calls, judge);
            default -> throw new UnsupportedOperationException(step.name());
        };
    }

    @Override
    public String device() {
        return requireNonNull(solver).device().id();
    }

    @Override
    public void close() {
        if (solver != null) {
            solver.close();
            solver = null;
        }
    }

    private void setUp() {
        solver = ArrowSolver.create(matrix.shape(), settings);
        solver.load(matrix);
        solver.loadRightHandSides(rightHandSides);
    }

    private double[] read(ArrowSolver solved, int calls, Judge judge) {
        double[] solutions = new double[rightHandSides.length];
        return Stopwatch.time(calls, () -> {}, () -> solved.readSolutions(solutions), () -> judge.check(solutions));
    }
}
