package dev.squall.engine.cpu.arrow;

import static dev.squall.engine.cpu.arrow.TileGrid.SIZE;

import java.util.Arrays;

/** Has a source write its tiles into the factor's own storage, so that K is never held. For a sweep only. */
final class AssembledColumns implements Columns {
    private final Layout layout;
    private final Tiling tiling;
    private final TileGrid grid;
    private final TileSource source;

    /** For each bundle, room for a tile that the tiling stores in another form. */
    private final double[][] scratch;

    AssembledColumns(Layout layout, TileSource source) {
        this.layout = layout;
        this.source = source;
        tiling = layout.tiling;
        grid = new TileGrid(layout.shape);
        scratch = new double[layout.bundles][SIZE * SIZE];
    }

    @Override
    public void write(int bundle, int stage, double[] tails) {
        int tiles = layout.tiles;
        if (layout.members(bundle) < tiling.bundle) {
            Arrays.fill(tails, layout.l(stage), layout.end(stage), 0);
            tiling.padTriangle(tails, layout.l(stage), tiles);
        }
        for (int member = 0; member < layout.members(bundle); member++) {
            int scenario = bundle * tiling.bundle + member;
            int own = grid.panelAt(scenario, stage);
            writeBlock(own, own, tiles, tiles, scratch[bundle], tails, layout.l(stage) + member);
            if (stage > 0) {
                int inner = grid.panelAt(scenario, stage - 1);
                writeBlock(inner, own, tiles, tiles, scratch[bundle], tails, layout.v(stage) + member);
            }
            if (layout.touchesRoot(stage)) {
                writeBlock(0, own, layout.rootTiles, tiles, scratch[bundle], tails, layout.f(stage) + member);
            }
        }
    }

    @Override
    public int lastChanged(int bundle, int stage) {
        int last = -1;
        for (int member = 0; member < layout.members(bundle); member++) {
            int scenario = bundle * tiling.bundle + member;
            int found = stage;
            while (found > last && !source.changed(grid.panelAt(scenario, found), grid.panelAt(scenario, found + 1))) {
                found--;
            }
            last = found;
        }
        return last;
    }

    @Override
    public void writeRoot(double[] root) {
        Arrays.fill(root, 0);
        tiling.padTriangle(root, 0, layout.rootTiles);
        writeBlock(0, 0, layout.rootTiles, layout.rootTiles, scratch[0], root, 0);
    }

    /** Writes the block that starts at two panels, as a triangle if they are the same. Sizes count the tiling's tiles. */
    private void writeBlock(int top, int left, int height, int width, double[] tile, double[] to, int at) {
        int span = SIZE / tiling.size;
        boolean triangle = top == left;
        for (int i = 0, row = top; i < height; i += span, row++) {
            for (int j = 0, column = left; j < (triangle ? i + 1 : width); j += span, column++) {
                if (span == 1) {
                    source.write(row, column, to, at + offset(triangle, width, i, j));
                    continue;
                }
                source.write(row, column, tile, 0);
                for (int k = i; k < Math.min(height, i + span); k++) {
                    for (int l = j; l < Math.min(triangle ? k + 1 : width, j + span); l++) {
                        int from = (k - i + (l - j) * SIZE) * tiling.size;
                        int size = tiling.size;
                        tiling.pack(tile, from, 1, SIZE, size, size, to, at + offset(triangle, width, k, l));
                    }
                }
            }
        }
    }

    private int offset(boolean triangle, int width, int i, int j) {
        return (triangle ? tiling.triangle(i) : i * width * tiling.area) + j * tiling.area;
    }
}
