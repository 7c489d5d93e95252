package dev.squall.solver;

import static dev.squall.solver.Semidefinite.dot;

import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Qp;
import dev.squall.qp.Solution;
import dev.squall.qp.Status;
import dev.squall.qp.Validation;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

/**
 * How a problem's solution moves with its data. It holds one dense factorisation on the host, which serves any number of
 * losses. Immutable.
 */
public final class Derivative {
    /** How often the active rows are guessed again from the point that the last guess leads to. */
    private static final int MOST_GUESSES = 8;

    private final Geometry geometry;
    private final Contact contact;
    private final ActiveSystem system;
    private final double[] x;
    private final double[] multipliers;
    private final Set<Degeneracy> degeneracies;

    private Derivative(
            Geometry geometry, Contact contact, ActiveSystem system, double[] x, double[] multipliers, boolean kinked) {
        this.geometry = geometry;
        this.contact = contact;
        this.system = system;
        this.x = x;
        this.multipliers = multipliers;
        Set<Degeneracy> found = EnumSet.noneOf(Degeneracy.class);
        if (kinked) {
            found.add(Degeneracy.KINK);
        }
        if (system.hasDependentRows()) {
            found.add(Degeneracy.DEPENDENT_ROWS);
        }
        if (system.isFlat()) {
            found.add(Degeneracy.FLAT);
        }
        degeneracies = Collections.unmodifiableSet(found);
    }

    /**
     * Differentiates a problem at its solution.
     *
     * @throws InvalidProblemException if the solution is neither solved nor inaccurate, or has another shape
     */
    public static Derivative at(Qp qp, Solution solution) {
        if (!exists(solution.status())) {
            throw new InvalidProblemException(
                    "only a solution has a derivative, but the status is " + solution.status());
        }
        return at(qp, solution.x(), solution.y(), solution.z());
    }

    /** Like {@link #at(Qp, Solution)}, given x and the multipliers of the rows and the bounds. */
    public static Derivative at(Qp qp, double[] x, double[] y, double[] z) {
        Validation.requireFinite("x", x, qp.variables());
        Validation.requireFinite("y", y, qp.rows());
        Validation.requireFinite("z", z, qp.variables());
        return at(qp, new Geometry(qp), x.clone(), Contact.joined(z, y));
    }

    static boolean exists(Status status) {
        return status == Status.SOLVED || status == Status.INACCURATE;
    }

    /** Refines the point until its active rows confirm themselves, so that the solver's tolerance drops out. */
    static Derivative at(Qp qp, Geometry geometry, double[] x, double[] multipliers) {
        Contact given = new Contact(qp, geometry, x, multipliers);
        ActiveSystem first = new ActiveSystem(geometry, given.held(), given.springs);
        Contact contact = given;
        ActiveSystem system = first;
        for (int guess = 0; guess < MOST_GUESSES && !system.isFlat() && !system.hasDependentRows(); guess++) {
            double[] exactMultipliers = new double[multipliers.length];
            double[] exact = solve(qp, geometry, contact, system, exactMultipliers);
            Contact next = new Contact(qp, geometry, exact, exactMultipliers);
            if (next.agreesWith(contact)) {
                return new Derivative(geometry, next, system, exact, exactMultipliers, next.isKinked());
            }
            contact = next;
            system = new ActiveSystem(geometry, contact.held(), contact.springs);
        }
        boolean regular = !first.isFlat() && !first.hasDependentRows();
        return new Derivative(geometry, given, first, x, multipliers, regular || given.isKinked());
    }

    /** Returns why there may be no derivative. There is one if there is no reason. */
    public Set<Degeneracy> degeneracies() {
        return degeneracies;
    }

    /** Returns the gradient, with respect to the problem, of a loss whose gradient with respect to x is given. */
    public Gradient gradient(double[] ofX) {
        Validation.requireFinite("the loss's gradient", ofX, x.length);
        double[] ofBounds = new double[multipliers.length];
        double[] adjoint = system.solve(ofX, new double[ofBounds.length], ofBounds);
        for (int i = x.length; i < ofBounds.length; i++) {
            ofBounds[i] += contact.springs[i] * dot(geometry.g[i], adjoint, x.length);
        }
        return new Gradient(x, multipliers, adjoint, ofBounds, contact.upper, degeneracies);
    }

    /** Returns the point at which the rows meet their bounds in the given way, and writes its multipliers. */
    private static double[] solve(
            Qp qp, Geometry geometry, Contact contact, ActiveSystem system, double[] multipliers) {
        int n = qp.variables();
        double[] force = new double[n];
        ActiveSystem.add(-1, qp.q(), force);
        for (int i = n; i < multipliers.length; i++) {
            ActiveSystem.add(contact.springs[i] * contact.bounds[i] - contact.pulls[i], geometry.g[i], force);
        }
        double[] x = system.solve(force, contact.bounds, multipliers);
        for (int i = n; i < multipliers.length; i++) {
            multipliers[i] += contact.pulls[i] + contact.springs[i] * (dot(geometry.g[i], x, n) - contact.bounds[i]);
        }
        return x;
    }
}
