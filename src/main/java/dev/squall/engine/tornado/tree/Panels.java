package dev.squall.engine.tornado.tree;

import dev.squall.engine.arrow.ArrowShape;
import dev.squall.engine.tornado.arrow.ArrowLayout;
import dev.squall.engine.tornado.arrow.DeviceArrow;

/** The variables, cut where the block-arrow solver cuts its tiles: the root's panels, then each stage's. */
final class Panels {
    final ArrowShape padded;

    /** The most variables of a panel. The last panels of a block may have fewer, or none. */
    final int size;

    /** The first variable of each panel, and then the number of variables. */
    final int[] starts;

    private final ArrowLayout layout;

    /** Takes a tile of K: its two panels, its address, and the distance between its columns. */
    interface TileVisitor {
        void visit(int rowPanel, int columnPanel, int at, int height);
    }

    Panels(ArrowShape shape) {
        layout = DeviceArrow.layoutOf(shape);
        padded = layout.padded();
        size = DeviceArrow.tileSize(shape);
        starts = new int[padded.unknowns() / size + 1];
        cut(0, padded.rootSize(), shape.rootSize());
        for (int scenario = 0; scenario < shape.scenarios(); scenario++) {
            for (int stage = 0; stage < shape.stages(); stage++) {
                cut(first(scenario, stage), padded.blockSize(), shape.size(stage));
            }
        }
    }

    int count() {
        return starts.length - 1;
    }

    int width(int panel) {
        return starts[panel + 1] - starts[panel];
    }

    /** Returns for each variable its place in the padded vector, plus an offset. */
    int[] places(int offset) {
        int[] places = new int[starts[count()]];
        for (int panel = 0; panel < count(); panel++) {
            for (int k = 0; k < width(panel); k++) {
                places[starts[panel] + k] = offset + panel * size + k;
            }
        }
        return places;
    }

    /** Returns where the solver's right-hand side and its solution start. */
    int vectorAt() {
        return layout.vectorAt(0);
    }

    /** Visits the tiles that a factorisation reads, but for those that are all padding. Neighbours share strips. */
    void forEachTile(TileVisitor visitor) {
        int block = padded.blockSize();
        int root = padded.rootSize();
        visitBlock(visitor, 0, root, 0, root, padded.rootAt());
        for (int scenario = 0; scenario < padded.scenarios(); scenario++) {
            for (int stage = 0; stage < padded.stages(); stage++) {
                int own = first(scenario, stage);
                visitBlock(visitor, own, block, own, block, padded.diagonalAt(scenario, stage));
                if (stage + 1 < padded.stages()) {
                    visitBlock(visitor, own, block, first(scenario, stage + 1), block, padded.linkAt(scenario, stage));
                }
                if (stage < padded.coupledStages()) {
                    visitBlock(visitor, 0, root, own, block, padded.couplingAt(scenario, stage));
                }
            }
        }
    }

    private void visitBlock(TileVisitor visitor, int top, int height, int left, int width, int at) {
        for (int j = 0; j < width / size; j++) {
            for (int i = top == left ? j : 0; i < height / size; i++) {
                if (width(top + i) > 0 && width(left + j) > 0) {
                    visitor.visit(top + i, left + j, ArrowLayout.ORIGIN + at + size * (j * height + i), height);
                }
            }
        }
    }

    private int first(int scenario, int stage) {
        return padded.unknownAt(scenario, stage) / size;
    }

    private void cut(int first, int paddedSize, int variables) {
        for (int k = 1; k <= paddedSize / size; k++) {
            starts[first + k] = starts[first] + Math.min(k * size, variables);
        }
    }
}
