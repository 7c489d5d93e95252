package dev.squall.engine.cpu.arrow;

import static dev.squall.engine.arrow.ArrowSchedule.NONE;

import dev.squall.engine.arrow.ArrowSchedule;
import dev.squall.engine.arrow.ArrowSchedule.Run;
import java.util.Arrays;

/** The forward and backward solves with a factor. */
final class Substitution {
    private final Layout layout;
    private final ArrowSchedule schedule;
    private final Factorisation factor;
    private final Vectors vectors;
    private final Crew crew;
    private final Prefetcher prefetcher;
    private final Crew.Sweep forward = this::forward;
    private final Crew.Sweep backward = this::backward;

    Substitution(Layout layout, Factorisation factor, Vectors vectors, Crew crew, Prefetcher prefetcher) {
        this.layout = layout;
        this.factor = factor;
        this.vectors = vectors;
        this.crew = crew;
        schedule = layout.schedule;
        this.prefetcher = prefetcher;
    }

    void solve() {
        crew.forwards(forward);
        solveRoot();
        crew.backwards(backward);
    }

    private void forward(int bundle, Run run) {
        double[] f = factor.tails(bundle);
        double[] x = vectors.solution(bundle);
        if (!layout.isPushedTo(run.from())) {
            vectors.start(bundle, run.to(), run.from());
        }
        if (schedule.outer(run.from()) == run.from() + 1) {
            vectors.start(bundle, run.from() + 1, run.from() + 1);
        }
        for (int stage = run.from(); stage >= run.to(); stage--) {
            prefetcher.upwards(f, layout.l(stage), layout.end(stage));
            for (int group = 0; group < vectors.groups(); group++) {
                forward(f, x, stage, group);
            }
        }
        if (run.to() == 0) {
            sumRootPart(f, x);
        }
    }

    private void forward(double[] f, double[] x, int stage, int group) {
        Kernels kernels = vectors.kernels();
        int tiles = layout.tiles;
        int at = vectors.at(stage, group);
        for (int feeder : layout.feeders(stage)) {
            kernels.subtractBlock(x, at, vectors.at(feeder, group), f, layout.v(feeder), tiles, tiles);
        }
        kernels.divideBlock(x, at, f, layout.l(stage), tiles);
        int outer = schedule.outer(stage);
        if (outer != NONE) {
            kernels.subtractBlock(x, vectors.at(outer, group), at, f, layout.u(stage), tiles, tiles);
        }
    }

    /** Leaves −ΣFy in the bundle's own copy of the root. */
    private void sumRootPart(double[] f, double[] x) {
        Arrays.fill(x, 0, vectors.rootLength(), 0);
        for (int stage : layout.rooted) {
            for (int group = 0; group < vectors.groups(); group++) {
                int at = vectors.at(stage, group);
                vectors.kernels()
                        .subtractBlock(
                                x, vectors.rootAt(group), at, f, layout.f(stage), layout.rootTiles, layout.tiles);
            }
        }
    }

    private void solveRoot() {
        double[] root = vectors.startRoot();
        for (int bundle = 0; bundle < layout.bundles; bundle++) {
            layout.tiling.addBundle(vectors.solution(bundle), root, vectors.rootLength());
        }
        for (int group = 0; group < vectors.groups(); group++) {
            vectors.kernels().divideBlock(root, vectors.rootAt(group), factor.root(), 0, layout.rootTiles);
            vectors.kernels().divideBlockTransposed(root, vectors.rootAt(group), factor.root(), 0, layout.rootTiles);
        }
    }

    private void backward(int bundle, Run run) {
        double[] f = factor.tails(bundle);
        double[] x = vectors.solution(bundle);
        if (run.to() == 0) {
            vectors.spreadRoot(bundle);
        }
        for (int stage = run.to(); stage <= run.from(); stage++) {
            prefetcher.upwards(x, vectors.at(stage, 0), vectors.at(stage + 1, 0));
            prefetcher.downwards(f, layout.l(stage), layout.end(stage));
            for (int group = 0; group < vectors.groups(); group++) {
                backward(f, x, stage, group);
            }
        }
    }

    private void backward(double[] f, double[] x, int stage, int group) {
        Kernels kernels = vectors.kernels();
        int tiles = layout.tiles;
        int at = vectors.at(stage, group);
        if (layout.touchesRoot(stage)) {
            kernels.subtractBlockTransposed(x, at, vectors.rootAt(group), f, layout.f(stage), layout.rootTiles, tiles);
        }
        int outer = schedule.outer(stage);
        if (outer != NONE) {
            kernels.subtractBlockTransposed(x, at, vectors.at(outer, group), f, layout.u(stage), tiles, tiles);
        }
        int inner = schedule.inner(stage);
        if (inner != NONE) {
            kernels.subtractBlockTransposed(x, at, vectors.at(inner, group), f, layout.v(stage), tiles, tiles);
        }
        kernels.divideBlockTransposed(x, at, f, layout.l(stage), tiles);
    }
}
