package dev.squall.mpc;

import dev.squall.engine.VectorMath;
import dev.squall.qp.SparseBuilder;
import java.util.Arrays;

/**
 * One scenario's part of a {@link TreeQp}. Its states are measured from their references, so that a distant origin costs
 * no accuracy, and the start is data. Each stage has the rows of its limits, those of its dynamics and, if it holds its
 * input, those that say so.
 */
final class Branch {
    private static final int DATA = -1;

    final Layout layout;
    final Lowering lowering;

    private final Tree tree;
    private final int scenario;
    private final int nx;
    private final int nu;
    private final int[] firstRow;
    private final int[] limitShift;
    private final double[] origin;
    private final double[] scratch;

    private Description future;
    private double probability = Double.NaN;

    /** Takes the rows from {@code row} on. */
    Branch(Description future, Layout layout, Tree tree, int scenario, int row) {
        this.future = future;
        this.layout = layout;
        this.tree = tree;
        this.scenario = scenario;
        lowering = new Lowering(layout);
        nx = layout.modelStates;
        nu = layout.modelInputs;
        firstRow = new int[layout.horizon + 2];
        firstRow[0] = row;
        for (int k = 0; k <= layout.horizon; k++) {
            firstRow[k + 1] = dynamicsRow(k) + (k < layout.horizon ? nx : 0) + (holdsInput(k) ? nu : 0);
        }
        limitShift = layout.rowShift();
        origin = new double[layout.states];
        scratch = new double[nx + nu];
    }

    Description future() {
        return future;
    }

    double probability() {
        return probability;
    }

    int endRow() {
        return firstRow[layout.horizon + 1];
    }

    /** Returns the row of the tree that holds one of the layout's. */
    int rowOf(int limitRow) {
        int stage = layout.rows.get(limitRow).stage();
        return firstRow[stage] + limitRow - layout.firstRow[stage];
    }

    /** Lowers a future that fits the layout, and tells whether the matrices have changed. */
    boolean load(Description next, double chance) {
        boolean changed = lowering.lower(next) != Lowering.Extent.VECTORS || chance != probability;
        future = next;
        probability = chance;
        return changed;
    }

    void writeMatrices(SparseBuilder p, SparseBuilder a) {
        for (int k = 0; k <= layout.horizon; k++) {
            Stage stage = lowering.stages[k];
            int[] x = stateColumns(k);
            int[] v = new int[stage.inputs()];
            for (int j = 0; j < v.length; j++) {
                v[j] = tree.input(scenario, k) + j;
            }
            addCost(p, stage.q, x, x, true);
            addCost(p, stage.r, v, v, true);
            addCost(p, stage.s, v, x, false);
            addRows(a, firstRow[k], stage.lower.length, stage.c, x);
            addRows(a, firstRow[k], stage.lower.length, stage.d, v);
            if (k < layout.horizon) {
                addRows(a, dynamicsRow(k), nx, stage.a, x);
                addRows(a, dynamicsRow(k), nx, stage.b, v);
                addDiagonal(a, dynamicsRow(k), tree.state(scenario, k + 1), nx, -1);
            }
            if (holdsInput(k)) {
                addDiagonal(a, dynamicsRow(k) + nx, tree.input(scenario, k), nu, 1);
                addDiagonal(a, dynamicsRow(k) + nx, tree.input(scenario, k - 1), nu, -1);
            }
        }
    }

    /** Writes the weights of the soft rows. Those of a scenario of probability 0 have no bounds instead. */
    void writePenalties(double[] linear, double[] quadratic) {
        for (int i = 0; i < layout.rows.size() && probability > 0; i++) {
            Limit.Penalty penalty = layout.rows.get(i).penalty();
            // The stages' cost is half the model's.
            linear[rowOf(i)] = probability * penalty.linear() / 2;
            quadratic[rowOf(i)] = probability * penalty.quadratic();
        }
    }

    /** Adds the gradient and writes the bounds of stages 1…N. Allocates nothing. */
    void writeVectors(double[] disturbance, double[] q, double[] lower, double[] upper) {
        lowering.lowerTargets(future, disturbance);
        Arrays.fill(origin, 0);
        for (int k = 1; k <= layout.horizon; k++) {
            Stage stage = lowering.stages[k];
            System.arraycopy(future.stateReference.at(k), 0, origin, 0, nx);
            System.arraycopy(stage.stateGradient, 0, scratch, 0, layout.states);
            stage.q.times(1, origin, scratch, 0);
            for (int i = 0; i < layout.states; i++) {
                q[stateColumn(k, i)] += probability * scratch[i];
            }
            writeStage(k, q, lower, upper);
        }
    }

    /** Adds the gradient and writes the bounds of stage 0. Allocates nothing. */
    void writeStart(double[] start, double[] q, double[] lower, double[] upper) {
        System.arraycopy(start, 0, origin, 0, origin.length);
        writeStage(0, q, lower, upper);
    }

