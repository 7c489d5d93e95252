package dev.squall.mpc;

import static dev.squall.RandomProblems.filled;
import static dev.squall.mpc.Plants.cart;
import static dev.squall.mpc.Plants.diagonal;
import static dev.squall.mpc.Plants.gaussian;
import static dev.squall.mpc.Plants.vector;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.engine.Deadline;
import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import dev.squall.mpc.RandomControl.Feature;
import dev.squall.qp.Method;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** What the search must do on every device. It runs without the solver behind it, which would hide its failures. */
public abstract class SearchContract {
    static final Settings EXACT =
            Settings.defaults().withDevice("cpu").withMethod(Method.IPM).withTolerance(1e-10);

    private final Random random = new Random(5);
    private final Dynamics model = Dynamics.of(gaussian(random, 21, 21, 0.22), gaussian(random, 21, 7, 0.2));

    /** More rows than a group has threads, and sizes that divide no tile. */
    private final LinearMpc wide = LinearMpc.of(model, Weights.of(diagonal(filled(21, 1)), diagonal(filled(7, 0.1))))
            .horizon(41)
            .inputBounds(filled(7, -1), filled(7, 1));

    protected abstract Device device();

    @Test
    void theShiftAloneSolvesAStepThatWasPredicted() {
        try (Rig rig = new Rig(wide)) {
            double[] x = gaussian(random, 21, 8);
            assertEquals(Status.SOLVED, rig.solve(x));
            assertTrue(rig.search.iterations() > 5);
            for (int t = 0; t < 3; t++) {
                x = model.next(x, rig.input);
                assertEquals(Status.SOLVED, rig.solve(x));
                assertEquals(1, rig.search.iterations());
            }
        }
    }

    @Test
    void aNoisyLoopWithChangingBoundsAndModelsMatchesTheInteriorPoint() {
        try (Rig rig = new Rig(wide);
                Controller exact = wide.settings(EXACT).build()) {
            double[] x = gaussian(random, 21, 8);
            for (int t = 0; t < 14; t++) {
                if (t % 3 == 2) {
                    double[] lower = filled(7, -1);
                    lower[t % 7] = t == 5 ? 1 : -Plants.FREE;
                    Dynamics other = t < 8
                            ? model
                            : model.withB(Block.of(model.b())
                                    .add(0.01 * t, model.b, 0, 0)
                                    .toEjml());
                    LinearMpc next = wide.inputBounds(lower, filled(7, 1))
                            .dynamics(other)
                            .stateReference(gaussian(random, 21, 0.1));
                    rig.load(next);
                    exact.update(next.settings(EXACT));
                }
                assertEquals(Status.SOLVED, rig.solve(x), "step " + t);
                assertArrayEquals(exact.step(x).input(), rig.input, 1e-4, "step " + t);
                assertArrayEquals(exact.plan().orElseThrow().state(9), rig.path(x).states[9], 1e-4, "step " + t);
                x = model.withOffset(gaussian(random, 21, 0.2)).next(x, rig.input);
            }
        }
    }

    @Test
    void everyStepThatItSettlesWithMixedFeaturesIsRight() {
        EnumSet<Feature> features =
                EnumSet.complementOf(EnumSet.of(Feature.SOFT_LINEAR, Feature.SOFT_QUADRATIC, Feature.TERMINAL_SET));
        int settled = 0;
        for (int seed = 0; seed < 12; seed++) {
            LinearMpc mpc = new RandomControl(features, seed, 0).mpc;
            try (Rig rig = new Rig(mpc);
                    Controller exact = mpc.settings(EXACT).build()) {
                double[] x = gaussian(random, mpc.states(), 0.3);
                Step step = exact.step(x);
                if (rig.solve(x) != null) {
                    assertEquals(Status.SOLVED, step.status());
                    assertArrayEquals(step.input(), rig.input, 1e-4, "seed " + seed);
                    settled += Math.min(1, rig.search.iterations());
                }
            }
        }
        assertTrue(settled >= 3, settled + " steps were settled by iterating");
    }

    @Test
    void whatItCannotSolveIsHandedOverAndTheNextStepRecovers() {
        Limit slow = Limit.onStates(new double[][] {{0, 1}}, vector(-0.3), vector(0.3));
        try (Rig hard = new Rig(cart().limit("speed", slow));
                Rig soft = new Rig(cart().limit("speed", slow.soft(0.01, 1)))) {
            assertEquals(device().equals(Devices.CPU) ? Status.SOLVED : null, soft.solve(vector(2, 0)));
            for (double[] hopeless : new double[][] {{0, 2}, {1e19, -1e19}}) {
                assertNull(hard.solve(hopeless));
                hard.iterate.clear();
                hard.search.changed(Lowering.Extent.VECTORS);
                assertEquals(Status.SOLVED, hard.solve(vector(0.2, 0.1)));
                assertEquals(-1, hard.input[0], 1e-6);
            }
        }
    }

    @Test
    void aStepThatRunsOutOfTimeIsContinuedByTheNext() {
        try (Rig rig = new Rig(wide)) {
            double[] x = gaussian(random, 21, 8);
            rig.nanos = 0;
            assertEquals(Status.TIME_LIMIT, rig.solve(x));
            assertTrue(Arrays.stream(rig.iterate.multipliers).allMatch(Double::isFinite));
            rig.nanos = Long.MAX_VALUE;
            assertEquals(Status.SOLVED, rig.solve(x));
        }
    }

    final class Rig implements AutoCloseable {
        final Lowering lowering;
        final Law law;
        final ParametricQp qp;
        final WarmStart iterate;
        final Search search;
        final double[] input;
        long nanos = Long.MAX_VALUE;

        Rig(LinearMpc mpc) {
            Layout layout = new Layout(mpc.description, null);
            lowering = new Lowering(layout);
            law = new Law(layout, lowering.stages);
            qp = new ParametricQp(layout, lowering.stages, law);
            iterate = new WarmStart(layout, law);
            search = Search.on(device(), lowering, law, qp, iterate, Settings.defaults());
            input = new double[mpc.inputs()];
            load(mpc);
            qp.findGram();
        }

        void load(LinearMpc mpc) {
            Lowering.Extent extent = lowering.lower(mpc.description);
            if (extent != Lowering.Extent.VECTORS) {
                law.findGains();
                qp.matricesChanged();
            }
            lowering.lowerTargets(mpc.description, new double[mpc.states()]);
            law.findFeedforward();
            qp.vectorsChanged();
            search.changed(extent);
        }

        @Nullable
        Status solve(double[] x) {
            Deadline deadline = new Deadline();
            deadline.start(nanos);
            return search.solve(Arrays.copyOf(x, lowering.layout.states), deadline, input);
        }

        Path path(double[] x) {
            return new Path(lowering.layout).follow(lowering.stages, law, x, iterate.departures());
        }

        @Override
        public void close() {
            search.close();
        }
    }
}
