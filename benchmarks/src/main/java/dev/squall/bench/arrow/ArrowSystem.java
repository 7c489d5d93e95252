package dev.squall.bench.arrow;

import dev.squall.engine.arrow.ArrowShape;
import dev.squall.solver.ArrowMatrix;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A block-arrow matrix K, summed from rows and held apart from any solver. Stage −1 of every scenario is the root.
 * Different threads may add to different scenarios at once.
 */
public final class ArrowSystem {
    static final int ROOT = -1;

    private final ArrowShape shape;

    /** K[stage, stage] by scenario and stage + 1. The root's block is the sum of every scenario's first. */
    private final double[][][] diagonal;

    /** K[stage − 1, stage] by scenario and stage. */
    private final double[][][] link;

    /** Receives one block of K's upper triangle, with the position of its first entry. */
    interface Blocks {
        void accept(int top, int left, int columns, double[] block);
    }

    ArrowSystem(ArrowShape shape) {
        this.shape = shape;
        diagonal = new double[shape.scenarios()][shape.stages() + 1][];
        link = new double[shape.scenarios()][shape.stages()][];
        for (int scenario = 0; scenario < shape.scenarios(); scenario++) {
            Arrays.setAll(diagonal[scenario], next -> new double[size(next - 1) * size(next - 1)]);
            Arrays.setAll(link[scenario], stage -> new double[size(stage - 1) * size(stage)]);
        }
    }

    public ArrowShape shape() {
        return shape;
    }

    /** Returns K in the form that Squall takes. */
    public ArrowMatrix toMatrix() {
        ArrowMatrix matrix = new ArrowMatrix(shape).setRoot(root());
        for (int scenario = 0; scenario < shape.scenarios(); scenario++) {
            matrix.setCoupling(scenario, 0, link[scenario][0]);
            for (int stage = 0; stage < shape.stages(); stage++) {
                matrix.setDiagonal(scenario, stage, diagonal[scenario][stage + 1]);
                if (stage > 0) {
                    matrix.setLink(scenario, stage - 1, link[scenario][stage]);
                }
            }
        }
        return matrix;
    }

    /** Returns the largest of ‖b − Kx‖₂ / ‖b‖₂ over vectors that follow one another in both arrays. */
    public double relativeResidual(double[] b, double[] x) {
        double[] residual = b.clone();
        int n = shape.unknowns();
        return IntStream.range(0, b.length / n)
                .mapToDouble(vector -> {
                    int at = vector * n;
                    forEachBlock((top, left, columns, block) ->
                            subtractProduct(at + top, at + left, columns, block, x, residual));
                    return norm(residual, at, n) / norm(b, at, n);
                })
                .max()
                .orElseThrow();
    }

    int size(int stage) {
        return stage == ROOT ? shape.rootSize() : shape.size(stage);
    }

    /** Adds a weight to the diagonal entries of a stage from {@code first} on. */
    void addDiagonal(int scenario, int stage, int first, double weight) {
        for (int i = first; i < size(stage); i++) {
            diagonal[scenario][stage + 1][i * size(stage) + i] += weight;
        }
    }

    /** Adds a'a for a row a within one stage. */
    void addRow(int scenario, int stage, double[] row) {
        addOuterProduct(row, row, diagonal[scenario][stage + 1]);
    }

    /** Adds a'a for a row a across a stage and the one before it. */
    void addRow(int scenario, int stage, double[] before, double[] row) {
        addRow(scenario, stage - 1, before);
        addRow(scenario, stage, row);
        addOuterProduct(before, row, link[scenario][stage]);
    }

    /** Visits the blocks on and above the diagonal; those of one block row come from left to right. */
    void forEachBlock(Blocks blocks) {
        blocks.accept(0, 0, shape.rootSize(), root());
        for (int scenario = 0; scenario < shape.scenarios(); scenario++) {
            int before = 0;
            for (int stage = 0; stage < shape.stages(); stage++) {
                int at = shape.unknownAt(scenario, stage);
                blocks.accept(before, at, size(stage), link[scenario][stage]);
                blocks.accept(at, at, size(stage), diagonal[scenario][stage + 1]);
                before = at;
            }
        }
    }

    private double[] root() {
        double[] root = new double[shape.rootSize() * shape.rootSize()];
        for (double[][] tail : diagonal) {
            Arrays.setAll(root, i -> root[i] + tail[0][i]);
        }
        return root;
    }

    private static void addOuterProduct(double[] left, double[] right, double[] block) {
        for (int i = 0; i < left.length; i++) {
            for (int j = 0; left[i] != 0 && j < right.length; j++) {
                block[i * right.length + j] += left[i] * right[j];
            }
        }
    }

    private static void subtractProduct(int top, int left, int columns, double[] block, double[] x, double[] residual) {
        for (int i = 0; i < block.length / columns; i++) {
            for (int j = 0; j < columns; j++) {
                residual[top + i] -= block[i * columns + j] * x[left + j];
                if (top != left) {
                    residual[left + j] -= block[i * columns + j] * x[top + i];
                }
            }
        }
    }

    private static double norm(double[] vectors, int at, int length) {
        return Math.sqrt(Arrays.stream(vectors, at, at + length).map(v -> v * v).sum());
    }
}
