package dev.squall.engine.tornado.arrow;

import dev.squall.engine.arrow.ArrowShape;

/**
 * How blocks are cut into square tiles.
 *
 * @param size the rows of a tile
 * @param perStage the tiles along one side of a stage's block
 * @param perRoot the tiles along one side of the root
 */
record Tiling(int size, int perStage, int perRoot) {
    /** Rows of a larger tile would not stay in registers. */
    static final int LARGEST = 16;

    /** Chooses the fewest tiles for a block, and then the smallest. */
    static Tiling of(ArrowShape shape) {
        int perStage = Math.ceilDiv(shape.blockSize(), LARGEST);
        int size = Math.ceilDiv(shape.blockSize(), perStage * Script.LANES) * Script.LANES;
        return new Tiling(size, perStage, Math.ceilDiv(shape.rootSize(), size));
    }

    /** Returns the entries of a tile. */
    int area() {
        return size * size;
    }

    /** Returns the shape with every block filled up to whole tiles. */
    ArrowShape pad(ArrowShape shape) {
        int block = perStage * size;
        return new ArrowShape(shape.scenarios(), shape.stages(), block, block, perRoot * size, shape.coupledStages());
    }
}
