package dev.squall.engine.tornado.arrow;

import dev.squall.engine.Device;
import dev.squall.engine.arrow.ArrowMachine;
import dev.squall.engine.arrow.ArrowSchedule;
import dev.squall.engine.tornado.Plan;
import dev.squall.engine.tornado.Routine;
import java.util.List;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/** A block-arrow system on a TornadoVM device, with a routine for each operation of the seam. */
final class TornadoArrowMachine implements ArrowMachine {
    private final DeviceArrow arrow;
    private final ArrowLayout layout;
    private final DoubleArray matrix;
    private final DoubleArray right;
    private final DoubleArray solution;
    private final DoubleArray verdict = new DoubleArray(DeviceArrow.RECEIPT_LENGTH);
    private final Routine loadMatrix;
    private final Routine factor;
    private final Diagnosis diagnosis;
    private final Routine loadRight;
    private final Routine solve;
    private final Routine readSolution;
    private final Plan plan;
    private int loaded;
    private int solved;

    TornadoArrowMachine(Device device, DeviceArrow arrow) {
        this.arrow = arrow;
        layout = arrow.layout();
        matrix = layout.identityMatrix();
        right = layout.zeroVectors();
        solution = layout.zeroVectors();
        DoubleArray receipt = new DoubleArray(DeviceArrow.RECEIPT_LENGTH);
        loadMatrix = CopyKernel.copy(matrix, arrow.matrix()).upload(matrix);
        factor = arrow.factor(new Routine(), verdict).downloadCounted(verdict);
        diagnosis = arrow.diagnosis();
        loadRight = CopyKernel.copy(right, arrow.rightHandSides()).upload(right);
        solve = arrow.solve(new Routine(), receipt).downloadCounted(receipt);
        readSolution = CopyKernel.copy(arrow.solutions(), solution).download(solution);
        List<Routine> routines = List.of(loadMatrix, factor, diagnosis.routine(), loadRight, solve, readSolution);
        plan = new Plan(device, routines);
        try {
            // A routine's first run compiles it.
            routines.forEach(plan::run);
        } catch (RuntimeException e) {
            plan.close();
            throw e;
        }
    }

    @Override
    public ArrowSchedule schedule() {
        return arrow.schedule();
    }

    @Override
    public void loadMatrix(double[] entries) {
        layout.writeMatrix(entries, matrix);
        plan.run(loadMatrix);
    }

    @Override
    public int factor() {
        plan.run(factor);
        return Double.isNaN(verdict.get(DeviceArrow.VERDICT)) ? diagnosis.breakdown(plan) : ArrowSchedule.NONE;
    }

    @Override
    public void loadRightHandSides(double[] vectors, int count) {
        layout.writeVectors(vectors, count, right);
        plan.run(loadRight);
        loaded = count;
    }

    @Override
    public void solve() {
        plan.run(solve);
        solved = loaded;
    }

    @Override
    public void readSolutions(double[] vectors) {
        plan.run(readSolution);
        layout.readVectors(solution, solved, vectors);
    }

    @Override
    public void close() {
        plan.close();
    }
}
