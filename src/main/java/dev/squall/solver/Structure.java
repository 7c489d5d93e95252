package dev.squall.solver;

import dev.squall.engine.Equilibration;
import dev.squall.engine.Machine;
import dev.squall.engine.Point;
import dev.squall.qp.Execution;
import dev.squall.qp.Matrix;
import dev.squall.qp.Settings;
import java.util.Optional;

/** An open machine, and all that a {@link Session} does differently for the way in which it holds its matrices. */
interface Structure {
    Machine machine();

    /** Returns how ADMM runs, with nothing left automatic. */
    Execution execution();

    /** Tells whether the machine iterates on the variables' bounds. */
    boolean takesBounds();

    /** Loads P, and as C the listed rows of A. */
    void load(Matrix p, Matrix a, int[] rows);

    /** Tells whether the loaded P is convex. */
    boolean convex(Matrix p, Equilibration onMachine);

    /** Tells whether ADMM's penalty is worth some thousands of trial iterations. */
    boolean probes();

    /** Returns a search that solves the loaded problem sooner than so many iterations of ADMM. May move the point. */
    default Optional<PreparedSearch> searchFasterThan(
            double iterations, FoldedProblem problem, Point point, Settings settings) {
        return Optional.empty();
    }

    /** Returns how many ADMM iterations are worth trying before methods that factor at each step; may be 0. */
    int patience();
}
