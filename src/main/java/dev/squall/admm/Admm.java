package dev.squall.admm;

import dev.squall.engine.AdmmBlock;
import dev.squall.engine.CertificateSearch;
import dev.squall.engine.DenseShape;
import dev.squall.engine.Machine;
import dev.squall.engine.Point;
import dev.squall.engine.Run;
import dev.squall.qp.Method;
import dev.squall.qp.Status;
import org.jspecify.annotations.Nullable;

/** ADMM's outer loop, for every structure and device. Its iterate and penalty carry over from one solve to the next. */
public final class Admm {
    /** The patience of a solve that has no other method to hand over to. */
    public static final int ENDLESS = Integer.MAX_VALUE;

    private static final int IDLE_BEFORE_SEARCH = 2 * AdmmBlock.LENGTH;
    private static final int IDLE_BEFORE_GIVING_UP = 1000;

    /**
     * The share of the tolerance below which a row counts as settled. The tests lag the rows' movement by a factor of up to
     * 40, and cost as much as a dozen iterations, so a block runs on until they are likely to pass.
     */
    private static final double SETTLED = 0.025;

    private final Point point;
    private final AdmmBlock block;
    private final CertificateSearch certificates;
    private final OperatorBank bank;
    private final Course course = new Course();
    private final Forecast forecast;

    public Admm(Machine machine, Point point, CertificateSearch certificates) {
        this.point = point;
        this.certificates = certificates;
        block = new AdmmBlock(machine, point);
        bank = new OperatorBank(block);
        forecast = new Forecast(block.length(), machine.blockGrain());
    }

    /** Notes new matrices, whose equilibrated cost has this size. Operators are inverted again as they are needed. */
    public void matricesChanged(double costSize) {
        bank.rescale(costSize);
    }

    /** Notes that a row has changed between free, inequality and equality. */
    public void rowKindsChanged() {
        bank.invalidate();
    }

    /** Notes that something else has moved the machine's point. */
    public void pointChanged() {
        block.startFromPoint();
    }

    /** Drops the iterate and the adapted penalty. */
    public void reset() {
        block.startFromZero();
        course.penalty.reset();
        forecast.reset();
    }

    /**
     * Probes for the best penalty and inverts a bank of operators, a decade apart, around it. Drops the iterate.
     *
     * @return the iterations that a cold solve is expected to take
     */
    public double prepare(double tolerance, boolean boundsAndRows) {
        block.allowRounding(true);
        Probe probe = new Probe(block, point, bank, tolerance);
        int home = probe.run(boundsAndRows);
        bank.invalidate();
        for (int entry = 0; entry < DenseShape.SLOTS; entry++) {
            bank.select(home + (entry - DenseShape.SLOTS / 2) * OperatorBank.DECADE);
        }
        course.penalty.settleOn(home);
        forecast.learn(tolerance, probe.iterations(), length -> runFromZero(home, length));
        reset();
        return probe.iterations();
    }

    /** Runs a whole block from zero, for a timing test, if the operator can be inverted. */
    public void rehearse() {
        runFromZero(0, block.length());
    }

    /** Iterates to a status, or returns null as soon as it expects to need more than {@code patience} iterations. */
    public @Nullable Status solve(Run run, int patience) {
        course.begin(run.tolerance());
        certificates.begin();
        block.allowRounding(true);
        double settled = SETTLED * run.tolerance();
        int length = forecast.first();
        while (bank.select(course.penalty.level())) {
            int steps = block.run(Math.min(length, run.iterationsLeft()), settled);
            Status status = run.judge(Method.ADMM, steps, point);
            if (status == Status.SOLVED) {
                forecast.solved(run.iterations(), point.error());
            }
            if (status != null) {
                return status;
            }
            course.afterBlock(run.iterations(), steps, point.error(), point.imbalance());
            if (course.idle() > 0) {
                block.allowRounding(false);
            }
            status = course.idle() >= IDLE_BEFORE_SEARCH ? whileStalled(run) : null;
            if (status != null) {
                return status;
            }
            if (patience != ENDLESS && course.outlasts(patience)) {
                return null;
            }
            if (steps < length) {
                // The rows had settled but the tests disagree, so ask more of them.
                settled *= 0.5 * run.tolerance() / point.error();
            }
            length = forecast.next(run.iterations(), point.error());
        }
        return Status.NUMERICAL_FAILURE;
    }

    /** Returns the error after a block from zero, or NaN if the level's operator cannot be inverted. */
    private double runFromZero(int level, int length) {
        if (!bank.select(level)) {
            return Double.NaN;
        }
        block.allowRounding(true);
        block.startFromZero();
        block.run(length, 0);
        return point.error();
    }

    private @Nullable Status whileStalled(Run run) {
        boolean goodEnough = run.verdict(point, Status.NUMERICAL_FAILURE) == Status.INACCURATE;
        return goodEnough && course.idle() >= IDLE_BEFORE_GIVING_UP
                ? Status.NUMERICAL_FAILURE
                : certificates.inLastStep(run);
    }
}
