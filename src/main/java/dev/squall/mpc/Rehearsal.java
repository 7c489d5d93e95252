package dev.squall.mpc;

import dev.squall.engine.Deadline;
import dev.squall.engine.VectorMath;
import dev.squall.mpc.ParametricQp.Outlook;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Status;
import dev.squall.solver.Solver;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Prepares for a control loop at a state like those it will have to iterate at: where limits are active but can be met. */
final class Rehearsal {
    /** The search for such a state goes out from the reference in doublings, this many each way from unit distance. */
    private static final int REACH = 20;

    private static final int MOST_RETREATS = 3;
    private static final int WARM_UP_STEPS = 200;
    private static final int WARM_UP_SOLVES = 10;
    private static final long WARM_UP_NANOS = 200_000_000;

    private final ParametricQp qp;
    private final int inputs;
    private final double[] reference;
    private final double[] direction;

    private int doublings;

    /** Finds the state, and moves the problem there. */
    Rehearsal(Description description, ParametricQp qp, int states, double @Nullable [] typicalState) {
        this.qp = qp;
        inputs = description.inputs;
        reference = Arrays.copyOf(description.stateReference.at(0), states);
        direction = new double[states];
        SplittableRandom random = new SplittableRandom(0);
        for (int i = 0; i < description.states; i++) {
            direction[i] = typicalState == null ? random.nextGaussian() : typicalState[i] - reference[i];
        }
        if (typicalState == null || qp.moveTo(state()) == Outlook.ZERO_IS_OPTIMAL) {
            passFirstLimit();
        }
        if (qp.moveTo(state()) == Outlook.OVERFLOW) {
            throw new InvalidProblemException("the prediction overflows within " + description.horizon
                    + " stages: no input steadies the model, or a reference is too large");
        }
    }

    /** Tunes a solver that holds the problem, nearer the reference if it is infeasible here. */
    void prepare(Solver solver) {
        for (int retreat = 0; retreat < MOST_RETREATS && solver.solve().status() == Status.INFEASIBLE; retreat++) {
            doublings--;
            qp.moveTo(state());
            solver.update(null, qp.lower, qp.upper, null, null);
        }
        solver.prepare();
    }

    /** Takes steps until the JIT has seen them, as interpreted vector code is a hundred times slower. */
    void warmUp(Planner planner) {
        double[] state = state();
        double[] input = new double[inputs];
        Deadline deadline = new Deadline();
        deadline.start(WARM_UP_NANOS);
        int step = 0;
        while (step < WARM_UP_STEPS
                && deadline.nanosLeft() > 0
                && Planner.succeeded(planner.solve(state, deadline, input))) {
            step++;
        }
    }

    /** Does the same for a solver that holds the problem, and that these steps do not reach. */
    void warmUp(Solver solver) {
        Deadline deadline = new Deadline();
        deadline.start(WARM_UP_NANOS);
        for (int solve = 0; solve < WARM_UP_SOLVES && deadline.nanosLeft() > 0; solve++) {
            solver.limitTime(deadline.nanosLeft());
            solver.solve();
        }
    }

    private void passFirstLimit() {
        for (doublings = -REACH; doublings < REACH; doublings++) {
            if (qp.moveTo(state()) != Outlook.ZERO_IS_OPTIMAL) {
                doublings++;
                return;
            }
        }
        doublings = 0;
    }

    private double[] state() {
        double[] state = reference.clone();
        VectorMath.addMultiple(Math.scalb(1.0, doublings), direction, 0, state, state.length);
        return state;
    }
}
