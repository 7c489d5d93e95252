package dev.squall.solver;

import dev.squall.admm.Admm;
import dev.squall.engine.CertificateSearch;
import dev.squall.engine.Machine;
import dev.squall.engine.NewtonStep;
import dev.squall.engine.PivotStep;
import dev.squall.engine.Point;
import dev.squall.engine.Run;
import dev.squall.ipm.InteriorPoint;
import dev.squall.ipm.Pivoting;
import dev.squall.ipm.Polish;
import dev.squall.qp.Method;
import dev.squall.qp.Status;
import org.jspecify.annotations.Nullable;

/** Runs the methods of one solve in turn, on a machine of any structure, and leaves the point to return readable. */
final class Strategy {
    private final Point point;
    private final CertificateSearch certificates;
    private final Admm admm;

    private final NewtonStep step;
    private final InteriorPoint interiorPoint;
    private final Polish polish;
    private final Pivoting pivoting;
    private final double[] zeros;
    private final Runnable tellAdmm;

    private @Nullable PreparedSearch search;

    Strategy(Machine machine, Point point, CertificateSearch.Owner owner) {
        certificates = new CertificateSearch(machine, owner);
        this.point = point;
        admm = new Admm(machine, point, certificates);
        step = new NewtonStep(machine, point);
        interiorPoint = new InteriorPoint(step, point, certificates);
        polish = new Polish(step, point);
        pivoting = new Pivoting(new PivotStep(machine, point), point);
        tellAdmm = admm::pointChanged;
        zeros = new double[machine.rows()];
    }

    static boolean startsWithAdmm(Method method, int patience) {
        return method == Method.AUTO ? patience > 0 : method == Method.ADMM;
    }

    Admm admm() {
        return admm;
    }

    /** Notes new matrices, whose equilibrated cost has this size. */
    void matricesChanged(double costSize, CertificateSearch.Owner owner) {
        certificates.reportTo(owner);
        admm.matricesChanged(costSize);
        step.matricesChanged(costSize);
        search = null;
    }

    /** Has method {@code AUTO} start with a search, until the matrices change. */
    void startWith(PreparedSearch search) {
        this.search = search;
    }

    /** Notes that a row has changed between free, inequality and equality. */
    void rowKindsChanged() {
        admm.rowKindsChanged();
        if (search != null) {
            search.rowKindsChanged();
        }
    }

    /** Makes the next solve start from the machine's point. */
    void pointChanged() {
        admm.pointChanged();
        if (search != null) {
            search.pointChanged();
        }
    }

    /** Makes the next solve cold. */
    void reset() {
        admm.reset();
        if (search != null) {
            search.reset();
        }
    }

    /**
     * Solves from zero or from the machine's point. Method {@code AUTO} searches if it has been prepared to, then runs ADMM
     * until it expects to exceed its patience, then pivots, and then runs the interior-point method.
     */
    Status solve(Run run, Method method, int patience, boolean polishing) {
        boolean auto = method == Method.AUTO;
        Status status = search == null ? null : search.solve(run, tellAdmm);
        if (search != null && status != Status.SOLVED) {
            search.pointChanged();
        }
        if (status == null && startsWithAdmm(method, patience)) {
            status = admm.solve(run, auto ? patience : Admm.ENDLESS);
        }
        if (status == Status.SOLVED && !polishing) {
            return status;
        }
        if (status == null && auto) {
            status = pivoting.solve(run);
            if (status == Status.SOLVED && !polishing) {
                admm.pointChanged();
                return status;
            }
        }
        if (status == null || (status == Status.NUMERICAL_FAILURE && auto)) {
            status = interiorPoint.solve(run);
        }
        status = finish(run, status, polishing);
        admm.pointChanged();
        return status;
    }

    private Status finish(Run run, Status reason, boolean polishing) {
        if (!point.hasBest()) {
            point.moveTo(zeros, zeros);
        } else {
            point.returnToBest();
        }
        if (reason == Status.INFEASIBLE || reason == Status.UNBOUNDED) {
            return reason;
        }
        boolean wanted = reason == Status.NUMERICAL_FAILURE || (reason == Status.SOLVED && polishing);
        if (wanted && !run.outOfTime()) {
            polish.run();
        }
        return run.verdict(point, reason == Status.SOLVED ? Status.NUMERICAL_FAILURE : reason);
    }
}