    /** Moves the scenario's own variables and its multipliers on by a stage. The last keep their values. */
    void shift(double[] x, double[] y) {
        for (int i = 0; i < limitShift.length; i++) {
            y[rowOf(i)] = y[rowOf(limitShift[i])];
        }
        for (int k = 1; k < layout.horizon; k++) {
            System.arraycopy(y, dynamicsRow(k), y, dynamicsRow(k - 1), nx);
            System.arraycopy(x, tree.state(scenario, k + 1), x, tree.state(scenario, k), nx);
            if (k > tree.shared) {
                System.arraycopy(x, tree.input(scenario, k), x, tree.input(scenario, k - 1), nu);
            }
        }
    }

    /** Returns the scenario's path at a point of the tree. */
    Path trace(double[] start, double[] x) {
        Path path = new Path(layout);
        System.arraycopy(start, 0, path.states[0], 0, layout.states);
        for (int k = 1; k <= layout.horizon; k++) {
            for (int i = 0; i < layout.states; i++) {
                path.states[k][i] =
                        x[stateColumn(k, i)] + (i < nx ? future.stateReference.at(k)[i] : 0);
            }
            System.arraycopy(x, tree.input(scenario, k - 1), path.inputs[k - 1], 0, nu);
        }
        return path.findRows(lowering.stages);
    }

    private void writeStage(int k, double[] q, double[] lower, double[] upper) {
        Stage stage = lowering.stages[k];
        if (stage.inputs() > 0) {
            VectorMath.addMultiple(1, stage.inputGradient, 0, cleared(), nu);
            stage.s.times(1, origin, scratch, 0);
            for (int j = 0; j < nu; j++) {
                q[tree.input(scenario, k) + j] += probability * scratch[j];
            }
        }
        Arrays.fill(lower, firstRow[k], dynamicsRow(k), 0);
        stage.c.times(-1, origin, lower, firstRow[k]);
        for (int i = 0, row = firstRow[k]; i < stage.lower.length; i++, row++) {
            boolean free = probability == 0
                    && layout.rows.get(layout.firstRow[k] + i).penalty().soft();
            upper[row] = free ? Double.POSITIVE_INFINITY : lower[row] + stage.upper[i];
            lower[row] = free ? Double.NEGATIVE_INFINITY : lower[row] + stage.lower[i];
        }
        if (k < layout.horizon) {
            stage.a.times(1, origin, cleared(), 0);
            double[] next = future.stateReference.at(k + 1);
            for (int i = 0, row = dynamicsRow(k); i < nx; i++, row++) {
                lower[row] = next[i] - scratch[i] - stage.offset[i];
                upper[row] = lower[row];
            }
        }
    }

    private double[] cleared() {
        Arrays.fill(scratch, 0);
        return scratch;
    }

    private int dynamicsRow(int stage) {
        return firstRow[stage] + layout.rowsAt(stage);
    }

    /** Tells whether a stage has rows that tie its input to the one before. The first scenario's serve the root. */
    private boolean holdsInput(int stage) {
        return stage < layout.horizon && layout.inputsAt(stage) == 0 && (stage >= tree.shared || scenario == 0);
    }

    private int[] stateColumns(int stage) {
        int[] columns = new int[layout.states];
        Arrays.setAll(columns, i -> stage == 0 ? DATA : stateColumn(stage, i));
        return columns;
    }

    /** The input that a stage's state remembers needs no variable of its own: it is a neighbour's, or if held its own. */
    private int stateColumn(int stage, int entry) {
        if (entry < nx) {
            return tree.state(scenario, stage) + entry;
        }
        boolean held = stage < layout.horizon && layout.inputsAt(stage) == 0;
        return tree.input(scenario, held ? stage : stage - 1) + entry - nx;
    }

    /** Adds a block and its mirror image. A symmetric one is read from one triangle, as P must be symmetric exactly. */
    private void addCost(SparseBuilder p, Block block, int[] rows, int[] columns, boolean symmetric) {
        for (int i = 0; i < rows.length; i++) {
            for (int j = 0; j < (symmetric ? i + 1 : columns.length) && columns[j] != DATA; j++) {
                double value = probability * block.get(i, j);
                p.add(rows[i], columns[j], value).add(columns[j], rows[i], rows[i] == columns[j] ? 0 : value);
            }
        }
    }

    private static void addRows(SparseBuilder a, int row, int count, Block block, int[] columns) {
        for (int i = 0; i < count; i++) {
            for (int j = 0; j < columns.length && columns[j] != DATA; j++) {
                a.add(row + i, columns[j], block.get(i, j));
            }
        }
    }

    private static void addDiagonal(SparseBuilder a, int row, int column, int count, double value) {
        for (int i = 0; i < count; i++) {
            a.add(row + i, column + i, value);
        }
    }
}
