package dev.squall.engine;

import static dev.squall.engine.Rows.larger;
import static java.lang.Math.abs;

import dev.squall.qp.StoppingRule;

/** What the tallies of {@link JudgeRules} say of a point, once they are reduced over its rows. Kernels inline it. */
public final class Tallies {
    private Tallies() {}

    public static double objective(double[] tallies, double constant) {
        return 0.5 * tallies[JudgeRules.QUADRATIC] + tallies[JudgeRules.LINEAR] + constant;
    }

    public static double dualResidual(double[] tallies) {
        return tallies[JudgeRules.DUAL_RESIDUAL];
    }

    public static double gap(double[] tallies) {
        return abs(tallies[JudgeRules.QUADRATIC] + tallies[JudgeRules.LINEAR] + tallies[JudgeRules.SUPPORT]);
    }

    /**
     * Returns how far ADMM's primal side lags its dual side: the geometric mean of their ratio in equilibrated norms, which
     * is steady, and in the stopping tests, which see the row that holds the solve back. May be NaN.
     */
    public static double imbalance(double[] tallies) {
        double scaled = (tallies[JudgeRules.SCALED_PRIMAL] / tallies[JudgeRules.SCALED_PRIMAL_NORM])
                / (tallies[JudgeRules.SCALED_DUAL] / tallies[JudgeRules.SCALED_DUAL_NORM]);
        double primal = larger(tallies[JudgeRules.FEASIBILITY], tallies[JudgeRules.COMPLEMENTARITY]);
        return Math.sqrt(scaled * primal / tallies[JudgeRules.STATIONARITY]);
    }

    /** Returns the largest error of the tests other than feasibility. It is NaN if that of the gap is. */
    static double optimality(double[] tallies, double leastCostScale, double constant) {
        double scale = larger(leastCostScale, abs(objective(tallies, constant)));
        double gap = StoppingRule.error(gap(tallies), scale, tallies[JudgeRules.GAP_TERMS]);
        double rows = larger(tallies[JudgeRules.STATIONARITY], tallies[JudgeRules.COMPLEMENTARITY]);
        return rows > gap ? rows : gap;
    }
}
