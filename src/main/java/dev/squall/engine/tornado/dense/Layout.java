package dev.squall.engine.tornado.dense;

import static dev.squall.engine.tornado.machine.Sizes.ROWS;
import static dev.squall.engine.tornado.machine.Sizes.VARIABLES;

import dev.squall.engine.DenseShape;
import dev.squall.engine.Device;
import dev.squall.engine.Reg;
import dev.squall.engine.Vec;
import dev.squall.engine.tornado.machine.WorkspacePool;
import dev.squall.qp.Execution;
import dev.squall.qp.Mode;
import dev.squall.qp.Precision;
import java.util.stream.IntStream;

/**
 * Where everything lies on the device. Shapes that pad to the same sizes have equal layouts, and so share their kernels.
 *
 * <p>The padded rows of G are the pn variables, then the pm rows of C. The state's vectors have no such gap.
 *
 * @param pn n, padded
 * @param pm m, padded
 * @param first the first padded row that ADMM iterates on: 0 or pn
 */
record Layout(int pn, int pm, int first, Execution execution) implements WorkspacePool.Blueprint<Workspace> {
    /** Where a matrix starts in its array: past the array's header, on a cache line. */
    static final int ORIGIN = 14;

    /** Blocks are recorded at each multiple of this many iterations. */
    static final int GRAIN = 12;

    static Layout of(DenseShape shape, Execution execution) {
        int pn = pad(shape.variables());
        return new Layout(pn, pad(shape.denseRows()), shape.firstRow(execution.mode()) == 0 ? 0 : pn, execution);
    }

    /** Returns where the state holds a padded row. A branch here would hold up the loads around it. */
    static int rowOf(int padded, int n, int pn) {
        return padded + Math.min(padded / pn, 1) * (n - pn);
    }

    /** Returns what {@link #rowOf} is below for a true row, and is not for padding. */
    static int endFor(double[] w, int padded, int pn) {
        return (int) w[padded < pn ? VARIABLES : ROWS];
    }

    /** Returns where the matrices' array holds C', after P and C. All three are stored by rows. */
    static int transposeAt(int pn, int pm) {
        return ORIGIN + (pn + pm) * pn;
    }

    /** Returns where the bank holds the selected operator, given the entries of one. */
    static int operatorAt(double[] w, int entries) {
        return ORIGIN + entries * (int) w[Reg.SLOT];
    }

    /** Returns the length of a column of the tall matrix {@code [K; I; C]}, which is stored by columns. */
    static int height(int pn, int pm) {
        return 2 * pn + pm;
    }

    int rows() {
        return pn + pm;
    }

    int stride() {
        return Vec.stride(rows());
    }

    /** Returns how many rows of each operator are stored. */
    int operatorRows() {
        return execution.mode() == Mode.TWO_KERNELS ? pn : rows();
    }

    // The lengths of the large arrays, which may be more than an array can hold.

    double matricesLength() {
        return ORIGIN + pn * (pn + 2.0 * pm);
    }

    double tallLength() {
        return ORIGIN + pn * (2.0 * pn + pm);
    }

    double bankLength() {
        return ORIGIN + DenseShape.SLOTS * (double) operatorRows() * rows();
    }

    /** Returns the lengths at which blocks are recorded. */
    int[] blockLengths() {
        int longest = execution.blockLength();
        return IntStream.rangeClosed(1, Math.ceilDiv(longest, GRAIN))
                .map(grains -> Math.min(grains * GRAIN, longest))
                .toArray();
    }

    boolean rounds() {
        return execution.precision() == Precision.SINGLE;
    }

    double roundedLength() {
        return rounds() ? RoundedKernels.ROUNDED_ORIGIN + Math.pow(rows() - first, 2) : 0;
    }

    /** Returns the memory of a machine. TornadoVM keeps as much again on the host. */
    @Override
    public double bytes() {
        double staged = (double) pn * rows();
        return Float.BYTES * roundedLength()
                + Double.BYTES * (matricesLength() + tallLength() + bankLength() + staged + 4.0 * Vec.COUNT * rows());
    }

    @Override
    public Workspace build(Device device) {
        return new Workspace(device, this);
    }

    private static int pad(int size) {
        return size <= 64 ? 64 : Math.ceilDiv(size, 128) * 128;
    }
}
