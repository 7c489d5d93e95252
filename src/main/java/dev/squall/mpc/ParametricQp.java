package dev.squall.mpc;

import dev.squall.engine.VectorMath;
import dev.squall.engine.search.LeastDistance;
import dev.squall.qp.Change;
import dev.squall.qp.Qp;
import dev.squall.qp.StoppingRule;
import dev.squall.qp.Validation;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.jspecify.annotations.Nullable;

/**
 * The condensed problem as a function of the first state p:
 *
 * <pre>
 * minimise ½z'Pz   subject to   baseLower − S·p ≤ Gz ≤ baseUpper − S·p
 * </pre>
 *
 * P is diagonal and there is no linear term, so z = 0 is optimal whenever it is feasible.
 */
final class ParametricQp implements LeastDistance {
    /** What the bounds at a state say before any iteration. */
    enum Outlook {
        ZERO_IS_OPTIMAL,
        CONSTRAINED,
        OVERFLOW
    }

    /** Beyond this many rows, GG' would take too much memory and time. */
    private static final int MOST_GRAM_ROWS = 4096;

    /** With more rows than this for each variable, as under a short control horizon, GG' would dwarf G. */
    private static final int MOST_GRAM_ROWS_PER_VARIABLE = 8;

    /** The bounds at the state last given. */
    final double[] lower;

    final double[] upper;

    private final Layout layout;
    private final Stage[] stages;
    private final Law law;
    private final Condenser condenser;
    private final Path undeparted;
    private final double[] zeros;
    private final double[] baseLower;
    private final double[] baseUpper;
    private final Block transposedS;
    private final double[] response;
    private final DMatrixRMaj p;
    private final DMatrixRMaj g;

    /** For each row, the column from which it is zero. */
    private final int[] rowEnd;

    /** For each row, its largest magnitude, or NaN until that is asked for. */
    private final double[] largest;

    /** GG', for as long as the matrices stay as they were when it was asked for. */
    private double @Nullable [][] gram;

    /** The last problem that was shown, for as long as its matrices hold. */
    private @Nullable Qp shown;

    // What has been found, and whether a state has been given, since the last change that bears on it.
    private boolean condensed;
    private boolean responded;
    private boolean based;
    private boolean visited;

    ParametricQp(Layout layout, Stage[] stages, Law law) {
        this.layout = layout;
        this.stages = stages;
        this.law = law;
        int rows = layout.rows.size();
        condenser = new Condenser(layout, stages, law);
        undeparted = new Path(layout);
        zeros = new double[Math.max(layout.states, layout.variables())];
        lower = new double[rows];
        upper = new double[rows];
        baseLower = new double[rows];
        baseUpper = new double[rows];
        transposedS = new Block(layout.states, rows);
        response = new double[rows];
        p = new DMatrixRMaj(layout.variables(), layout.variables());
        g = new DMatrixRMaj(rows, layout.variables());
        rowEnd = layout.rows.stream()
                .mapToInt(row -> layout.firstVariable[row.stage() + 1])
                .toArray();
        largest = new double[rows];
    }

    /** Notes that the gains or the rows have changed. Each matrix waits until it is needed. */
    void matricesChanged() {
        condensed = false;
        responded = false;
        visited = false;
        gram = null;
        shown = null;
    }

    /** Notes that the offsets, the feedforward or the bounds have changed. Allocates nothing. */
    void vectorsChanged() {
        based = false;
        if (responded) {
            findBase();
        }
    }

    /** Writes the bounds at the state 0, from an index on. */
    void copyBase(double[] lower, double[] upper, int at) {
        findBase();
        System.arraycopy(baseLower, 0, lower, at, baseLower.length);
        System.arraycopy(baseUpper, 0, upper, at, baseUpper.length);
    }

