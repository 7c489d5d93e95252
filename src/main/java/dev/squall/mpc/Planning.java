package dev.squall.mpc;

import dev.squall.engine.Deadline;
import dev.squall.engine.Device;
import dev.squall.qp.Status;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Solves the problems of one shape from one state after another, in condensed form or as a tree. */
abstract class Planning implements AutoCloseable {
    /** Returns one that has been prepared for a control loop. */
    static Planning of(Description description, double @Nullable [] typicalState) {
        return TreePlanner.suits(description)
                ? TreePlanner.prepared(description, typicalState)
                : Planner.prepared(description, typicalState);
    }

    /** Returns one for a description that this one does not hold. */
    final Planning successor(Description next, double[] disturbance) {
        if (TreePlanner.suits(next)) {
            return TreePlanner.after(this, next, disturbance);
        }
        if (this instanceof Planner condensed) {
            return condensed.reshaped(next, disturbance);
        }
        Planner planner = Planner.prepared(next, null);
        planner.load(next, disturbance);
        return planner;
    }

    /** Tells whether a description can be loaded. */
    abstract boolean holds(Description next);

    abstract void load(Description next, double[] disturbance);

    /** Takes a new estimate of the disturbance, for the description that is loaded. Allocates nothing. */
    abstract void retarget(Description description, double[] disturbance);

    /** Solves from a state and writes the first input. That is the input without limits if the solve fails. */
    abstract Status solve(double[] start, Deadline deadline, double[] input);

    abstract int iterations();

    /** Returns the likeliest path of the last success. No load or new target may have come in between. */
    abstract Path traceKept();

    /** Like {@link #traceKept}, for the paths of all scenarios. The result may be used at any later time. */
    abstract Supplier<List<Path>> fanKept(Path likeliest);

    /** Returns the path at which the last failed solve stopped. */
    abstract Path attempted();

    /** Returns bounds that conflict, if the last solve found its problem infeasible and nothing was loaded since. */
    abstract List<Bound> conflict();

    /** Returns the last solve in condensed form, if it has one. It must have succeeded, with nothing loaded since. */
    Optional<Condensed> condensed() {
        return Optional.empty();
    }

    /** Differentiates the last solve, if it succeeded and nothing was loaded since. */
    InputGradient gradient(Description description, History history, double[] ofInput) {
        throw new UnsupportedOperationException(
                "a problem with scenarios, or one too long to condense, has no gradient");
    }

    abstract Terminal.Kind terminal();

    abstract Device device();

    abstract void reset();

    @Override
    public abstract void close();
}
