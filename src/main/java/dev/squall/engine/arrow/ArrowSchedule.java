package dev.squall.engine.arrow;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The order in which every tail's stages are eliminated, and the fill that follows from it.
 *
 * <p>Phases come one after another. The runs of a phase touch no stage of each other, so they can go at once. The first
 * phase sweeps the inside of each chunk towards the root, each later one is a level of odd-even reduction across the
 * chunks, and stage 0 comes last. When stage s is eliminated, the stages still linked to it are {@link #inner} and
 * {@link #outer}. With K standing for what is left of the matrix by then, the factor's column is
 *
 * <pre>
 * L = chol(K[s, s])    V = K[inner, s] L⁻ᵀ    U = K[outer, s] L⁻ᵀ    F = K[root, s] L⁻ᵀ
 * </pre>
 *
 * and the products of V, U and F with each other's transposes are subtracted from the rest. Within a phase, a stage
 * that survives is updated by at most one run from each side.
 */
public final class ArrowSchedule {
    /** Stands for no stage, no slot or no breakdown. */
    public static final int NONE = -1;

    private final ArrowShape shape;
    private final int chunk;
    private final List<List<Run>> phases;
    private final int[] order;
    private final int[] rank;
    private final int[] inner;
    private final int[] outer;
    private final int[] innerBridge;
    private final int[] outerBridge;
    private final int[] rootSlot;
    private int rootSlots;

    /** The stages {@code from}, {@code from - 1}, … {@code to}, eliminated in that order. They share one outer stage. */
    public record Run(int from, int to) {
        public int length() {
            return from - to + 1;
        }
    }

    ArrowSchedule(ArrowShape shape, int chunk) {
        int stages = shape.stages();
        this.shape = shape;
        this.chunk = Math.min(chunk, stages);
        phases = layOut(stages, this.chunk);
        order = new int[stages];
        rank = new int[stages];
        inner = new int[stages];
        outer = new int[stages];
        Arrays.setAll(inner, stage -> stage - 1);
        Arrays.setAll(outer, stage -> stage + 1 < stages ? stage + 1 : NONE);
        innerBridge = none(stages);
        outerBridge = none(stages);
        rootSlot = none(stages);
        boolean[] touchesRoot = new boolean[stages];
        Arrays.fill(touchesRoot, 0, shape.coupledStages(), true);
        int eliminated = 0;
        for (Run run : phases.stream().flatMap(List::stream).toList()) {
            for (int stage = run.from(); stage >= run.to(); stage--) {
                order[eliminated] = stage;
                rank[stage] = eliminated++;
                eliminate(stage, touchesRoot);
            }
        }
    }

    public ArrowShape shape() {
        return shape;
    }

    /** Returns the stages in a chunk: 2 for odd-even reduction, and all of them for a sweep. */
    public int chunk() {
        return chunk;
    }

    /** Returns the phases in the order of the factorisation and the forward solve. The backward solve reverses it. */
    public List<List<Run>> phases() {
        return phases;
    }

    /** Returns how many stages are eliminated before this one, counting a phase's runs in their order. */
    public int rank(int stage) {
        return rank[stage];
    }

    /** Returns the stage with this {@link #rank}. */
    public int stageAt(int position) {
        return order[position];
    }

    /** Returns the nearest stage towards the root that outlives this one, or {@link #NONE} for stage 0. */
    public int inner(int stage) {
        return inner[stage];
    }

    /** Returns the nearest stage towards the leaf that outlives this one, or {@link #NONE}. */
    public int outer(int stage) {
        return outer[stage];
    }

    /** Returns the stage whose −VU' is K[inner, stage], or {@link #NONE} if that is the matrix's own link. */
    public int innerBridge(int stage) {
        return innerBridge[stage];
    }

    /** Returns the stage whose −UV' is K[outer, stage], or {@link #NONE} if that is the matrix's own link. */
    public int outerBridge(int stage) {
        return outerBridge[stage];
    }

    /** Numbers the stages whose F is not zero, in their order of elimination. The others have {@link #NONE}. */
    public int rootSlot(int stage) {
        return rootSlot[stage];
    }

    /** Returns how many stages have a {@link #rootSlot}. */
    public int rootSlots() {
        return rootSlots;
    }

    /** Returns the code for a failed pivot. A failure spreads only to larger codes, so the least one is the cause. */
    public int breakdown(int scenario, int stage) {
        return scenario * shape.stages() + rank[stage];
    }

    /** Returns the code for a failed pivot in the root, which is larger than any other. */
    public int rootBreakdown() {
        return shape.scenarios() * shape.stages();
    }

    /** Returns the scenario in a {@link #breakdown} code, or {@link #NONE} for the root. */
    public int scenarioOf(int breakdown) {
        return breakdown == rootBreakdown() ? NONE : breakdown / shape.stages();
    }

    /** Returns the stage in a {@link #breakdown} code, or {@link #NONE} for the root. */
    public int stageOf(int breakdown) {
        return breakdown == rootBreakdown() ? NONE : order[breakdown % shape.stages()];
    }

    /** Joins the stage's two neighbours to each other, and to the root if the stage touches it. */
    private void eliminate(int stage, boolean[] touchesRoot) {
        if (touchesRoot[stage]) {
            rootSlot[stage] = rootSlots++;
        }
        if (inner[stage] != NONE) {
            outer[inner[stage]] = outer[stage];
            outerBridge[inner[stage]] = outer[stage] == NONE ? NONE : stage;
            touchesRoot[inner[stage]] |= touchesRoot[stage];
        }
        if (outer[stage] != NONE) {
            inner[outer[stage]] = inner[stage];
            innerBridge[outer[stage]] = stage;
            touchesRoot[outer[stage]] |= touchesRoot[stage];
        }
    }

    /** Counts chunks from the leaf. The stage that ends each one survives the first phase. */
    private static List<List<Run>> layOut(int stages, int chunk) {
        if (chunk == stages) {
            return List.of(List.of(new Run(stages - 1, 0)));
        }
        List<List<Run>> phases = new ArrayList<>();
        List<Run> sweeps = new ArrayList<>();
        for (int from = stages - 1; from > 0; from -= chunk) {
            sweeps.add(new Run(from, Math.max(1, from - chunk + 2)));
        }
        phases.add(List.copyOf(sweeps));
        for (int stride = chunk; stride < stages; stride *= 2) {
            List<Run> level = new ArrayList<>();
            for (int stage = stages - stride; stage > 0; stage -= 2 * stride) {
                level.add(new Run(stage, stage));
            }
            phases.add(List.copyOf(level));
        }
        phases.add(List.of(new Run(0, 0)));
        return List.copyOf(phases);
    }

    private static int[] none(int length) {
        int[] values = new int[length];
        Arrays.fill(values, NONE);
        return values;
    }
}
