package dev.squall.engine.tornado.arrow;

import java.util.List;
import java.util.stream.Stream;

/** Writes the orders of {@link SolveKernel}. */
final class SolveOrders {
    private final Factor factor;
    private final TilePattern pattern;
    private final ArrowLayout layout;

    SolveOrders(Factor factor, ArrowLayout layout) {
        this.factor = factor;
        this.layout = layout;
        pattern = factor.pattern();
    }

    List<Task> tailForwards() {
        return encode(Visits.tailElimination(pattern, false, _ -> false), false, true)
                .toList();
    }

    List<Task> rootBothWays() {
        List<Visit> backwards = Visits.substitution(pattern, pattern.tailColumns(), pattern.columns());
        return Stream.concat(encode(Visits.rootElimination(pattern), false, false), encode(backwards, true, false))
                .toList();
    }

    List<Task> tailBackwards() {
        return encode(Visits.substitution(pattern, 0, pattern.tailColumns()), true, true)
                .toList();
    }

    private Stream<Task> encode(List<Visit> visits, boolean backward, boolean inScenario) {
        return visits.stream()
                .flatMap(visit -> visit.split(SolveKernel.PRODUCTS).stream())
                .map(visit -> new Task(visit, List.of(List.of(order(visit, backward, inScenario)))));
    }

    private int[] order(Visit visit, boolean backward, boolean inScenario) {
        int column = visit.column();
        boolean share = inScenario && pattern.inRoot(column);
        boolean resumes = backward || visit.from() > 0;
        int[] order = new int[SolveKernel.ORDER_LENGTH];
        order[SolveKernel.SEGMENT_AT] =
                segmentAt(column) + (share ? layout.padded().unknowns() : 0);
        order[SolveKernel.SCENARIO_STRIDE] = share ? layout.padded().rootSize() : stride(column);
        order[SolveKernel.OPENS] = resumes || share ? 0 : 1;
        order[SolveKernel.RESUMES] = resumes ? 1 : 0;
        order[SolveKernel.INVERSE_AT] = visit.closes() ? factor.inverseAt(column) : factor.identityAt();
        order[SolveKernel.BACKWARD] = backward ? 1 : 0;
        int at = SolveKernel.FIRST_PRODUCT;
        for (int source : visit.sources()) {
            order[at + SolveKernel.TILE_AT] = backward ? factor.tileAt(source, column) : factor.tileAt(column, source);
            order[at + SolveKernel.SOURCE_AT] = segmentAt(source);
            order[at + SolveKernel.SOURCE_STRIDE] = stride(source);
            at += SolveKernel.PRODUCT_LENGTH;
        }
        return order;
    }

    private int segmentAt(int column) {
        int block = pattern.inRoot(column) ? 0 : layout.padded().unknownAt(0, pattern.stage(column));
        return ArrowLayout.ZEROS + block + pattern.place(column) * factor.size();
    }

    private int stride(int column) {
        return pattern.inRoot(column) ? 0 : layout.padded().tailSize();
    }
}
