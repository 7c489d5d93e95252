package dev.squall.solver;

import dev.squall.engine.arrow.ArrowShape;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Memory;
import org.ejml.data.DMatrixRMaj;

/**
 * A symmetric block-arrow matrix K, filled block by block. It starts as zero.
 *
 * <p>A block is an EJML matrix or a row-major array of its exact size. It is copied, and one that is refused changes
 * nothing. Setting a block allocates nothing. Different threads may set different blocks at once.
 */
public final class ArrowMatrix {
    /** How far mirrored entries may differ, relative to the geometric mean of their diagonal entries. */
    private static final double ASYMMETRY = 1e-9;

    private final ArrowShape shape;
    private final double[] entries;

    private enum Block {
        DIAGONAL("the diagonal block"),
        LINK("the link"),
        COUPLING("the root coupling"),
        ROOT("the root block");

        private final String title;

        Block(String title) {
            this.title = title;
        }

        InvalidProblemException refusal(int scenario, int stage, String reason) {
            String place = this == ROOT ? "" : " of scenario " + scenario + ", stage " + stage;
            return new InvalidProblemException(title + place + " " + reason);
        }
    }

    public ArrowMatrix(ArrowShape shape) {
        Memory.requireHeap("a matrix of " + shape, (double) shape.entries() * Double.BYTES);
        this.shape = shape;
        entries = new double[shape.entries()];
        for (int scenario = 0; scenario < shape.scenarios(); scenario++) {
            for (int i = shape.lastBlockSize(); i < shape.blockSize(); i++) {
                entries[shape.diagonalAt(scenario, shape.stages() - 1) + i * shape.blockSize() + i] = 1;
            }
        }
    }

    public ArrowShape shape() {
        return shape;
    }

    /** Sets K[stage, stage], which must be symmetric. */
    public ArrowMatrix setDiagonal(int scenario, int stage, double[] block) {
        return set(Block.DIAGONAL, scenario, stage, block, block.length);
    }

    /** Sets K[stage, stage], which must be symmetric. */
    public ArrowMatrix setDiagonal(int scenario, int stage, DMatrixRMaj block) {
        return set(Block.DIAGONAL, scenario, stage, block);
    }

    /** Sets K[stage, stage + 1], and with it its transpose. */
    public ArrowMatrix setLink(int scenario, int stage, double[] block) {
        return set(Block.LINK, scenario, stage, block, block.length);
    }

    /** Sets K[stage, stage + 1], and with it its transpose. */
    public ArrowMatrix setLink(int scenario, int stage, DMatrixRMaj block) {
        return set(Block.LINK, scenario, stage, block);
    }

    /** Sets K[root, stage], and with it its transpose. */
    public ArrowMatrix setCoupling(int scenario, int stage, double[] block) {
        return set(Block.COUPLING, scenario, stage, block, block.length);
    }

    /** Sets K[root, stage], and with it its transpose. */
    public ArrowMatrix setCoupling(int scenario, int stage, DMatrixRMaj block) {
        return set(Block.COUPLING, scenario, stage, block);
    }

    /** Sets K[root, root], which must be symmetric. */
    public ArrowMatrix setRoot(double[] block) {
        return set(Block.ROOT, 0, 0, block, block.length);
    }

    /** Sets K[root, root], which must be symmetric. */
    public ArrowMatrix setRoot(DMatrixRMaj block) {
        return set(Block.ROOT, 0, 0, block);
    }

    /** Returns the storage itself, laid out as the shape says. */
    double[] entries() {
        return entries;
    }

    private ArrowMatrix set(Block kind, int scenario, int stage, DMatrixRMaj block) {
        requirePlace(kind, scenario, stage);
        if (block.numRows != rows(kind, stage) || block.numCols != columns(kind, stage)) {
            throw wrongSize(kind, scenario, stage, "is " + block.numRows + " x " + block.numCols);
        }
        return set(kind, scenario, stage, block.data, block.numRows * block.numCols);
    }

    private ArrowMatrix set(Block kind, int scenario, int stage, double[] block, int length) {
        requirePlace(kind, scenario, stage);
        int rows = rows(kind, stage);
        int columns = columns(kind, stage);
        if (length != rows * columns) {
            throw wrongSize(kind, scenario, stage, "has " + length + " entries");
        }
        for (int i = 0; i < length; i++) {
            if (!Double.isFinite(block[i])) {
                throw kind.refusal(
                        scenario, stage, "holds " + block[i] + " at (" + i / columns + ", " + i % columns + ")");
            }
        }
        if (kind == Block.DIAGONAL || kind == Block.ROOT) {
            requireSymmetric(kind, scenario, stage, block, rows);
            copySymmetric(block, rows, offset(kind, scenario, stage), kind == Block.ROOT ? rows : shape.blockSize());
        } else {
            int at = offset(kind, scenario, stage);
            for (int i = 0; i < rows; i++) {
                System.arraycopy(block, i * columns, entries, at + i * shape.blockSize(), columns);
            }
        }
        return this;
    }

    private void copySymmetric(double[] block, int size, int at, int stride) {
        for (int i = 0; i < size; i++) {
            for (int j = 0; j <= i; j++) {
                entries[at + i * stride + j] = block[i * size + j];
                entries[at + j * stride + i] = block[i * size + j];
            }
        }
    }

    private static void requireSymmetric(Block kind, int scenario, int stage, double[] block, int size) {
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < i; j++) {
                double lower = block[i * size + j];
                double upper = block[j * size + i];
                if (lower != upper && Math.abs(lower - upper) > ASYMMETRY * scale(block, size, i, j)) {
                    throw kind.refusal(
                            scenario,
                            stage,
                            "is not symmetric: (" + i + ", " + j + ") is " + lower + " and its mirror is " + upper);
                }
            }
        }
    }

    private static double scale(double[] block, int size, int i, int j) {
        return Math.sqrt(Math.abs(block[i * size + i])) * Math.sqrt(Math.abs(block[j * size + j]));
    }

    private void requirePlace(Block kind, int scenario, int stage) {
        int stages = switch (kind) {
            case DIAGONAL, ROOT -> shape.stages();
            case LINK -> shape.stages() - 1;
            case COUPLING -> shape.coupledStages();
        };
        if (scenario < 0 || scenario >= shape.scenarios() || stage < 0 || stage >= stages) {
            throw kind.refusal(scenario, stage, "does not exist in " + shape + "; both count from 0");
        }
    }

    private InvalidProblemException wrongSize(Block kind, int scenario, int stage, String found) {
        return kind.refusal(
                scenario, stage, "must be " + rows(kind, stage) + " x " + columns(kind, stage) + ", but " + found);
    }

    private int rows(Block kind, int stage) {
        return kind == Block.ROOT || kind == Block.COUPLING ? shape.rootSize() : shape.size(stage);
    }

    private int columns(Block kind, int stage) {
        return kind == Block.ROOT ? shape.rootSize() : shape.size(kind == Block.LINK ? stage + 1 : stage);
    }

    private int offset(Block kind, int scenario, int stage) {
        return switch (kind) {
            case DIAGONAL -> shape.diagonalAt(scenario, stage);
            case LINK -> shape.linkAt(scenario, stage);
            case COUPLING -> shape.couplingAt(scenario, stage);
            case ROOT -> shape.rootAt();
        };
    }
}
