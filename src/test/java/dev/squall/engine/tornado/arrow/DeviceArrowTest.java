package dev.squall.engine.tornado.arrow;

import static dev.squall.engine.tornado.Routine.CONTEXT;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.engine.arrow.ArrowSchedule;
import dev.squall.engine.arrow.ArrowShape;
import dev.squall.engine.arrow.Elimination;
import dev.squall.engine.tornado.Plan;
import dev.squall.engine.tornado.Routine;
import dev.squall.engine.tornado.TestDevice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/** Uses the solver as other kernels do: between theirs, in one routine, through the layout. */
class DeviceArrowTest {
    /** Enough runs to fill a device, which is when threads take two lanes each. */
    private static final ArrowShape SHAPE = ArrowShape.of(160, 20, 16);

    private static final int SIZE = SHAPE.blockSize();
    private static final int GROUP_SIZE = 256;

    /** A row of A in K = ρI + A'A. It joins a stage to the one before, or stage 0 to the root. */
    @SuppressWarnings("ArrayRecordComponent") // Rows are never compared.
    private record Row(int scenario, int stage, double[] inner, double[] outer) {
        int innerAt() {
            return stage == 0 ? 0 : SHAPE.unknownAt(scenario, stage - 1);
        }

        int outerAt() {
            return SHAPE.unknownAt(scenario, stage);
        }
    }

    static void copy(KernelContext context, DoubleArray from, DoubleArray to) {
        to.set(context.globalIdx, from.get(context.globalIdx));
    }

    @Test
    void chainedKernelsAssembleSolveAndReadInOneRoutine() {
        DeviceArrow arrow = new DeviceArrow(TestDevice.get(), SHAPE, Elimination.hybrid(4), 1);
        assertEquals(SHAPE, arrow.layout().padded());
        DoubleArray matrix = new DoubleArray(arrow.matrix().getSize());
        DoubleArray b = new DoubleArray(arrow.rightHandSides().getSize());
        DoubleArray x = new DoubleArray(arrow.solutions().getSize());
        DoubleArray verdict = new DoubleArray(DeviceArrow.RECEIPT_LENGTH);
        Routine routine = new Routine().upload(matrix).upload(b).download(x).download(verdict);
        append(routine, matrix, arrow.matrix());
        append(routine, b, arrow.rightHandSides());
        arrow.solve(arrow.factor(routine, verdict), verdict);
        append(routine, arrow.solutions(), x);
        Diagnosis diagnosis = arrow.diagnosis();
        Random random = new Random(7);
        List<Row> rows = rows(random);
        int origin = arrow.layout().vectorAt(0);
        double[] right = random.doubles(SHAPE.unknowns(), -1, 1).toArray();
        for (int i = 0; i < right.length; i++) {
            b.set(origin + i, right[i]);
        }
        try (Plan plan = new Plan(TestDevice.get(), List.of(routine, diagnosis.routine()))) {
            assemble(rows, 1, matrix);
            matrix.set(ArrowLayout.ORIGIN + SHAPE.diagonalAt(117, 6), -1);
            plan.run(routine);
            assertTrue(Double.isNaN(verdict.get(DeviceArrow.VERDICT)));
            assertEquals(arrow.schedule().breakdown(117, 6), diagnosis.breakdown(plan));
            // An interior-point method ends with a condition number like the second's.
            for (double regularisation : new double[] {1, 1e-11}) {
                assemble(rows, regularisation, matrix);
                plan.run(routine);
                assertTrue(Double.isFinite(verdict.get(DeviceArrow.VERDICT)));
                double[] solution = Arrays.copyOfRange(x.toHeapArray(), origin, origin + right.length);
                double error = backwardError(rows, regularisation, solution, right);
                assertTrue(error < 1e-12, "backward error " + error + " at " + regularisation);
            }
        }
    }

