package dev.squall.ipm;

import dev.squall.engine.CertificateSearch;
import dev.squall.engine.NewtonStep;
import dev.squall.engine.Point;
import dev.squall.engine.Run;
import dev.squall.qp.Method;
import dev.squall.qp.Status;

/** The proximal interior-point loop, with Mehrotra's predictor and corrector, for every structure and device. */
public final class InteriorPoint {
    private static final double TO_BOUNDARY = 0.99;
    private static final int MOST_ITERATIONS = 250;

    private final NewtonStep step;
    private final Point point;
    private final CertificateSearch certificates;
    private final Regularisation regularisation = new Regularisation();

    public InteriorPoint(NewtonStep step, Point point, CertificateSearch certificates) {
        this.step = step;
        this.point = point;
        this.certificates = certificates;
    }

    /** Iterates from a fresh interior point to a status. */
    public Status solve(Run run) {
        regularisation.begin();
        certificates.begin();
        step.begin();
        if (!regularisation.factor(step)) {
            return Status.NUMERICAL_FAILURE;
        }
        step.aim();
        Refinement.solve(step, 1e-6);
        step.centre();
        Status status = run.judge(Method.IPM, 1, point);
        for (int iteration = 0; status == null; iteration++) {
            double before = point.error();
            if (iteration == MOST_ITERATIONS || !iterate(run.tolerance())) {
                return Status.NUMERICAL_FAILURE;
            }
            status = run.judge(Method.IPM, 1, point);
            if (status == null && point.error() > 0.5 * before) {
                status = certificates.inLastStep();
                status = status == null ? certificates.inPoint() : status;
            }
        }
        return status;
    }

    private boolean iterate(double tolerance) {
        if (!regularisation.factor(step)) {
            return false;
        }
        double goal = 1e-3 * Math.max(tolerance, Math.min(point.stationarity(), point.error()));
        step.aim();
        Refinement.solve(step, goal);
        if (!step.hasSides()) {
            advance(1, 1, 0.1, tolerance);
            return true;
        }
        double product = step.meanProduct(0, 0);
        double centring = Math.min(1, step.meanProduct(length(step.primalRoom()), length(step.dualRoom())) / product);
        step.aimAgain(product * centring * centring * centring);
        Refinement.solve(step, goal);
        double primal = length(step.primalRoom());
        double dual = length(step.dualRoom());

        advance(primal, dual, Math.min(1, step.meanProduct(primal, dual) / product), tolerance);
        return true;
    }

    private void advance(double primal, double dual, double shrink, double tolerance) {
        double feasibility = point.feasibility();
        double stationarity = point.dualResidual();
        step.advance(primal, dual);
        regularisation.shrink(
                shrink,
                point.feasibility() > tolerance && heldBack(feasibility, point.feasibility(), primal),
                point.stationarity() > tolerance
                        && heldBack(stationarity, point.dualResidual(), Math.min(primal, dual)));
    }

    /** Tells whether a long step has removed far less of a residual than it would have without regularisation. */
    private static boolean heldBack(double before, double after, double length) {
        return length > 0.5 && after > (1 - 0.5 * length) * before;
    }

    private static double length(double room) {
        return TO_BOUNDARY * Math.min(1, room);
    }
}
