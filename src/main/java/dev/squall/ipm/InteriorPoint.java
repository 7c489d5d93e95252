package dev.squall.ipm;

import dev.squall.engine.CertificateSearch;
import dev.squall.engine.NewtonStep;
import dev.squall.engine.Point;
import dev.squall.engine.Run;
import dev.squall.qp.Method;
import dev.squall.qp.Status;
import org.jspecify.annotations.Nullable;

/** The proximal interior-point loop, with Mehrotra's predictor and corrector, for every structure and device. */
public final class InteriorPoint {
    private static final double TO_BOUNDARY = 0.995;

    /** How far below the current stationarity error a direction is refined. */
    private static final double GOAL = 1e-3;

    /** Keeps the products from collapsing while feasibility lags, which would freeze the wrong rows at their bounds. */
    private static final double CENTRING_WHILE_LAGGING = 0.5;

    /**
     * Feasibility lags only if regularisation accounts for this share of its error. The rest may be a soft row's excess,
     * which counts as an error until the products are small.
     */
    private static final double HELD_BACK_SHARE = 0.1;

    private static final double SHORT = 0.3;
    private static final double MOST_RISE = 100;
    private static final double SHRINK_WITHOUT_SIDES = 0.1;
    private static final double FALLING = 0.9;

    private final NewtonStep step;
    private final Point point;
    private final CertificateSearch certificates;
    private final Regularisation regularisation = new Regularisation();
    private final Headway headway = new Headway();

    private boolean feasibilityLags;

    /** Whether progress has stalled and the last step was short. */
    private boolean jammed;

    public InteriorPoint(NewtonStep step, Point point, CertificateSearch certificates) {
        this.step = step;
        this.point = point;
        this.certificates = certificates;
    }

    /** Iterates from a fresh interior point to a status. */
    public Status solve(Run run) {
        if (!start()) {
            return Status.NUMERICAL_FAILURE;
        }
        Status status = run.judge(Method.IPM, 1, point);
        while (status == null) {
            double before = point.error();
            double feasibility = point.feasibility();
            double residual = point.dualResidual();
            if (headway.ended(point, run.tolerance()) || !iterate(run.tolerance())) {
                return Status.NUMERICAL_FAILURE;
            }
            status = run.judge(Method.IPM, 1, point);
            if (status == null
                    && point.error() > 0.5 * before
                    && !residualsFall(feasibility, residual, run.tolerance())) {
                status = findCertificate(run);
            }
        }
        return status;
    }

    private boolean start() {
        regularisation.begin();
        headway.begin();
        certificates.begin();
        feasibilityLags = false;
        jammed = false;
        step.begin();
        if (!regularisation.factorAndAim(step)) {
            return false;
        }
        regularisation.startAt(step.centre());
        return true;
    }

    private boolean iterate(double tolerance) {
        if (!regularisation.factorAndAim(step)) {
            return false;
        }
        double goal = GOAL * Math.max(tolerance, point.stationarity());
        if (!step.hasSides()) {
            step.aimAgain(0, 0);
            Refinement.refine(step, goal);
            advance(1, 1, SHRINK_WITHOUT_SIDES, tolerance);
            return true;
        }
        double product = step.meanProduct(0, 0);
        step.aimAgain(target(product), secondOrder());
        Refinement.refine(step, goal);
        double primal = length(step.primalRoom());
        double dual = length(step.dualRoom());
        if (headway.stalled()) {
            // Unequal steps go further, but under a quadratic cost they disturb stationarity and can cycle.
            primal = Math.min(primal, dual);
            dual = primal;
            jammed = primal < SHORT;
        }
        advance(primal, dual, shrinkage(product), tolerance);
        return true;
    }

    /** Returns the product to aim at after the predictor. Where steps jam, it has fallen ahead of the residuals and rises. */
    private double target(double product) {
        double centring = Math.max(Math.pow(shrinkage(product), 3), feasibilityLags ? CENTRING_WHILE_LAGGING : 0);
        return jammed
                ? Math.max(centring * product, Math.min(MOST_RISE * product, step.productOfGap()))
                : centring * product;
    }

    /** The second-order term is that of a full step, and misleads where the predictor can go only a little of the way. */
    private double secondOrder() {
        return Math.min(1, 2 * length(Math.min(step.primalRoom(), step.dualRoom())));
    }

    /** Returns the share of the mean product that the longest safe step along the direction would leave. */
    private double shrinkage(double product) {
        return Math.min(1, step.meanProduct(length(step.primalRoom()), length(step.dualRoom())) / product);
    }

    private void advance(double primal, double dual, double shrinkage, double tolerance) {
        double feasibility = point.feasibility();
        double residual = point.dualResidual();
        step.advance(primal, dual);
        feasibilityLags = point.feasibility() > tolerance
                && lags(feasibility, point.feasibility(), primal)
                && step.heldBack() >= HELD_BACK_SHARE * point.feasibility();
        boolean stationarityLags =
                point.stationarity() > tolerance && lags(residual, point.dualResidual(), Math.min(primal, dual));
        regularisation.shrink(shrinkage, feasibilityLags, stationarityLags);
    }

    /** Tells whether both residuals are on their way to zero, which a certificate would forbid one of them. */
    private boolean residualsFall(double feasibility, double residual, double tolerance) {
        return point.feasibility() <= Math.max(tolerance, FALLING * feasibility)
                && (point.stationarity() <= tolerance || point.dualResidual() <= FALLING * residual);
    }

    private @Nullable Status findCertificate(Run run) {
        Status status = certificates.inLastStep(run);
        return status == null ? certificates.inPoint(run) : status;
    }

    /** Tells whether a long step has removed far less of a residual than it would have without regularisation. */
    private static boolean lags(double before, double after, double length) {
        return length > 0.5 && after > (1 - 0.5 * length) * before;
    }

    private static double length(double room) {
        return Math.min(1, TO_BOUNDARY * room);
    }
}
