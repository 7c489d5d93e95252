package dev.squall.mpc;

import dev.squall.engine.Deadline;
import dev.squall.engine.search.ActiveSet;
import dev.squall.mpc.ParametricQp.Outlook;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import org.jspecify.annotations.Nullable;

/** Runs a step on the CPU. It allocates nothing. */
final class CpuSearch implements Search {
    // What an interior-point solve costs for each row, in the search's multiplications: times n², and besides.
    private static final double SOLVER_WORK_PER_SQUARE = 1.5;
    private static final double SOLVER_WORK_PER_ROW = 10_000;

    private final ParametricQp qp;
    private final Law law;
    private final WarmStart iterate;
    private final int iterationLimit;
    private final ActiveSet activeSet;
    private final double[] z;

    /** The work after which a step is handed over. Without soft rows the factor is never larger than the solver's. */
    private final double mostWork;

    private int iterations;

    CpuSearch(ParametricQp qp, Law law, WarmStart iterate, Settings settings) {
        this.qp = qp;
        this.law = law;
        this.iterate = iterate;
        iterationLimit = settings.iterationLimit();
        z = iterate.departures();
        activeSet = new ActiveSet(qp, z, iterate.multipliers, settings.tolerance());
        double solverWork =
                iterate.multipliers.length * (SOLVER_WORK_PER_SQUARE * z.length * z.length + SOLVER_WORK_PER_ROW);
        mostWork = activeSet.anySoft() ? solverWork : Double.POSITIVE_INFINITY;
    }

    @Override
    public int iterations() {
        return iterations;
    }

    @Override
    public @Nullable Status solve(double[] start, Deadline deadline, double[] input) {
        iterations = 0;
        Outlook outlook = qp.moveTo(start);
        if (outlook == Outlook.ZERO_IS_OPTIMAL) {
            iterate.clear();
            law.input(0, start, z, input);
            return Status.SOLVED;
        }
        iterate.shift();
        if (outlook == Outlook.OVERFLOW || !law.definite()) {
            return null;
        }
        qp.condense();
        activeSet.forgetFactor();
        activeSet.begin();
        Status status = activeSet.startsAtTheOptimum() ? Status.SOLVED : exchangeRows(deadline);
        iterations = activeSet.iterations();
        qp.findDepartures(iterate.multipliers, z);
        law.input(0, start, z, input);
        return status;
    }

    @Override
    public void adoptAnswer() {
        activeSet.dropTraces();
    }

    private @Nullable Status exchangeRows(Deadline deadline) {
        Status status = activeSet.exchangeRows(iterationLimit, mostWork, deadline);
        return status == Status.SOLVED && !activeSet.passes() ? null : status;
    }
}