    @Test
    void theFactorIsWithinItsBoundAndLinearInTheStages() {
        Random random = new Random(11);
        for (int trial = 0; trial < 200; trial++) {
            int stages = random.nextInt(1, 40);
            ArrowShape shape = ArrowShape.of(1, stages, random.nextInt(1, 50))
                    .withRootSize(random.nextInt(1, 40))
                    .withCoupledStages(1 + random.nextInt(stages));
            ArrowSchedule schedule = Elimination.hybrid(random.nextInt(2, 12)).schedule(shape, 1);
            Tiling tiling = Tiling.of(shape);
            double bound = Factor.mostTiles(tiling, stages, schedule.rootSlots()) * tiling.size() * tiling.size();
            assertTrue(stride(schedule) <= bound, shape.toString());
        }
        for (int stages : new int[] {20, 160, 1280}) {
            int entries = stride(Elimination.ODD_EVEN.schedule(ArrowShape.of(1, stages, SIZE), 1));
            assertTrue(entries < 3.6 * stages * SIZE * SIZE, entries + " entries for " + stages + " stages");
        }
    }

    private static int stride(ArrowSchedule schedule) {
        Tiling tiling = Tiling.of(schedule.shape());
        return new Factor(new TilePattern(schedule, tiling), tiling, 1).stride();
    }

    private static void append(Routine routine, DoubleArray from, DoubleArray to) {
        routine.launch(
                from.getSize() / GROUP_SIZE,
                GROUP_SIZE,
                id -> new TaskPackage(id, DeviceArrowTest::copy, CONTEXT, from, to));
    }

    /** Returns fewer rows than unknowns, as dynamics with inputs have. */
    private static List<Row> rows(Random random) {
        List<Row> rows = new ArrayList<>();
        for (int block = 0; block < SHAPE.scenarios() * SHAPE.stages(); block++) {
            for (int state = 0; state < SIZE - 4; state++) {
                double[] outer = new double[SIZE];
                outer[state] = -1;
                rows.add(new Row(
                        block / SHAPE.stages(),
                        block % SHAPE.stages(),
                        random.doubles(SIZE, -0.4, 0.4).toArray(),
                        outer));
            }
        }
        return rows;
    }

    private static void assemble(List<Row> rows, double regularisation, DoubleArray matrix) {
        matrix.init(0);
        for (int i = 0; i < SIZE; i++) {
            matrix.set(ArrowLayout.ORIGIN + SHAPE.rootAt() + i * (SIZE + 1), regularisation);
            for (int block = 0; block < SHAPE.scenarios() * SHAPE.stages(); block++) {
                int at = SHAPE.diagonalAt(block / SHAPE.stages(), block % SHAPE.stages());
                matrix.set(ArrowLayout.ORIGIN + at + i * (SIZE + 1), regularisation);
            }
        }
        for (Row row : rows) {
            int scenario = row.scenario();
            int before = row.stage() - 1;
            addOuterProduct(
                    matrix, before < 0 ? SHAPE.rootAt() : SHAPE.diagonalAt(scenario, before), row.inner(), row.inner());
            addOuterProduct(
                    matrix,
                    before < 0 ? SHAPE.couplingAt(scenario, 0) : SHAPE.linkAt(scenario, before),
                    row.inner(),
                    row.outer());
            addOuterProduct(matrix, SHAPE.diagonalAt(scenario, row.stage()), row.outer(), row.outer());
        }
    }

    private static void addOuterProduct(DoubleArray matrix, int block, double[] left, double[] right) {
        for (int entry = 0; entry < SIZE * SIZE; entry++) {
            int at = ArrowLayout.ORIGIN + block + entry;
            matrix.set(at, matrix.get(at) + left[entry % SIZE] * right[entry / SIZE]);
        }
    }

    /** Returns the largest entry of Kx − b, over the largest of x. The root, where all scenarios meet, gives K a norm of hundreds. */
    private static double backwardError(List<Row> rows, double regularisation, double[] x, double[] b) {
        double[] residual = new double[x.length];
        Arrays.setAll(residual, i -> regularisation * x[i] - b[i]);
        for (Row row : rows) {
            double product = 0;
            for (int i = 0; i < SIZE; i++) {
                product += row.inner()[i] * x[row.innerAt() + i] + row.outer()[i] * x[row.outerAt() + i];
            }
            for (int i = 0; i < SIZE; i++) {
                residual[row.innerAt() + i] += product * row.inner()[i];
                residual[row.outerAt() + i] += product * row.outer()[i];
            }
        }
        return largest(residual) / largest(x);
    }

    private static double largest(double[] values) {
        return Arrays.stream(values).map(Math::abs).max().orElseThrow();
    }
}