    /** Forms the bounds at a state. S is worth finding only for matrices that serve more than one. */
    Outlook moveTo(double[] state) {
        if (visited) {
            respond(state);
        } else {
            follow(state, lower, upper);
        }
        visited = true;
        boolean feasible = true;
        for (int i = 0; i < lower.length; i++) {
            if (!(lower[i] < Validation.INFINITE_BOUND && upper[i] > -Validation.INFINITE_BOUND)) {
                return Outlook.OVERFLOW;
            }
            feasible &= lower[i] <= 0 && upper[i] >= 0;
        }
        return feasible ? Outlook.ZERO_IS_OPTIMAL : Outlook.CONSTRAINED;
    }

    /** Finds GG', which repays its cost over many steps. */
    void findGram() {
        condense();
        int most = Math.min(MOST_GRAM_ROWS, MOST_GRAM_ROWS_PER_VARIABLE * layout.variables());
        gram = rowEnd.length <= most ? Gram.of(g, rowEnd) : null;
    }

    @Override
    public double @Nullable [][] gram() {
        return gram;
    }

    /** Condenses, and returns the problem at the state last given. */
    Qp toQp() {
        condense();
        double[] linear =
                IntStream.range(0, lower.length).mapToDouble(this::linearWeight).toArray();
        double[] quadratic = IntStream.range(0, lower.length)
                .mapToDouble(this::quadraticWeight)
                .toArray();
        return Qp.of(p, new double[p.numRows]).withRows(g, lower, upper).withSoftRows(linear, quadratic);
    }

    /** Like {@link #toQp}, but shares the matrices with earlier results. */
    Qp show() {
        shown = shown == null ? toQp() : shown.with(Change.none().withL(lower).withU(upper));
        return shown;
    }

    /** Condenses, and returns what turns an earlier problem into that at the state last given. */
    Change toChange() {
        condense();
        return Change.none().withP(p).withA(g).withL(lower).withU(upper);
    }

    /** Brings P and G up to date, as the methods on rows require. */
    void condense() {
        if (!condensed) {
            for (int j = 0; j < layout.variables(); j++) {
                p.data[j * p.numCols + j] = law.curvature[j];
            }
            condenser.respondToDepartures(g);
            Arrays.fill(largest, Double.NaN);
            condensed = true;
        }
    }

    /** Returns the price of exceeding a row by a little, halved as the whole cost is. */
    @Override
    public double linearWeight(int row) {
        return layout.rows.get(row).penalty().linear() / 2;
    }

    @Override
    public double quadraticWeight(int row) {
        return layout.rows.get(row).penalty().quadratic();
    }

    @Override
    public double rowTimes(int row, double[] z) {
        return VectorMath.dot(g.data, row * g.numCols, z, rowEnd[row]);
    }

    @Override
    public void addRow(double factor, int row, double[] z) {
        VectorMath.addMultiple(factor, g.data, row * g.numCols, z, rowEnd[row]);
    }

    @Override
    public double scale() {
        return law.scale();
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
    public double size(int row) {
        return StoppingRule.leastScale(length(row));
    }

    /** Returns a row's largest magnitude. */
    @Override
    public double length(int row) {
        if (Double.isNaN(largest[row])) {
            double most = 0;
            for (int j = 0; j < rowEnd[row]; j++) {
                most = Math.max(most, Math.abs(g.data[row * g.numCols + j]));
            }
            largest[row] = most;
        }
        return largest[row];
    }

    private void respond(double[] state) {
        if (!responded) {
            condenser.respondToState(transposedS);
            responded = true;
        }
        findBase();
        Arrays.fill(response, 0);
        transposedS.transposeTimes(1, state, response);
        for (int i = 0; i < response.length; i++) {
            lower[i] = baseLower[i] - response[i];
            upper[i] = baseUpper[i] - response[i];
        }
    }

    private void findBase() {
        if (!based) {
            follow(zeros, baseLower, baseUpper);
            based = true;
        }
    }

    /** Writes the bounds at a state by following the law from it. */
    private void follow(double[] state, double[] lower, double[] upper) {
        double[] values = undeparted.follow(stages, law, state, zeros).values;
        for (int k = 0, row = 0; k < stages.length; k++) {
            for (int i = 0; i < stages[k].lower.length; i++, row++) {
                lower[row] = stages[k].lower[i] - values[row];
                upper[row] = stages[k].upper[i] - values[row];
            }
        }
    }
}
