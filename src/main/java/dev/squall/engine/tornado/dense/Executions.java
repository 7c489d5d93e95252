package dev.squall.engine.tornado.dense;

import dev.squall.engine.AdmmBlock;
import dev.squall.engine.DenseShape;
import dev.squall.qp.Execution;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Mode;
import dev.squall.qp.Precision;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The ways in which a device can iterate on a shape. All keep to what the shape asks for, as far as kernels allow. */
final class Executions {
    /** Up to this many rows, the operator stays in the cache of one multiprocessor. */
    private static final int PERSISTENT_ROWS = 160;

    /** How many entries of an operator a GPU reads in the time of a launch. */
    private static final double ENTRIES_PER_LAUNCH = 1.5e6;

    private Executions() {}

    /** Returns the choice that is made without a clock. */
    static Execution usual(DenseShape shape) {
        if (shape.asked().mode() == Mode.PERSISTENT && iterated(shape) > PersistentKernel.GROUP) {
            throw new InvalidProblemException("the persistent mode iterates on at most " + PersistentKernel.GROUP
                    + " rows, but " + shape + " has " + iterated(shape) + "; use another mode");
        }
        return complete(shape, Execution.AUTO.withMode(usualMode(shape)));
    }

    /** Lists the choices that a timing test may find fastest. */
    static List<Execution> all(DenseShape shape) {
        Set<Execution> all = new LinkedHashSet<>(List.of(usual(shape)));
        for (int lanes : Execution.LANES) {
            for (Precision precision : List.of(Precision.DOUBLE, Precision.SINGLE)) {
                all.add(complete(shape, new Execution(Mode.CONSTRAINT_SPACE, precision, lanes, 0)));
            }
            if (shape.entries(Mode.TWO_KERNELS) < shape.entries(Mode.CONSTRAINT_SPACE)) {
                all.add(complete(shape, new Execution(Mode.TWO_KERNELS, Precision.DOUBLE, lanes, 0)));
            }
        }
        if (iterated(shape) <= PersistentKernel.GROUP) {
            all.add(complete(shape, Execution.AUTO.withMode(Mode.PERSISTENT)));
        }
        return List.copyOf(all);
    }

    private static int iterated(DenseShape shape) {
        return shape.rows() - shape.firstRow(Mode.PERSISTENT);
    }

    private static Mode usualMode(DenseShape shape) {
        if (iterated(shape) <= PERSISTENT_ROWS) {
            return Mode.PERSISTENT;
        }
        boolean smaller = shape.entries(Mode.TWO_KERNELS) + ENTRIES_PER_LAUNCH < shape.entries(Mode.CONSTRAINT_SPACE);
        return smaller ? Mode.TWO_KERNELS : Mode.CONSTRAINT_SPACE;
    }

    private static Execution complete(DenseShape shape, Execution proposed) {
        Execution chosen =
                shape.asked().orElse(proposed).orElse(new Execution(Mode.AUTO, Precision.DOUBLE, 0, AdmmBlock.LENGTH));
        if (chosen.mode() == Mode.PERSISTENT) {
            return chosen.withPrecision(Precision.DOUBLE).withLanes(0);
        }
        Layout layout = Layout.of(shape, chosen);
        boolean inTwo = chosen.mode() == Mode.TWO_KERNELS;
        int columns = inTwo ? layout.rows() : layout.rows() - layout.first();
        int lanes = chosen.lanes() == 0
                ? RowProduct.lanesFor(inTwo ? layout.pn() : columns, columns)
                : Math.min(chosen.lanes(), Integer.lowestOneBit(columns));
        return chosen.withLanes(lanes).withPrecision(inTwo ? Precision.DOUBLE : chosen.precision());
    }
}
