package dev.squall.mpc;

import dev.squall.qp.Memory;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import dev.squall.qp.SparseBuilder;
import dev.squall.solver.Solver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The sparse QP of a description's scenarios, or of its one future. Its size is linear in scenarios × stages. */
final class TreeQp {
    /** About how many numbers a stage takes for each entry of its block, here and in the sparse matrices. */
    private static final int NUMBERS_PER_ENTRY = 6;

    final Tree tree;
    final List<Branch> branches = new ArrayList<>();
    final double[] q;
    final double[] lower;
    final double[] upper;

    /** The gradient of the first input, without what stage 0 adds. */
    private final double[] laterGradient;

    private Branch likeliest;

    /** Lays a description out, with this many inputs in the root. Rows that an earlier tree has are kept. */
    TreeQp(Description description, int shared, @Nullable TreeQp earlier) {
        int scenarios = Math.max(1, description.scenarios.size());
        double width = description.states + description.inputs + Products.WIDTH;
        Memory.requireHeap(
                scenarios + " scenarios of " + description.horizon + " stages",
                NUMBERS_PER_ENTRY * width * width * scenarios * description.horizon * Double.BYTES);
        tree = new Tree(description, scenarios, shared);
        int rows = 0;
        for (Description future : Scenario.futures(description)) {
            int index = branches.size();
            Layout before =
                    earlier != null && index < earlier.branches.size() ? earlier.branches.get(index).layout : null;
            branches.add(new Branch(future, new Layout(future, before), tree, index, rows));
            rows = branches.getLast().endRow();
        }
        likeliest = branches.getFirst();
        q = new double[tree.shape.unknowns()];
        lower = new double[rows];
        upper = new double[rows];
        laterGradient = new double[description.inputs];
    }

    /** Returns the first of the most probable scenarios. */
    Branch likeliest() {
        return likeliest;
    }

    /** Tells whether the scenarios of a description fit the layouts. */
    boolean holds(Description next) {
        List<Description> futures = Scenario.futures(next);
        return futures.size() == branches.size()
                && IntStream.range(0, futures.size())
                        .allMatch(i -> branches.get(i).layout.holds(futures.get(i)));
    }

    /** Takes a description that it holds, and tells whether the matrices have changed. {@link #retarget} must follow. */
    boolean load(Description next) {
        List<Description> futures = Scenario.futures(next);
        boolean changed = false;
        for (int i = 0; i < futures.size(); i++) {
            double probability =
                    next.scenarios.isEmpty() ? 1 : next.scenarios.get(i).probability();
            changed |= branches.get(i).load(futures.get(i), probability);
        }
        likeliest = Collections.max(branches, Comparator.comparingDouble(Branch::probability));
        return changed;
    }

    /** Writes the vectors but for their part at stage 0. Allocates nothing. */
    void retarget(double[] disturbance) {
        Arrays.fill(q, 0);
        for (int i = 0; i < branches.size(); i++) {
            branches.get(i).writeVectors(disturbance, q, lower, upper);
        }
        System.arraycopy(q, 0, laterGradient, 0, laterGradient.length);
    }

    /** Completes the vectors for a start: a state, then the input before. Allocates nothing. */
    void moveTo(double[] start) {
        System.arraycopy(laterGradient, 0, q, 0, laterGradient.length);
        for (int i = 0; i < branches.size(); i++) {
            branches.get(i).writeStart(start, q, lower, upper);
        }
    }

    Qp toQp() {
        SparseBuilder p = new SparseBuilder();
        SparseBuilder a = new SparseBuilder();
        double[] linear = new double[lower.length];
        double[] quadratic = new double[lower.length];
        Arrays.fill(linear, Double.POSITIVE_INFINITY);
        for (Branch branch : branches) {
            branch.writeMatrices(p, a);
            branch.writePenalties(linear, quadratic);
        }
        return Qp.of(p.build("P", q.length, q.length), q)
                .withRows(a.build("A", lower.length, q.length), lower, upper)
                .withSoftRows(linear, quadratic)
                .withBounds(tree.reach(-1), tree.reach(1));
    }

    /** Moves a point and its multipliers on by a stage. The last shared input becomes the scenarios' mean next one. */
    void shift(double[] x, double[] y) {
        int inputs = laterGradient.length;
        int last = tree.input(0, tree.shared - 1);
        System.arraycopy(x, inputs, x, 0, last);
        for (int j = 0; j < inputs && tree.shared < tree.shape.stages(); j++) {
            x[last + j] = 0;
            for (int i = 0; i < branches.size(); i++) {
                x[last + j] += branches.get(i).probability() * x[tree.input(i, tree.shared) + j];
            }
        }
        for (int i = 0; i < branches.size(); i++) {
            branches.get(i).shift(x, y);
        }
    }

    /** Explains why the problem is infeasible, by the earliest stage at which it is. */
    List<Bound> conflict(double tolerance, boolean namingScenarios) {
        List<Diagnosis.Suspect> suspects = new ArrayList<>();
        for (int scenario = 0; scenario < branches.size(); scenario++) {
            Branch branch = branches.get(scenario);
            OptionalInt name = namingScenarios ? OptionalInt.of(scenario) : OptionalInt.empty();
            suspects.addAll(Diagnosis.suspects(branch.layout, branch::rowOf, name));
        }
        suspects.sort(Comparator.comparingInt(suspect -> suspect.limit().stage()));
        return Diagnosis.conflict(suspects, toQp(), tolerance, this::solver);
    }

    Solver solver(Qp qp, Settings settings) {
        return Solver.createOnTree(qp, tree.shape, settings);
    }
}
