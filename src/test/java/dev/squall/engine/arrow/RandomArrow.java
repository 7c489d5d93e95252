package dev.squall.engine.arrow;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.solver.ArrowMatrix;
import java.util.Arrays;
import java.util.Random;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.LinearSolverFactory_DDRM;
import org.ejml.interfaces.linsol.LinearSolverDense;

/** A seeded positive definite block-arrow matrix, held densely. It is I/10 + J'J, so its fill decays slowly. */
public final class RandomArrow {
    private final ArrowShape shape;
    private final Random random;
    private final DMatrixRMaj dense;

    public RandomArrow(ArrowShape shape, long seed) {
        this.shape = shape;
        random = new Random(seed);
        dense = new DMatrixRMaj(shape.unknowns(), shape.unknowns());
        for (int i = 0; i < shape.unknowns(); i++) {
            dense.set(i, i, 0.1);
        }
        for (int scenario = 0; scenario < shape.scenarios(); scenario++) {
            for (int stage = 0; stage < shape.stages(); stage++) {
                int at = shape.unknownAt(scenario, stage);
                if (stage < shape.coupledStages()) {
                    join(0, shape.rootSize(), at, shape.size(stage));
                }
                if (stage > 0) {
                    join(at - shape.blockSize(), shape.blockSize(), at, shape.size(stage));
                }
            }
        }
    }

    /** Returns standard normal vectors, one after another. */
    public double[] rightHandSides(int count) {
        double[] vectors = new double[count * shape.unknowns()];
        Arrays.setAll(vectors, _ -> random.nextGaussian());
        return vectors;
    }

    /** Solves with EJML's dense Cholesky. */
    public double[] solve(double[] rightHandSides) {
        LinearSolverDense<DMatrixRMaj> cholesky = LinearSolverFactory_DDRM.chol(shape.unknowns());
        assertTrue(cholesky.setA(new DMatrixRMaj(dense)));
        double[] solutions = new double[rightHandSides.length];
        DMatrixRMaj b = new DMatrixRMaj(shape.unknowns(), 1);
        DMatrixRMaj x = new DMatrixRMaj(shape.unknowns(), 1);
        for (int at = 0; at < solutions.length; at += shape.unknowns()) {
            System.arraycopy(rightHandSides, at, b.data, 0, shape.unknowns());
            cholesky.solve(b, x);
            System.arraycopy(x.data, 0, solutions, at, shape.unknowns());
        }
        return solutions;
    }

    /** Returns the matrix as users give it. */
    public ArrowMatrix matrix() {
        int root = shape.rootSize();
        ArrowMatrix matrix = new ArrowMatrix(shape).setRoot(block(0, root, 0, root));
        for (int scenario = 0; scenario < shape.scenarios(); scenario++) {
            for (int stage = 0; stage < shape.stages(); stage++) {
                int at = shape.unknownAt(scenario, stage);
                int size = shape.size(stage);
                matrix.setDiagonal(scenario, stage, block(at, size, at, size));
                if (stage + 1 < shape.stages()) {
                    matrix.setLink(scenario, stage, block(at, size, at + size, shape.size(stage + 1)));
                }
                if (stage < shape.coupledStages()) {
                    matrix.setCoupling(scenario, stage, block(0, root, at, size));
                }
            }
        }
        return matrix;
    }

    /** Returns the matrix as a machine takes it. */
    public double[] entries() {
        double[] entries = new double[shape.entries()];
        int n = shape.blockSize();
        place(block(0, shape.rootSize(), 0, shape.rootSize()), entries, shape.rootAt(), shape.rootSize());
        for (int scenario = 0; scenario < shape.scenarios(); scenario++) {
            for (int stage = 0; stage < shape.stages(); stage++) {
                int at = shape.unknownAt(scenario, stage);
                int size = shape.size(stage);
                place(block(at, size, at, size), entries, shape.diagonalAt(scenario, stage), n);
                for (int i = size; i < n; i++) {
                    entries[shape.diagonalAt(scenario, stage) + i * n + i] = 1;
                }
                if (stage > 0) {
                    place(block(at - n, n, at, size), entries, shape.linkAt(scenario, stage - 1), n);
                }
                if (stage < shape.coupledStages()) {
                    place(block(0, shape.rootSize(), at, size), entries, shape.couplingAt(scenario, stage), n);
                }
            }
        }
        return entries;
    }

    /** Adds J'J for random rows J over two ranges of unknowns. */
    private void join(int first, int firstSize, int second, int secondSize) {
        int size = firstSize + secondSize;
        int[] unknowns = new int[size];
        Arrays.setAll(unknowns, i -> i < firstSize ? first + i : second + i - firstSize);
        double[] row = new double[size];
        for (int k = 0; k < secondSize; k++) {
            Arrays.setAll(row, _ -> random.nextGaussian() / Math.sqrt(secondSize));
            for (int i = 0; i < size; i++) {
                for (int j = 0; j < size; j++) {
                    dense.data[unknowns[i] * dense.numCols + unknowns[j]] += row[i] * row[j];
                }
            }
        }
    }

    private DMatrixRMaj block(int row, int rows, int column, int columns) {
        DMatrixRMaj block = new DMatrixRMaj(rows, columns);
        for (int i = 0; i < rows; i++) {
            System.arraycopy(dense.data, (row + i) * dense.numCols + column, block.data, i * columns, columns);
        }
        return block;
    }

    private static void place(DMatrixRMaj block, double[] entries, int at, int stride) {
        for (int i = 0; i < block.numRows; i++) {
            System.arraycopy(block.data, i * block.numCols, entries, at + i * stride, block.numCols);
        }
    }
}
