package dev.squall.solver;

import dev.squall.engine.AdmmBlock;
import dev.squall.engine.DenseEngine;
import dev.squall.engine.DenseMachine;
import dev.squall.engine.DenseShape;
import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import dev.squall.engine.Equilibration;
import dev.squall.engine.Point;
import dev.squall.engine.Run;
import dev.squall.qp.Mode;
import dev.squall.qp.Settings;
import dev.squall.qp.Solution;
import dev.squall.qp.Status;
import dev.squall.qp.StoppingRule;

/** Dense problems of one shape on one machine, from loading to the answer in the caller's rows. */
final class DenseSession implements AutoCloseable {
    private final DenseShape shape;
    private final Settings settings;
    private final DenseMachine machine;
    private final Equilibration equilibration;
    private final Point point;
    private final Strategy strategy;
    private final int patience;
    private final double[] values;
    private final double[] multipliers;

    private FoldedProblem problem;
    private boolean convex;
    private boolean judged;

    /** Opens a machine for the problem's shape and loads it. */
    DenseSession(FoldedProblem first, Device device, Settings settings) {
        this.settings = settings;
        problem = first;
        shape = shapeOf(first, settings.mode());
        machine = Devices.engine(DenseEngine.class, device).open(device, shape, settings.threads());
        equilibration = new Equilibration(machine);
        point = new Point(machine);
        strategy = new Strategy(machine, point, first);
        patience = patience(shape, machine.mode());
        values = new double[shape.rows()];
        multipliers = new double[shape.rows()];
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

    Mode mode() {
        return machine.mode();
    }

    /** Tells whether a problem can run on this machine. */
    boolean fits(FoldedProblem next) {
        return next.folding().denseRows().length == shape.denseRows()
                && (!next.bounded() || shape.firstRow(machine.mode()) == 0);
    }

    /** Takes a problem that {@link #fits}, with new matrices. Its point must be set before the next solve. */
    void load(FoldedProblem next) {
        problem = next;
        ProblemData data = next.data();
        machine.load(data.p(), data.a(), next.folding().denseRows());
        next.stageStructure(machine);
        next.stageVectors(machine);
        equilibration.run(leastCostScale());
        convex = Convexity.holds(data.p(), equilibration);
        strategy.matricesChanged(equilibration.costSize(), next);
    }

    /** Takes the problem's refolded vectors. */
    void vectorsChanged(boolean rowKindsToo) {
        problem.stageVectors(machine);
        if (rowKindsToo) {
            strategy.admm().rowKindsChanged();
        }
    }

    /** Compiles every program, probes the penalty and fills the bank. Drops the iterate. */
    void prepare() {
        machine.compile();
        load(problem);
        if (convex) {
            point.begin(problem.data().constant(), leastCostScale());
            strategy.admm().prepare(settings.tolerance(), problem.bounded() && shape.denseRows() > 0);
        }
    }

    void reset() {
        strategy.admm().reset();
    }

    /** Solves from the answer if that has been edited, else from the machine's own iterate, and overwrites the answer. */
    Status solve(Run run, Answer answer, boolean polishing) {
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
            strategy.admm().pointChanged();
        }
        Status status = strategy.solve(run, settings.method(), patience, polishing);
        point.read(values, multipliers);
        System.arraycopy(values, 0, answer.x, 0, answer.x.length);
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

    private static DenseShape shapeOf(FoldedProblem problem, Mode mode) {
        return new DenseShape(problem.data().q.length, problem.folding().denseRows().length, problem.bounded(), mode);
    }

    /** Returns how many ADMM iterations cost about as much as an interior-point solve, in matrix entries read. */
    private static int patience(DenseShape shape, Mode mode) {
        double n = shape.variables();
        double products = n * (n + 2.0 * shape.denseRows());
        double newtonStep = 0.15 * n * n * (n / 6 + shape.denseRows() / 2.0) + 8 * products + 1500.0 * shape.rows();
        double iteration = shape.entries(mode) + 2 * products / AdmmBlock.LENGTH + 30.0 * shape.rows();
        return (int) Math.clamp(10 * newtonStep / iteration, 8 * AdmmBlock.LENGTH, 2000);
    }
}
