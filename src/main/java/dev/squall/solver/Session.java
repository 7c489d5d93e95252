package dev.squall.solver;

import dev.squall.engine.Equilibration;
import dev.squall.engine.Machine;
import dev.squall.engine.Point;
import dev.squall.engine.Run;
import dev.squall.engine.Stopwatch;
import dev.squall.qp.Execution;
import dev.squall.qp.Settings;
import dev.squall.qp.Solution;
import dev.squall.qp.Status;
import dev.squall.qp.StoppingRule;
import dev.squall.solver.Tuner.Searched;
import java.time.Duration;
import java.util.Optional;

/** Problems of one shape on one machine, from loading to the answer in the caller's rows. */
final class Session implements AutoCloseable {
    /** The length of a timing test, which lets the JIT compile what it times. */
    private static final Duration TIMING = Duration.ofSeconds(1);

    private final Structure structure;
    private final Settings settings;
    private final Machine machine;
    private final Equilibration equilibration;
    private final Point point;
    private final Strategy strategy;
    private final double[] values;
    private final double[] multipliers;

    private FoldedProblem problem;
    private boolean convex;
    private boolean judged;

    /** Loads a problem into a machine of its shape, which the session then owns. */
    Session(FoldedProblem first, Structure structure, Settings settings) {
        this.settings = settings;
        problem = first;
        this.structure = structure;
        machine = structure.machine();
        equilibration = new Equilibration(machine);
        point = new Point(machine);
        strategy = new Strategy(machine, point, first);
        values = new double[machine.rows()];
        multipliers = new double[machine.rows()];
        try {
            load(first);
        } catch (RuntimeException | Error e) {
            machine.close();
            throw e;
        }
    }

    FoldedProblem problem() {
        return problem;
    }

    Execution execution() {
        return structure.execution();
    }

    /** Tells whether a problem can run on this machine. */
    boolean fits(FoldedProblem next) {
        return next.folding().denseRows().length == machine.rows() - machine.variables()
                && (!next.bounded() || structure.takesBounds());
    }

    /** Takes a problem that {@link #fits}, with new matrices. Its point must be set before the next solve. */
    void load(FoldedProblem next) {
        problem = next;
        ProblemData data = next.data();
        structure.load(data.p(), data.a(), next.folding().denseRows());
        next.stageStructure(machine);
        next.stageVectors(machine);
        equilibration.run(leastCostScale());
        convex = structure.convex(data.p(), equilibration);
        strategy.matricesChanged(equilibration.costSize(), next);
    }

    /** Takes the problem's refolded vectors. */
    void vectorsChanged(boolean rowKindsToo) {
        problem.stageVectors(machine);
        if (rowKindsToo) {
            strategy.rowKindsChanged();
        }
    }

    /**
     * Compiles every program, probes the penalty, fills the bank and tries a search, which it returns if it wins. Spoils the
     * iterate.
     */
    Optional<Searched> prepare() {
        machine.compile();
        load(problem);
        if (!convex || !Strategy.startsWithAdmm(settings.method(), structure.patience()) || !structure.probes()) {
            return Optional.empty();
        }
        point.begin(problem.data().constant(), leastCostScale());
        boolean boundsAndRows = problem.bounded() && machine.rows() > machine.variables();
        double iterations = strategy.admm().prepare(settings.tolerance(), boundsAndRows);
        Optional<PreparedSearch> found = structure.searchFasterThan(iterations, problem, point, settings);
        found.ifPresent(strategy::startWith);
        return found.map(search ->
                new Searched(search.cost(), iterations, () -> Stopwatch.leastNanos(search::solvesFromCold, TIMING)));
    }

    /** Returns the least time of a block of ADMM. Drops the iterate. */
    double blockNanos() {
        point.begin(problem.data().constant(), leastCostScale());
        return Stopwatch.leastNanos(strategy.admm()::rehearse, TIMING);
    }

    boolean convex() {
        return convex;
    }

    void reset() {
        strategy.reset();
    }

    /** Solves from the answer if that has been edited, else from the machine's own iterate, and overwrites the answer. */
    Status solve(Run run, Answer answer, boolean polishing, boolean skipsAdmm) {
        judged = convex && !problem.contradictsItself();
        if (!judged) {
            answer.clear();
            return convex ? Status.INFEASIBLE : Status.NONCONVEX;
        }
        point.begin(problem.data().constant(), leastCostScale());
        if (answer.edited) {
            System.arraycopy(answer.x, 0, values, 0, answer.x.length);
            problem.foldMultipliers(answer.y, answer.z, multipliers);
            point.moveTo(values, multipliers);
            strategy.pointChanged();
        }
        Status status = strategy.solve(run, settings.method(), skipsAdmm ? 0 : structure.patience(), polishing);
        point.read(values, multipliers);
        answer.takeVariables(values);
        problem.unfoldMultipliers(multipliers, answer.y, answer.z);
        answer.edited = false;
        return status;
    }

    /** Describes the last solve. A problem that was refused without iterating has no figures. */
    Solution.Summary summary(Run run, Status status) {
        double objective = switch (status) {
            case INFEASIBLE -> Double.POSITIVE_INFINITY;
            case UNBOUNDED -> Double.NEGATIVE_INFINITY;
            case NONCONVEX -> Double.NaN;
            default -> point.objective();
        };
        return new Solution.Summary(
                status,
                run.method(),
                run.iterations(),
                objective,
                judged ? problem.violation(values) : Double.NaN,
                judged ? point.dualResidual() : Double.NaN,
                judged ? point.gap() : Double.NaN);
    }

    @Override
    public void close() {
        machine.close();
    }

    private double leastCostScale() {
        return StoppingRule.leastCostScale(problem.data().p(), problem.data().q);
    }
}
