package dev.squall.engine.tornado.arrow;

import dev.squall.engine.Device;
import dev.squall.engine.arrow.ArrowSchedule;
import dev.squall.engine.arrow.ArrowShape;
import dev.squall.engine.arrow.Elimination;
import dev.squall.engine.tornado.Accelerators;
import dev.squall.engine.tornado.Routine;
import dev.squall.qp.Memory;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/**
 * A block-arrow system in arrays that stay on a device, and the launches that factor and solve it. Other kernels of the
 * same routine may write the matrix and the right-hand sides, and read the solutions, where the {@link #layout} says. The
 * matrix starts as the identity.
 *
 * <p>Factoring and solving take a receipt of {@link #RECEIPT_LENGTH} entries, in which their last kernel counts its run.
 * So either can end a routine that {@link Routine#downloadCounted downloads} it.
 */
public final class DeviceArrow {
    /** The entry of the receipt that factoring makes NaN if a pivot fails, and finite otherwise. */
    public static final int VERDICT = 1;

    public static final int RECEIPT_LENGTH = 2;

    /** What the scripts take on the heap while they are written, for each tile of a scenario's factor. */
    private static final double PLANNING_BYTES = 2000;

    private final ArrowSchedule schedule;
    private final ArrowLayout layout;
    private final DoubleArray matrix;
    private final DoubleArray rightHandSides;
    private final DoubleArray solutions;
    private final Factor factor;
    private final FactorLaunches factoring;
    private final SolveLaunches solving;

    /**
     * Chooses the schedule and allocates the arrays on the host. A plan takes them to the device.
     *
     * @throws dev.squall.qp.InvalidProblemException with the size needed, before allocating, if they would not fit
     */
    public DeviceArrow(Device device, ArrowShape shape, Elimination elimination, int vectors) {
        layout = new ArrowLayout(shape, vectors);
        requireRoom(device, shape, shape.coupledStages());
        schedule = Tuning.schedule(elimination, shape, layout.tiling());
        requireRoom(device, shape, schedule.rootSlots());
        factor = new Factor(new TilePattern(schedule, layout.tiling()), layout.tiling(), shape.scenarios());
        matrix = layout.identityMatrix();
        rightHandSides = layout.zeroVectors();
        solutions = layout.zeroVectors();
        factoring = new FactorLaunches(factor, layout, matrix);
        solving = new SolveLaunches(factor, layout, rightHandSides, solutions);
    }

    /** Returns the layout that a shape has with one right-hand side. */
    public static ArrowLayout layoutOf(ArrowShape shape) {
        return new ArrowLayout(shape, 1);
    }

    /** Returns the rows of the square tiles into which a shape's blocks are cut. */
    public static int tileSize(ArrowShape shape) {
        return Tiling.of(shape).size();
    }

    /** Returns about how much of a device a shape's matrix and factor take. */
    public static double usualBytes(ArrowShape shape) {
        Tiling tiling = Tiling.of(shape);
        double tiles = Factor.mostTiles(tiling, shape.stages(), shape.coupledStages());
        return 2 * (shape.scenarios() + 1.0) * tiles * tiling.area() * Double.BYTES;
    }

    public ArrowSchedule schedule() {
        return schedule;
    }

    public ArrowLayout layout() {
        return layout;
    }

    public DoubleArray matrix() {
        return matrix;
    }

    public DoubleArray rightHandSides() {
        return rightHandSides;
    }

    public DoubleArray solutions() {
        return solutions;
    }

    /** Appends the kernels that factor the matrix. They leave it as it was. */
    public Routine factor(Routine routine, DoubleArray receipt) {
        factoring.appendTo(routine, receipt);
        return routine;
    }

    /** Appends the kernels that solve for every right-hand side. They leave those and the factor as they were. */
    public Routine solve(Routine routine, DoubleArray receipt) {
        solving.appendTo(routine, receipt);
        return routine;
    }

    /** Returns what finds the cause after a factorisation has failed. */
    public Diagnosis diagnosis() {
        return new Diagnosis(factor, schedule);
    }

    /** Allows for a second copy of the matrix and the vectors, through which they travel. */
    private void requireRoom(Device device, ArrowShape shape, int rootSlots) {
        double tiles = Factor.mostTiles(layout.tiling(), shape.stages(), rootSlots);
        double factorBytes = (shape.scenarios() + 1.0) * tiles * layout.tiling().area() * Double.BYTES;
        double matrixBytes = (double) layout.padded().entries() * Double.BYTES;
        double vectorBytes = layout.vectorEntries() * Double.BYTES;
        double bytes = factorBytes + 2 * matrixBytes + 4 * vectorBytes;
        String what = "a system of " + shape;
        Memory.require(what, bytes, (double) device.memory(), "device " + device.id());
        Memory.require(
                "one array for " + what,
                Math.max(factorBytes, Math.max(matrixBytes, vectorBytes)) + CopyKernel.SLACK_BYTES,
                (double) Accelerators.largestArray(device),
                "an array on device " + device.id());
        // The host's copies are outside the heap, but Java holds them to the same limit.
        Memory.requireHeap(what, Math.max(bytes, tiles * PLANNING_BYTES));
    }
}
