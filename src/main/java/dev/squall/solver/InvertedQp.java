package dev.squall.solver;

import dev.squall.engine.LinearSystem;
import dev.squall.engine.Machine;
import dev.squall.engine.VectorMath;
import dev.squall.engine.search.LeastDistance;
import java.util.Arrays;
import java.util.Optional;

/** A problem about its unconstrained optimum, by way of {@code G P⁻¹ G'}. Its rows are a machine's, from a first one on. */
final class InvertedQp implements LeastDistance {
    private final FoldedProblem problem;
    private final int n;
    private final int first;
    private final double[][] denseRows;
    private final double[][] inverse;
    private final double[][] responses;
    private final double[][] gram;
    private final double[] lengths;
    private final double[] lower;
    private final double[] upper;

    /** Gx at the unconstrained optimum. */
    private final double[] free;

    private InvertedQp(FoldedProblem problem, LinearSystem factored, int rows, int first) {
        this.problem = problem;
        this.first = first;
        n = problem.data().q.length;
        denseRows = new double[rows - n][n];
        inverse = new double[rows][rows];
        for (int i = 0; i < rows; i++) {
            if (i < n) {
                inverse[i][i] = 1;
            } else {
                problem.data().a().copyRow(problem.folding().denseRows()[i - n], denseRows[i - n], 0);
                System.arraycopy(denseRows[i - n], 0, inverse[i], 0, n);
            }
            factored.solve(inverse[i]);
        }
        responses = Arrays.copyOfRange(inverse, first, rows);
        gram = new double[rows - first][];
        lengths = new double[rows - first];
        for (int row = 0; row < gram.length; row++) {
            gram[row] = first == 0 ? responses[row] : Arrays.copyOfRange(responses[row], first, rows);
            lengths[row] = Math.sqrt(gram[row][row]);
        }
        lower = new double[rows - first];
        upper = new double[rows - first];
        free = new double[rows];
    }

    /** Inverts the P that a machine holds, unless it is not definite. */
    static Optional<InvertedQp> of(FoldedProblem problem, Machine machine, int first) {
        LinearSystem system = new LinearSystem(machine);
        boolean definite = system.factor(true, new double[machine.rows()]);
        return definite ? Optional.of(new InvertedQp(problem, system, machine.rows(), first)) : Optional.empty();
    }

    /** Takes the problem's present vectors, and tells whether its unconstrained optimum is finite. */
    boolean refresh() {
        VectorMath.combine(-1, problem.data().q, inverse, free);
        double[] least = problem.lower();
        double[] most = problem.upper();
        double sum = 0;
        for (int row = 0, i = first; row < lower.length; row++, i++) {
            lower[row] = least[i] - free[i];
            upper[row] = (most[i] < least[i] ? least[i] : most[i]) - free[i];
            sum += free[i];
        }
        return Double.isFinite(sum);
    }

    /** Writes the x that lies these departures from the unconstrained optimum. */
    void findVariables(double[] z, double[] x) {
        for (int j = 0; j < n; j++) {
            x[j] = free[j] + z[j];
        }
    }

    @Override
    public double scale() {
        return 1;
    }

    @Override
    public double[] lower() {
        return lower;
    }

    @Override
    public double[] upper() {
        return upper;
    }

    @Override
    public double linearWeight(int row) {
        return problem.softLinear(first + row);
    }

    @Override
    public double quadraticWeight(int row) {
        return problem.softQuadratic(first + row);
    }

    @Override
    public double size(int row) {
        return problem.folding().size()[first + row];
    }

    @Override
    public double length(int row) {
        return lengths[row];
    }

    @Override
    public double[][] gram() {
        return gram;
    }

    @Override
    public double rowTimes(int row, double[] z) {
        return first + row < n ? z[row] : VectorMath.dot(denseRows[first + row - n], 0, z, n);
    }

    @Override
    public void addRow(double factor, int row, double[] z) {
        VectorMath.addMultiple(factor, responses[row], 0, z, n);
    }

    @Override
    public void findDepartures(double[] y, double[] z) {
        VectorMath.combine(-1, y, responses, z);
    }
}
