package dev.squall.engine.cpu.arrow;

import dev.squall.engine.arrow.ArrowShape;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * Right-hand sides and their solutions, padded to whole tiles. Several are interleaved in groups. A bundle's
 * array holds its own copy of the root and then the stages, each with all of its groups.
 */
final class Vectors {
    private final Layout layout;
    private final ArrowShape shape;
    private final Tiling tiling;
    private final Crew crew;
    private final double[][] given;
    private final double[][] solution;
    private final double[] givenRoot;
    private final double[] solvedRoot;
    private final IntConsumer copyBundle = this::copyBundle;
    private Kernels kernels;
    private int count;
    private int groups;
    private int stageStep;
    private int rootStep;

    /** The caller's array while it is being copied. */
    private double[] plain = {};

    private boolean loading;

    Vectors(Layout layout, int capacity, Crew crew) {
        this.layout = layout;
        this.crew = crew;
        shape = layout.shape;
        tiling = layout.tiling;
        kernels = tiling.single;
        given = new double[layout.bundles][(int) length(layout, capacity)];
        solution = new double[layout.bundles][given[0].length];
        givenRoot = new double[(int) (layout.rootTiles * step(tiling, capacity))];
        solvedRoot = new double[givenRoot.length];
    }

    /** Returns the length of a bundle's array, which may be more than an array can have. */
    static double length(Layout layout, int capacity) {
        return (layout.rootTiles + (double) layout.shape.stages() * layout.tiles) * step(layout.tiling, capacity);
    }

    Kernels kernels() {
        return kernels;
    }

    int groups() {
        return groups;
    }

    double[] solution(int bundle) {
        return solution[bundle];
    }

    int at(int stage, int group) {
        return rootLength() + (stage * groups + group) * stageStep;
    }

    int rootAt(int group) {
        return group * rootStep;
    }

    int rootLength() {
        return groups * rootStep;
    }

    /** Starts the solutions of a range of stages as their right-hand sides. */
    void start(int bundle, int first, int last) {
        int at = at(first, 0);
        System.arraycopy(given[bundle], at, solution[bundle], at, at(last + 1, 0) - at);
    }

    /** Starts the root's solution as its right-hand side, and returns it. */
    double[] startRoot() {
        System.arraycopy(givenRoot, 0, solvedRoot, 0, rootLength());
        return solvedRoot;
    }

    /** Copies the root's solution to every scenario of a bundle. */
    void spreadRoot(int bundle) {
        for (int member = 0; member < tiling.bundle; member++) {
            Tiling.copy(
                    solvedRoot,
                    0,
                    tiling.bundle,
                    solution[bundle],
                    member,
                    tiling.bundle,
                    rootLength() / tiling.bundle);
        }
    }

    void load(double[] vectors, int loaded) {
        if (loaded != count) {
            arrange(loaded);
        }
        loading = true;
        copyAll(vectors, givenRoot);
    }

    void read(double[] vectors) {
        loading = false;
        copyAll(vectors, solvedRoot);
    }

    /** Returns the numbers in a tile's worth of unknowns of all groups. */
    private static double step(Tiling tiling, int count) {
        return count == 1 ? tiling.single.step : (double) tiling.spanning(count) * tiling.panel.step;
    }

    /** Lays the arrays out for another number of vectors, and clears what has become padding. */
    private void arrange(int loaded) {
        count = loaded;
        kernels = count == 1 ? tiling.single : tiling.panel;
        groups = tiling.spanning(count);
        stageStep = layout.tiles * kernels.step;
        rootStep = layout.rootTiles * kernels.step;
        Arrays.fill(givenRoot, 0);
        for (double[] tails : given) {
            Arrays.fill(tails, 0, at(shape.stages(), 0), 0);
        }
    }

    private void copyAll(double[] vectors, double[] root) {
        plain = vectors;
        crew.share(layout.bundles, copyBundle);
        copy(0, shape.rootSize(), root, 0, rootStep);
        plain = root; // Lets the caller's array be collected.
    }

    private void copyBundle(int bundle) {
        double[] tiled = loading ? given[bundle] : solution[bundle];
        for (int stage = 0; stage < shape.stages(); stage++) {
            for (int member = 0; member < layout.members(bundle); member++) {
                int unknown = shape.unknownAt(bundle * tiling.bundle + member, stage);
                copy(unknown, shape.size(stage), tiled, at(stage, 0) + member, stageStep);
            }
        }
    }

    /** Copies a range of unknowns of every vector, from or to the caller's array. */
    private void copy(int unknown, int size, double[] tiled, int at, int groupStep) {
        int stride = kernels.width * tiling.bundle;
        for (int group = 0; group < groups; group++) {
            int first = group * kernels.width;
            for (int vector = first; vector < Math.min(count, first + kernels.width); vector++) {
                int plainAt = vector * shape.unknowns() + unknown;
                int tiledAt = at + group * groupStep + (vector - first) * tiling.bundle;
                if (loading) {
                    Tiling.copy(plain, plainAt, 1, tiled, tiledAt, stride, size);
                } else {
                    Tiling.copy(tiled, tiledAt, stride, plain, plainAt, 1, size);
                }
            }
        }
    }
}
