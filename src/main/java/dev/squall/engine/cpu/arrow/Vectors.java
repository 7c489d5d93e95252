package dev.squall.engine.cpu.arrow;

import static dev.squall.engine.cpu.arrow.Tiles.SIZE;

import dev.squall.engine.arrow.ArrowShape;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * Right-hand sides and their solutions, padded to whole tiles. Several are interleaved in groups of eight. A tail's
 * array holds its own copy of the root and then the stages, each with all of its groups.
 */
final class Vectors {
    private final Layout layout;
    private final ArrowShape shape;
    private final Crew crew;
    private final double[][] given;
    private final double[][] solution;
    private final double[] givenRoot;
    private final double[] solvedRoot;
    private final IntConsumer loadTail = this::loadTail;
    private final IntConsumer readTail = this::readTail;
    private Kernels kernels = SingleKernels.INSTANCE;
    private int count;
    private int groups;
    private int stageStep;
    private int rootStep;

    /** The caller's array while it is being copied. */
    private double[] plain;

    Vectors(Layout layout, int capacity, Crew crew) {
        this.layout = layout;
        this.crew = crew;
        shape = layout.shape;
        given = new double[shape.scenarios()][(int) length(layout, capacity)];
        solution = new double[shape.scenarios()][given[0].length];
        givenRoot = new double[layout.rootTiles * SIZE * padded(capacity)];
        solvedRoot = new double[givenRoot.length];
        plain = givenRoot;
    }

    /** Returns the length of a tail's array, which may be more than an array can have. */
    static double length(Layout layout, int capacity) {
        return (layout.rootTiles + (double) layout.shape.stages() * layout.tiles) * SIZE * padded(capacity);
    }

    Kernels kernels() {
        return kernels;
    }

    int groups() {
        return groups;
    }

    double[] solution(int scenario) {
        return solution[scenario];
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

    /** Starts a stage's solution as its right-hand side. */
    void start(int scenario, int stage) {
        int at = at(stage, 0);
        System.arraycopy(given[scenario], at, solution[scenario], at, groups * stageStep);
    }

    /** Starts the root's solution as its right-hand side, and returns it. */
    double[] startRoot() {
        System.arraycopy(givenRoot, 0, solvedRoot, 0, rootLength());
        return solvedRoot;
    }

    /** Copies the root's solution into a tail. */
    void spreadRoot(int scenario) {
        System.arraycopy(solvedRoot, 0, solution[scenario], 0, rootLength());
    }

    void load(double[] vectors, int loaded) {
        if (loaded != count) {
            arrange(loaded);
        }
        plain = vectors;
        crew.share(shape.scenarios(), loadTail);
        interleave(0, shape.rootSize(), givenRoot, 0, rootStep);
    }

    void read(double[] vectors) {
        plain = vectors;
        crew.share(shape.scenarios(), readTail);
        separate(0, shape.rootSize(), solvedRoot, 0, rootStep);
    }

    private static int padded(int count) {
        return count == 1 ? 1 : Tiles.spanning(count) * SIZE;
    }

    /** Lays the arrays out for another number of vectors, and clears what has become padding. */
    private void arrange(int loaded) {
        count = loaded;
        kernels = count == 1 ? SingleKernels.INSTANCE : PanelKernels.INSTANCE;
        groups = Tiles.spanning(count);
        stageStep = layout.tiles * SIZE * kernels.width();
        rootStep = layout.rootTiles * SIZE * kernels.width();
        Arrays.fill(givenRoot, 0);
        for (double[] tail : given) {
            Arrays.fill(tail, 0, at(shape.stages(), 0), 0);
        }
    }

    private void loadTail(int scenario) {
        for (int stage = 0; stage < shape.stages(); stage++) {
            interleave(shape.unknownAt(scenario, stage), shape.size(stage), given[scenario], at(stage, 0), stageStep);
        }
    }

    private void readTail(int scenario) {
        for (int stage = 0; stage < shape.stages(); stage++) {
            separate(shape.unknownAt(scenario, stage), shape.size(stage), solution[scenario], at(stage, 0), stageStep);
        }
    }

    private void interleave(int unknown, int size, double[] tiled, int at, int step) {
        if (count == 1) {
            System.arraycopy(plain, unknown, tiled, at, size);
            return;
        }
        for (int first = 0; first < count; first += SIZE) {
            int from = first * shape.unknowns() + unknown;
            int rows = Math.min(SIZE, count - first);
            Tiles.pack(plain, from, shape.unknowns(), 1, rows, size, tiled, at + first / SIZE * step);
        }
    }

    private void separate(int unknown, int size, double[] tiled, int at, int step) {
        if (count == 1) {
            System.arraycopy(tiled, at, plain, unknown, size);
            return;
        }
        for (int vector = 0; vector < count; vector++) {
            int from = at + vector / SIZE * step + vector % SIZE;
            int to = vector * shape.unknowns() + unknown;
            for (int i = 0; i < size; i++) {
                plain[to + i] = tiled[from + i * SIZE];
            }
        }
    }
}
