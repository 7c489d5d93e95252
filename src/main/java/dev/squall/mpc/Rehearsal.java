package dev.squall.mpc;

import dev.squall.mpc.ParametricQp.Outlook;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Status;
import dev.squall.solver.Solver;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Prepares a solver at a state like those it will have to iterate at: one where limits are active but can be met. */
final class Rehearsal {
    /** The search for such a state goes out from the reference in doublings, this many each way from unit distance. */
    private static final int REACH = 20;

    private static final int MOST_TRIALS = 4;

    private final Description description;
    private final ParametricQp qp;
    private final double[] reference;
    private final double[] direction;
    private final boolean typical;

    Rehearsal(Description description, ParametricQp qp, int states, double @Nullable [] typicalState) {
        this.description = description;
        this.qp = qp;
        reference = Arrays.copyOf(description.stateReference.at(0), states);
        direction = new double[states];
        typical = typicalState != null;
        SplittableRandom random = new SplittableRandom(0);
        for (int i = 0; i < description.states; i++) {
            direction[i] = typicalState == null ? random.nextGaussian() : typicalState[i] - reference[i];
        }
    }

    Solver preparedSolver() {
        int nearest = typical ? 0 : -REACH;
        while (nearest < REACH && moveTo(nearest) == Outlook.ZERO_IS_OPTIMAL) {
            nearest++;
        }
        int distance = typical && nearest == 0 ? 0 : nearest + 1;
        if (moveTo(distance) == Outlook.OVERFLOW) {
            throw new InvalidProblemException("the prediction overflows within " + description.horizon
                    + " stages: no input steadies the model, or a reference is too large");
        }
        Solver solver = Solver.create(qp.toQp(), description.settings);
        try {
            for (int trial = 1; trial < MOST_TRIALS && solver.solve().status() == Status.INFEASIBLE; trial++) {
                distance--;
                moveTo(distance);
                solver.update(null, qp.lower, qp.upper, null, null);
            }
            solver.prepare();
            return solver;
        } catch (RuntimeException e) {
            solver.close();
            throw e;
        }
    }

    private Outlook moveTo(int doublings) {
        double[] state = reference.clone();
        Products.addMultiple(Math.scalb(1.0, doublings), direction, 0, state, state.length);
        return qp.moveTo(state);
    }
}
