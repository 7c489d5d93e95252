package dev.squall.solver;

import dev.squall.engine.AdmmBlock;
import dev.squall.engine.CertificateSearch;
import dev.squall.engine.Machine;
import dev.squall.engine.Stripes;
import dev.squall.engine.Vec;
import dev.squall.qp.Certificates;
import dev.squall.qp.Qp;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Translates bounds, multipliers and certificates between the caller's rows and a machine's. */
final class FoldedProblem implements CertificateSearch.Owner {
    /** The source of a bound that is the variable's own. */
    private static final int OWN = -1;

    private final ProblemData data;
    private final Folding folding;
    private final double tolerance;
    private final int n;
    private final double[] q;
    private final double[] lower;
    private final double[] upper;
    private final int[] lowerSource;
    private final int[] upperSource;
    private final byte[] kinds;

    private final Stripes stripes;
    private final Stripes.Pass gathering = this::gather;
    private final Stripes.Pass classifying = this::classify;
    private final Stripes.Pass scattering = this::scatter;

    // The operands of scatter.
    private double[] ofDenseRows = {};
    private double[] ofCallersRows = {};

    private boolean kindsChanged;
    private boolean bounded;
    private double @Nullable [] certificate;

    FoldedProblem(ProblemData data, Folding folding, double tolerance, Stripes stripes) {
        this.data = data;
        this.stripes = stripes;
        this.folding = folding;
        this.tolerance = tolerance;
        n = data.q.length;
        int rows = folding.size().length;
        q = new double[rows];
        lower = new double[rows];
        upper = new double[rows];
        lowerSource = new int[n];
        upperSource = new int[n];
        kinds = new byte[rows];
        refold();
    }

    ProblemData data() {
        return data;
    }

    Folding folding() {
        return folding;
    }

    /** Tells whether any variable has a bound, its own or a folded row's. */
    boolean bounded() {
        return bounded;
    }

    @Override
    public double[] lower() {
        return lower;
    }

    @Override
    public double[] upper() {
        return upper;
    }

    /** Returns the linear weight of a row of G, which is infinite unless the row is soft. */
    double softLinear(int i) {
        return i < n ? Double.POSITIVE_INFINITY : data.softLinear(folding.denseRows()[i - n]);
    }

    double softQuadratic(int i) {
        return i < n ? 0 : data.softQuadratic(folding.denseRows()[i - n]);
    }

    /** Folds the caller's current vectors, and tells whether a row changed between free, inequality and equality. */
    boolean refold() {
        stripes.run(q.length, gathering);
        for (int row : folding.otherRows()) {
            fold(row);
        }
        kindsChanged = false;
        stripes.run(q.length, classifying);
        return kindsChanged;
    }

    /** Stages the vectors that change only with the matrices. */
    void stageStructure(Machine machine) {
        double[] weights = new double[q.length];
        Arrays.setAll(weights, this::softLinear);
        machine.write(Vec.SOFT_LINEAR, weights);
        Arrays.setAll(weights, this::softQuadratic);
        machine.write(Vec.SOFT_QUADRATIC, weights);
        machine.write(Vec.SIZE, folding.size());
        machine.write(Vec.FOLDED, folding.folded());
    }

    void stageVectors(Machine machine) {
        machine.write(Vec.Q, q);
        machine.write(Vec.LOWER, lower);
        machine.write(Vec.UPPER, upper);
    }

    /** Gives each multiplier of G to the caller's row or bound whose bound it points at. */
    void unfoldMultipliers(double[] folded, double[] y, double[] z) {
        stripes.copy(folded, z, n);
        ofDenseRows = folded;
        ofCallersRows = y;
        stripes.run(folding.denseRows().length, scattering);
        for (int row : folding.otherRows()) {
            int j = folding.place(row);
            y[row] = 0;
            if (j != Folding.NOWHERE && folded[j] != 0 && (folded[j] > 0 ? upperSource[j] : lowerSource[j]) == row) {
                z[j] = 0;
                give(row, j, folded[j], y, z);
            }
        }
    }

    void foldMultipliers(double[] y, double[] z, double[] folded) {
        System.arraycopy(z, 0, folded, 0, n);
        Arrays.fill(folded, n, folded.length, 0);
        for (int i = 0; i < y.length; i++) {
            if (folding.place(i) != Folding.NOWHERE) {
                folded[folding.place(i)] += y[i] * folding.coefficient(i);
            }
        }
    }

