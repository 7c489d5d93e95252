package dev.squall.engine.tornado.arrow;

import static dev.squall.engine.tornado.Routine.CONTEXT;

import dev.squall.engine.tornado.Routine;
import dev.squall.engine.tornado.arrow.Script.Limits;
import dev.squall.engine.tornado.arrow.Script.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** A factorisation: the tails, the sum at the root, and the root. */
final class FactorLaunches {
    private final Factor factor;
    private final DoubleArray matrix;
    private final List<Script> tails;
    private final IntArray sum;
    private final Script root;

    FactorLaunches(Factor factor, ArrowLayout layout, DoubleArray matrix) {
        this.factor = factor;
        this.matrix = matrix;
        FactorOrders orders = new FactorOrders(factor, layout);
        Limits limits = Tuning.factorLimits(layout.tiling());
        List<Target> targets = IntStream.rangeClosed(0, factor.scenarios())
                .mapToObj(scenario -> new Target(scenario, factor.base(scenario), 0, 0))
                .toList();
        tails = Script.write(orders.tail(), targets.subList(0, factor.scenarios()), limits);
        sum = sum(factor, layout);
        root = Script.write(orders.root(), List.of(targets.getLast()), limits).getFirst();
        root.report();
    }

    void appendTo(Routine routine, DoubleArray receipt) {
        tails.forEach(script -> launch(routine, script, receipt));
        SumKernel.launch(routine, sum, matrix, factor.array(), factor.size());
        launch(routine, root, receipt);
    }

    private void launch(Routine routine, Script script, DoubleArray receipt) {
        int size = factor.size();
        int slots = script.slots();
        int depth = Tuning.depth(script, size);
        routine.launch(
                script.groups(),
                slots * Script.LANES * size / depth,
                id -> new TaskPackage(
                        id,
                        FactorKernel::run,
                        CONTEXT,
                        script.table(),
                        matrix,
                        factor.array(),
                        receipt,
                        size,
                        slots,
                        depth));
    }

    /** Lists each column of each tile in the root's lower triangle. */
    private static IntArray sum(Factor factor, ArrowLayout layout) {
        TilePattern pattern = factor.pattern();
        int size = factor.size();
        int height = layout.padded().rootSize();
        List<IntStream> groups = new ArrayList<>();
        for (int column = pattern.tailColumns(); column < pattern.columns(); column++) {
            for (int row = column; row < pattern.columns(); row++) {
                int corner = ArrowLayout.ORIGIN
                        + layout.padded().rootAt()
                        + size * (pattern.place(column) * height + pattern.place(row));
                for (int j = 0; j < size; j++) {
                    int at = factor.tileAt(row, column) + j * size;
                    groups.add(SumKernel.group(
                            corner + j * height,
                            factor.base(0) + at,
                            factor.stride(),
                            factor.scenarios(),
                            factor.base(factor.scenarios()) + at));
                }
            }
        }
        return SumKernel.script(groups);
    }
}
