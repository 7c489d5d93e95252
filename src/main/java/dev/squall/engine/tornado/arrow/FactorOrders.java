package dev.squall.engine.tornado.arrow;

import static dev.squall.engine.arrow.ArrowSchedule.NONE;
import static dev.squall.engine.tornado.arrow.Factor.ZERO;
import static dev.squall.engine.tornado.arrow.FactorKernel.LANE_LENGTH;
import static dev.squall.engine.tornado.arrow.Script.LANES;

import dev.squall.engine.arrow.ArrowShape;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Writes the orders of {@link FactorKernel}. */
final class FactorOrders {
    /** Stands for the row of the tile that starts as the identity and ends as the diagonal tile's inverse. */
    private static final int INVERSE = -1;

    private final Factor factor;
    private final TilePattern pattern;
    private final ArrowLayout layout;

    FactorOrders(Factor factor, ArrowLayout layout) {
        this.factor = factor;
        this.layout = layout;
        pattern = factor.pattern();
    }

    List<Task> tail() {
        return encode(Visits.tailElimination(pattern, layout.tiling().perStage() > 1, this::delivers));
    }

    List<Task> root() {
        return encode(Visits.rootElimination(pattern));
    }

    /**
     * Tells whether a column's U U' is subtracted along with the next column's visit. Inside a sweep over blocks of one
     * tile, that visit is a single order whose last lane would otherwise have no product.
     */
    private boolean delivers(int column) {
        int next = column + 1;
        return layout.tiling().perStage() == 1
                && column >= 0
                && pattern.phase(next) == 0
                && pattern.run(next) == pattern.run(column)
                && pattern.rows(next).length == 2
                && !pattern.inRoot(pattern.rows(next)[1]);
    }

    private List<Task> encode(List<Visit> visits) {
        return visits.stream().map(visit -> new Task(visit, steps(visit))).toList();
    }

    /** Shares a column's tiles among steps. Each step that closes the column factors the diagonal tile for itself. */
    private List<List<int[]>> steps(Visit visit) {
        int[] below = pattern.rows(visit.column());
        List<Integer> rows = new ArrayList<>();
        IntStream.of(below).filter(row -> reaches(visit.sources(), row)).forEach(rows::add);
        if (visit.closes()) {
            // Lanes without products come last, where a whole warp can skip them.
            IntStream.of(below).filter(row -> !reaches(visit.sources(), row)).forEach(rows::add);
            rows.add(INVERSE);
        } else {
            rows.addFirst(visit.column());
        }
        List<List<int[]>> steps = new ArrayList<>();
        int share = visit.closes() ? LANES - 1 : LANES;
        for (int from = 0; from < rows.size(); from += share) {
            List<Integer> lanes = new ArrayList<>(rows.subList(from, Math.min(from + share, rows.size())));
            if (visit.closes()) {
                lanes.addFirst(visit.column());
            }
            steps.add(step(visit, lanes));
        }
        if (delivers(visit.column() - 1)) {
            deliver(visit.column() - 1, steps.getFirst().getFirst());
        }
        return steps;
    }

    private boolean reaches(List<Integer> sources, int row) {
        return sources.stream().anyMatch(source -> factor.tileAt(row, source) != ZERO);
    }

    private List<int[]> step(Visit visit, List<Integer> rows) {
        int column = visit.column();
        List<int[]> orders = new ArrayList<>();
        for (int source : visit.sources()) {
            if (rows.stream().anyMatch(row -> factor.tileAt(row, source) != ZERO)) {
                orders.add(new int[LANES * LANE_LENGTH]);
                for (int lane = 0; lane < rows.size(); lane++) {
                    multiply(
                            orders.getLast(),
                            lane,
                            factor.tileAt(rows.get(lane), source),
                            factor.tileAt(column, source));
                }
            }
        }
        if (orders.isEmpty()) {
            orders.add(new int[LANES * LANE_LENGTH]);
        }
        for (int lane = 0; lane < rows.size(); lane++) {
            int row = rows.get(lane);
            begin(orders.getFirst(), lane * LANE_LENGTH, row, column, reaches(visit.earlier(), row));
            finish(orders.getLast(), lane * LANE_LENGTH, row, column, visit.closes());
        }
        return orders;
    }

    private void deliver(int source, int[] order) {
        int outer = pattern.rows(source)[1];
        int lane = LANES - 1;
        begin(order, lane * LANE_LENGTH, outer, outer, delivers(source - 1));
        multiply(order, lane, factor.tileAt(outer, source), factor.tileAt(outer, source));
        finish(order, lane * LANE_LENGTH, outer, outer, false);
    }

    /** Gives a lane its A, and its pair of lanes their B. */
    private static void multiply(int[] order, int lane, int leftAt, int rightAt) {
        if (leftAt != ZERO) {
            order[lane * LANE_LENGTH + FactorKernel.LEFT_AT] = leftAt;
            order[lane * LANE_LENGTH + FactorKernel.RIGHT_AT] = rightAt;
            order[(lane ^ 1) * LANE_LENGTH + FactorKernel.RIGHT_AT] = rightAt;
        }
    }

    private void begin(int[] order, int at, int row, int column, boolean resumes) {
        order[at + FactorKernel.CLEARS] = 1;
        if (resumes) {
            order[at + FactorKernel.RESUME_AT] = factor.tileAt(row, column);
        } else if (row != INVERSE && !pattern.inRoot(column)) {
            locateInMatrix(order, at, row, column);
        }
    }

    private void finish(int[] order, int at, int row, int column, boolean closes) {
        if (!closes) {
            order[at + FactorKernel.SUM_AT] = factor.tileAt(row, column);
        } else if (row == INVERSE) {
            order[at + FactorKernel.INVERTS] = 1;
            order[at + FactorKernel.QUOTIENT_AT] = factor.inverseAt(column);
        } else if (row != column) {
            order[at + FactorKernel.QUOTIENT_AT] = factor.tileAt(row, column);
        }
    }

    /** Points a lane at a tile of the matrix, unless the tile is fill. */
    private void locateInMatrix(int[] order, int at, int row, int column) {
        ArrowShape shape = layout.padded();
        int rowStage = pattern.stage(row);
        int stage = pattern.stage(column);
        int block;
        int next;
        int rowStride = 1;
        int columnStride = shape.blockSize();
        if (rowStage == NONE) {
            if (stage >= shape.coupledStages()) {
                return;
            }
            block = shape.couplingAt(0, stage);
            next = shape.couplingAt(1, stage);
            columnStride = shape.rootSize();
        } else if (rowStage == stage) {
            block = shape.diagonalAt(0, stage);
            next = shape.diagonalAt(1, stage);
        } else if (Math.abs(rowStage - stage) == 1) {
            block = shape.linkAt(0, Math.min(rowStage, stage));
            next = shape.linkAt(1, Math.min(rowStage, stage));
            if (rowStage > stage) {
                rowStride = shape.blockSize();
                columnStride = 1;
            }
        } else {
            return;
        }
        int corner = layout.tiling().size() * (pattern.place(row) * rowStride + pattern.place(column) * columnStride);
        order[at + FactorKernel.MATRIX_AT] = ArrowLayout.ORIGIN + block + corner;
        order[at + FactorKernel.SCENARIO_STRIDE] = next - block;
        order[at + FactorKernel.ROW_STRIDE] = rowStride;
        order[at + FactorKernel.COLUMN_STRIDE] = columnStride;
    }
}