    /** Returns the largest violation of the caller's hard rows and bounds, given Gx. */
    double violation(double[] values) {
        double violation = 0;
        for (int j = 0; j < n; j++) {
            violation = Math.max(violation, Math.max(data.lb[j] - values[j], values[j] - data.ub[j]));
        }
        for (int i = 0; i < data.l.length; i++) {
            double value = folding.place(i) == Folding.NOWHERE ? 0 : values[folding.place(i)] * folding.coefficient(i);
            if (Double.isInfinite(data.softLinear(i))) {
                violation = Math.max(violation, Math.max(data.l[i] - value, value - data.u[i]));
            }
        }
        return violation;
    }

    /** Looks for what a machine cannot see: a row of zeros that is violated, or folded bounds that cross. */
    boolean contradictsItself() {
        for (int i : folding.otherRows()) {
            int place = folding.place(i);
            boolean suspect = place == Folding.NOWHERE
                    ? Math.max(data.l[i], -data.u[i]) > tolerance
                    : lower[place] - upper[place] > tolerance * folding.size()[place];
            if (suspect && acceptsContradiction(i, place)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean acceptsMultipliers(double[] folded) {
        double[] y = new double[data.l.length];
        double[] z = new double[n];
        unfoldMultipliers(folded, y, z);
        return accepts(y, z);
    }

    @Override
    public boolean acceptsRay(double[] direction) {
        double[] d = normalised(Arrays.copyOf(direction, n));
        certificate = d;
        return Certificates.provesUnbounded(data.toQp(), d, tolerance);
    }

    /** Returns the certificate that was last tested. */
    double @Nullable [] certificate() {
        return certificate;
    }

    /** Takes the caller's own vectors for a range of the rows of G. */
    private void gather(int from, int to) {
        int variables = Math.min(to, n);
        if (from < variables) {
            System.arraycopy(data.q, from, q, from, variables - from);
            System.arraycopy(data.lb, from, lower, from, variables - from);
            System.arraycopy(data.ub, from, upper, from, variables - from);
            Arrays.fill(lowerSource, from, variables, OWN);
            Arrays.fill(upperSource, from, variables, OWN);
        }
        int[] dense = folding.denseRows();
        for (int i = Math.max(from, n); i < to; i++) {
            lower[i] = data.l[dense[i - n]];
            upper[i] = data.u[dense[i - n]];
        }
    }

    /** Notes the kinds of a range of the rows of G. Other threads may raise the same flags, but none lowers them. */
    private void classify(int from, int to) {
        double[] size = folding.size();
        for (int i = from; i < to; i++) {
            int kind = AdmmBlock.kindOf(lower[i], upper[i], size[i]);
            if (kind != kinds[i]) {
                kinds[i] = (byte) kind;
                kindsChanged = true;
                if (i < n) {
                    bounded = true;
                }
            }
        }
    }

    private void scatter(int from, int to) {
        int[] dense = folding.denseRows();
        for (int k = from; k < to; k++) {
            ofCallersRows[dense[k]] = ofDenseRows[n + k];
        }
    }

    private void fold(int row) {
        int place = folding.place(row);
        if (place == Folding.NOWHERE) {
            return;
        }
        double coefficient = folding.coefficient(row);
        double least = (coefficient > 0 ? data.l[row] : data.u[row]) / coefficient;
        double most = (coefficient > 0 ? data.u[row] : data.l[row]) / coefficient;
        if (least > lower[place]) {
            lower[place] = least;
            lowerSource[place] = row;
        }
        if (most < upper[place]) {
            upper[place] = most;
            upperSource[place] = row;
        }
    }

    private void give(int source, int place, double multiplier, double[] y, double[] z) {
        if (source == OWN) {
            z[place] = multiplier;
        } else {
            y[source] = multiplier / folding.coefficient(source);
        }
    }

    private boolean acceptsContradiction(int row, int place) {
        double[] y = new double[data.l.length];
        double[] z = new double[n];
        if (place == Folding.NOWHERE) {
            y[row] = data.l[row] > 0 ? -1 : 1;
        } else {
            give(lowerSource[place], place, -1, y, z);
            give(upperSource[place], place, 1, y, z);
        }
        return accepts(y, z);
    }

    private boolean accepts(double[] y, double[] z) {
        Qp qp = data.toQp();
        double[] both = normalised(
                DoubleStream.concat(Arrays.stream(y), Arrays.stream(z)).toArray());
        double[] rows = Arrays.copyOf(both, y.length);
        certificate = qp.hasBounds() ? both : rows;
        return Certificates.provesInfeasible(qp, rows, Arrays.copyOfRange(both, y.length, both.length), tolerance);
    }

    private static double[] normalised(double[] vector) {
        double largest = Arrays.stream(vector).map(Math::abs).max().orElseThrow();
        return Arrays.stream(vector).map(value -> value / largest).toArray();
    }
}
