package dev.squall.bench.arrow;

import dev.squall.engine.arrow.ArrowShape;
import dev.squall.qp.Qp;
import dev.squall.qp.SparseBuilder;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/** Writes the QP of a tree whose stages hold a state and then an input. Stage 0 is the root; the last has no input. */
final class TreeWriter {
    private final ArrowShape shape;
    private final SparseBuilder p = new SparseBuilder();
    private final SparseBuilder a = new SparseBuilder();
    private final DoubleStream.Builder lower = DoubleStream.builder();
    private final DoubleStream.Builder upper = DoubleStream.builder();
    private final double[] q;
    private final double[] least;
    private final double[] most;

    private int rows;
    private double constant;

    TreeWriter(int scenarios, int stages, int states, int inputs) {
        shape = ArrowShape.of(scenarios, stages, states + inputs).withLastBlockSize(states);
        q = new double[shape.unknowns()];
        least = new double[q.length];
        most = new double[q.length];
        Arrays.fill(least, Double.NEGATIVE_INFINITY);
        Arrays.fill(most, Double.POSITIVE_INFINITY);
    }

    /** Returns the first variable of a stage 0…N. */
    int at(int scenario, int stage) {
        return stage == 0 ? 0 : shape.unknownAt(scenario, stage - 1);
    }

    /** Adds to P's entry (i, j), and to (j, i) if that is another. */
    void addCost(int i, int j, double value) {
        p.add(i, j, value).add(j, i, i == j ? 0 : value);
    }

    /** Adds ½·weight·(variable − target)². */
    void track(int variable, double weight, double target) {
        addCost(variable, variable, weight);
        q[variable] -= weight * target;
        constant += 0.5 * weight * target * target;
    }

    void bound(int variable, double from, double to) {
        least[variable] = from;
        most[variable] = to;
    }

    /** Adds a row whose coefficients are those of consecutive variables. */
    void addRow(int first, double[] coefficients, double from, double to) {
        for (int j = 0; j < coefficients.length; j++) {
            a.add(rows, first + j, coefficients[j]);
        }
        lower.add(from);
        upper.add(to);
        rows++;
    }

    /** Adds one state's row of x⁺ = Ax + Bu + c from a stage 0…N−1, given that row of [A B] and of c. */
    void addDynamics(int scenario, int stage, int state, double[] jacobian, double offset) {
        a.add(rows, at(scenario, stage + 1) + state, -1);
        addRow(at(scenario, stage), jacobian, -offset, -offset);
    }

    TreeProblem build() {
        Qp qp = Qp.of(p.build("P", q.length, q.length), q)
                .withRows(
                        a.build("A", rows, q.length),
                        lower.build().toArray(),
                        upper.build().toArray())
                .withBounds(least, most)
                .withConstant(constant);
        return new TreeProblem(qp, shape);
    }
}
