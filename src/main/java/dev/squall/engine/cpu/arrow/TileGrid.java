package dev.squall.engine.cpu.arrow;

import dev.squall.engine.arrow.ArrowShape;

/**
 * A shape's unknowns cut into panels of up to {@link #SIZE}, none of which crosses a block. The root's panels come
 * first. Every stage has equally many, so those of a short last stage may be empty. Two panels meet in a tile of K.
 */
public record TileGrid(ArrowShape shape) {
    public static final int SIZE = WithinBlocks.SIZE;

    /** Returns the first unknown of each panel, and then the number of unknowns. */
    public int[] starts() {
        int[] starts = new int[panelAt(shape.scenarios(), 0) + 1];
        for (int i = 0; i < rootPanels(); i++) {
            starts[i] = i * SIZE;
        }
        for (int scenario = 0; scenario < shape.scenarios(); scenario++) {
            for (int stage = 0; stage < shape.stages(); stage++) {
                for (int i = 0; i < stagePanels(); i++) {
                    starts[panelAt(scenario, stage) + i] =
                            shape.unknownAt(scenario, stage) + Math.min(i * SIZE, shape.size(stage));
                }
            }
        }
        starts[starts.length - 1] = shape.unknowns();
        return starts;
    }

    int panelAt(int scenario, int stage) {
        return rootPanels() + (scenario * shape.stages() + stage) * stagePanels();
    }

    private int rootPanels() {
        return Math.ceilDiv(shape.rootSize(), SIZE);
    }

    private int stagePanels() {
        return Math.ceilDiv(shape.blockSize(), SIZE);
    }
}
