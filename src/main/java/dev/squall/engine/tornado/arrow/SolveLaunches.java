package dev.squall.engine.tornado.arrow;

import static dev.squall.engine.tornado.Routine.CONTEXT;

import dev.squall.engine.arrow.ArrowShape;
import dev.squall.engine.tornado.Routine;
import dev.squall.engine.tornado.arrow.Script.Limits;
import dev.squall.engine.tornado.arrow.Script.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** A solve: the tails forwards, the sum at the root, the root both ways, and the tails backwards. */
final class SolveLaunches {
    private final Factor factor;
    private final ArrowLayout layout;
    private final DoubleArray right;
    private final DoubleArray solution;
    private final List<Script> beforeSum;
    private final IntArray sum;
    private final List<Script> afterSum = new ArrayList<>();

    SolveLaunches(Factor factor, ArrowLayout layout, DoubleArray right, DoubleArray solution) {
        this.factor = factor;
        this.layout = layout;
        this.right = right;
        this.solution = solution;
        SolveOrders orders = new SolveOrders(factor, layout);
        Limits limits = Tuning.solveLimits();
        List<Target> tails = targets(0, factor.scenarios());
        beforeSum = Script.write(orders.tailForwards(), tails, limits);
        sum = sum();
        afterSum.addAll(
                Script.write(orders.rootBothWays(), targets(factor.scenarios(), factor.scenarios() + 1), limits));
        afterSum.addAll(Script.write(orders.tailBackwards(), tails, limits));
        afterSum.getLast().report();
    }

    void appendTo(Routine routine, DoubleArray receipt) {
        beforeSum.forEach(script -> launch(routine, script, receipt));
        SumKernel.launch(routine, sum, right, solution, factor.size());
        afterSum.forEach(script -> launch(routine, script, receipt));
    }

    private void launch(Routine routine, Script script, DoubleArray receipt) {
        int size = factor.size();
        int slots = script.slots();
        int width = layout.width();
        routine.launch(
                script.groups(),
                slots * Script.LANES * size,
                id -> new TaskPackage(
                        id,
                        SolveKernel::run,
                        CONTEXT,
                        script.table(),
                        factor.array(),
                        right,
                        solution,
                        receipt,
                        size,
                        slots,
                        width));
    }

    /** Puts the work-groups that read the same tiles next to each other, so that they meet in the cache. */
    private List<Target> targets(int from, int to) {
        List<Target> targets = new ArrayList<>();
        for (int scenario = from; scenario < to; scenario++) {
            for (int vector = 0; vector < layout.paddedVectors(); vector += layout.width()) {
                targets.add(new Target(
                        scenario,
                        factor.base(scenario),
                        layout.vectorAt(vector) - ArrowLayout.ZEROS,
                        layout.vectorStride()));
            }
        }
        return targets;
    }

    /** Lists each segment of each vector's root. */
    private IntArray sum() {
        ArrowShape padded = layout.padded();
        List<IntStream> groups = new ArrayList<>();
        for (int vector = 0; vector < layout.paddedVectors(); vector++) {
            for (int offset = 0; offset < padded.rootSize(); offset += factor.size()) {
                int at = layout.vectorAt(vector) + offset;
                groups.add(SumKernel.group(at, at + padded.unknowns(), padded.rootSize(), padded.scenarios(), at));
            }
        }
        return SumKernel.script(groups);
    }
}
