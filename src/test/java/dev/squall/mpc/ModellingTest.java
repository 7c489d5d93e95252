package dev.squall.mpc;

import static dev.squall.RandomProblems.filled;
import static dev.squall.mpc.Plants.CART;
import static dev.squall.mpc.Plants.FREE;
import static dev.squall.mpc.Plants.cart;
import static dev.squall.mpc.Plants.diagonal;
import static dev.squall.mpc.Plants.scalar;
import static dev.squall.mpc.Plants.vector;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.qp.Status;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What each part of a description means, on cases with known answers. */
class ModellingTest {
    private static double[] firstInput(LinearMpc mpc, double... state) {
        try (Controller controller = mpc.build()) {
            Step step = controller.step(state);
            assertEquals(Status.SOLVED, step.status());
            return step.input();
        }
    }

    /** A trace in place of each zero makes the same problem take the dense loops. */
    @Test
    void aStateThatAnInputBarelyMovesStillHasARiccatiWeight() {
        double[][] identity = Plants.diagonal(1, 1);
        try (Controller controller = LinearMpc.of(identity, Plants.diagonal(1, 1e-9), identity, identity)
                .horizon(2)
                .build()) {
            assertEquals(Terminal.Kind.RICCATI, controller.terminal());
            assertEquals(-1, controller.step(new double[] {0, 1}).input()[1], 1e-4);
        }
    }

    @Test
    void aSparseModelGivesThePathOfItsDenseTwin() {
        double[][] ends = new double[2][];
        for (int twin = 0; twin < 2; twin++) {
            double[][] a = new double[19][];
            double[][] q = new double[19][];
            for (int i = 0; i < a.length; i++) {
                a[i] = filled(19, twin * 1e-30);
                q[i] = a[i].clone();
                a[i][i] = 1;
                a[i][(i + 2) % 19] = 0.1;
                q[i][i] = 1 + i;
            }
            Random random = new Random(1);
            Dynamics model =
                    Dynamics.of(a, Plants.gaussian(random, 19, 3, 1)).withOffset(Plants.gaussian(random, 19, 0.1));
            assertEquals(twin == 0, model.a.sparse());
            LinearMpc mpc = LinearMpc.of(model, Weights.of(q, Plants.diagonal(1, 2, 3)))
                    .horizon(9)
                    .stateReference(Plants.gaussian(random, 19, 1))
                    .inputBounds(filled(3, -0.4), filled(3, 0.4));
            try (Controller controller = mpc.build()) {
                assertTrue(controller.step(Plants.gaussian(random, 19, 1)).iterations() > 1);
                ends[twin] = controller.plan().orElseThrow().state(9);
            }
        }
        assertArrayEquals(ends[1], ends[0], 1e-8);
    }

    @Test
    void heldStagesKeepTheirBoundsAndCost() {
        LinearMpc held = scalar(1, 1, 0, 1).horizon(3).controlHorizon(1).inputBounds(vector(1), vector(2));
        try (Controller controller = held.build()) {
            assertEquals(1, controller.step(vector(0)).input()[0], 1e-9);
            assertEquals(3, controller.plan().orElseThrow().state(3)[0], 1e-9);
        }
    }

    @Test
    void theTerminalWeightIsTheOneAskedFor() {
        LinearMpc mpc = scalar(1, 1, 1, 1).horizon(1);
        double golden = (1 + Math.sqrt(5)) / 2;
        assertEquals(-golden / (1 + golden), firstInput(mpc, 1)[0], 1e-12);
        assertEquals(-0.5, firstInput(mpc.terminal(Terminal.stage()), 1)[0], 1e-12);
        assertEquals(-0.75, firstInput(mpc.terminal(Terminal.of(diagonal(3))), 1)[0], 1e-12);
    }

    @Test
    void theRiccatiWeightCoversRatesSoTheHorizonDoesNotMatter() {
        LinearMpc mpc =
                LinearMpc.of(CART, Weights.of(diagonal(10, 1), diagonal(0.1)).withRate(diagonal(5)));
        assertArrayEquals(
                firstInput(mpc.horizon(200).terminal(Terminal.stage()), 1, 2), firstInput(mpc.horizon(1), 1, 2), 1e-9);
    }

    @Test
    void aGravityStateGetsAFinitePassAndSaysSo() {
        Dynamics falling = Dynamics.of(
                        new double[][] {{0, 1, 0}, {0, 0, -1}, {0, 0, 0}}, new double[][] {{0}, {1}, {0}})
                .discretised(0.1);
        LinearMpc mpc = LinearMpc.of(falling, Weights.of(diagonal(100, 1, 0), diagonal(1e-4)));
        try (Controller controller = mpc.horizon(10).build();
                Controller usual = cart().build()) {
            assertEquals(Terminal.Kind.FINITE_PASS, controller.terminal());
            assertEquals(Terminal.Kind.RICCATI, usual.terminal());
            assertEquals(9.81, controller.step(vector(0, 0, 9.81)).input()[0], 1e-2);
        }
    }

    /** The expected inputs are those of SciPy's solve_discrete_are. */
    @Test
    void anUnstableModeWithoutWeightIsStabilised() {
        assertArrayEquals(vector(-1.5), firstInput(scalar(2, 1, 0, 1).horizon(3), 1), 1e-9);
        LinearMpc mixed = LinearMpc.of(
                new double[][] {{1.1, 0.4}, {0.4, 1.1}},
                new double[][] {{1}, {0.2}},
                new double[][] {{1, -1}, {-1, 1}},
                diagonal(1));
        assertArrayEquals(vector(-2.947131722055), firstInput(mixed.horizon(5), 1, 2), 1e-9);
    }

    @Test
    void anUnstableModeWithoutWeightIsStabilisedBesideAStateWhoseCostNeverEnds() {
        LinearMpc mpc = LinearMpc.of(diagonal(2, 1), new double[][] {{1}, {0}}, diagonal(0, 1), diagonal(1));
        try (Controller controller = mpc.horizon(20).build()) {
            assertEquals(Terminal.Kind.FINITE_PASS, controller.terminal());
            assertArrayEquals(vector(-1.5), controller.step(vector(1, 1)).input(), 1e-9);
        }
    }

    @Test
    void anUnstableStateOutOfReachDoesNotDisturbTheOthers() {
        LinearMpc mpc = LinearMpc.of(diagonal(1.5, 1), new double[][] {{0}, {1}}, diagonal(1, 1), diagonal(1));
        assertArrayEquals(firstInput(scalar(1, 1, 1, 1).horizon(20), 1), firstInput(mpc.horizon(20), 1, 1), 1e-9);
    }

    @Test
    void theDefaultInputReferenceHoldsTheTarget() {
        Dynamics leaky = Dynamics.of(diagonal(0.5), new double[][] {{1, 2}}).withOffset(vector(-1));
        LinearMpc mpc = LinearMpc.of(leaky, Weights.of(diagonal(1), diagonal(7, 3)))
                .horizon(4)
                .stateReference(vector(8));
        assertArrayEquals(vector(1, 2), firstInput(mpc, 8), 1e-12);
    }

    @Test
    void inputsNeedNoWeight() {
        assertEquals(-2, firstInput(scalar(2, 1, 1, 0).horizon(5), 1)[0], 1e-9);
        LinearMpc flat = LinearMpc.of(diagonal(2), new double[][] {{1, 1}}, diagonal(1), diagonal(0, 0));
        double[] u = firstInput(flat.horizon(5).inputBounds(vector(-1.5, -1.5), vector(1.5, 1.5)), 1);
        assertEquals(-2, u[0] + u[1], 1e-5);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-12, 1e-6, 1e6, 1e12})
    void theScaleOfTheCostDoesNotMatter(double scale) {
        LinearMpc mpc = cart().stateBounds(vector(-FREE, -0.5), vector(FREE, 0.5));
        LinearMpc scaled = mpc.weights(Weights.of(diagonal(10 * scale, scale), diagonal(0.1 * scale)));
        assertEquals(-0.5, firstInput(scaled, 2, -0.45)[0], 1e-5);
    }

    @Test
    void aLongHorizonOnAnUnstableModelLosesNoAccuracy() {
        LinearMpc mpc = scalar(3, 1, 1, 1).inputBounds(vector(-1), vector(1));
        assertArrayEquals(firstInput(mpc.horizon(10), 0.36), firstInput(mpc.horizon(50), 0.36), 1e-9);
        assertEquals(-1, firstInput(mpc.horizon(50), 0.49)[0], 1e-9);
    }

    /** At a friction pyramid's tip five rows on three forces are active at once. */
    @Test
    void aFootThatWouldHaveToPullCarriesNoForce() {
        double[][] pyramid = {{1, 0, -0.5}, {-1, 0, -0.5}, {0, 1, -0.5}, {0, -1, -0.5}, {0, 0, -1}};
        double[][] identity = diagonal(1, 1, 1);
        LinearMpc mpc = LinearMpc.of(identity, identity, identity, identity)
                .horizon(6)
                .limit("friction", Limit.onInputs(pyramid, filled(5, -FREE), new double[5]));
        try (Controller controller = mpc.build()) {
            for (double sideways : vector(0.3, -0.7, 0, 0.9)) {
                assertArrayEquals(
                        new double[3], controller.step(vector(sideways, 0.5, 1)).input(), 1e-9);
                assertEquals(Status.SOLVED, controller.lastStep().status());
            }
        }
    }

    @Test
    void slacksAreReportedInTheModelsWords() {
        Limit speed = Limit.onStates(vector(-FREE, -0.5), vector(FREE, 0.5)).soft(1e4, 0);
        try (Controller controller = cart().limit("speed", speed).build()) {
            assertEquals(Status.SOLVED, controller.step(vector(0, 0.75)).status());
            List<Violation> slacks = controller.plan().orElseThrow().violations();
            assertEquals(
                    List.of(new Bound("speed", 1, 1, true), new Bound("speed", 1, 2, true)),
                    slacks.stream().map(Violation::bound).toList());
            assertEquals(0.15, slacks.getFirst().amount(), 1e-5);
        }
    }

    @Test
    void aHeldInputIsDiscretisedExactly() {
        double w = 40;
        Dynamics step = Dynamics.of(new double[][] {{0, 1}, {-w * w, 0}}, new double[][] {{0}, {1}})
                .withOffset(vector(0, 3))
                .discretised(0.5);
        double centre = (2 + 3) / (w * w);
        double[] expected = {centre + (1 - centre) * Math.cos(w / 2), -(1 - centre) * w * Math.sin(w / 2)};
        assertArrayEquals(expected, step.next(vector(1, 0), vector(2)), 1e-10);
    }

    @Test
    void aDelayedLoopRepeatsTheUndelayedOneLater() {
        Deque<double[]> onTheirWay = new ArrayDeque<>(Collections.nCopies(3, vector(0)));
        LinearMpc mpc = cart().rateBounds(vector(-0.3), vector(0.3));
        double[] x = {2, 0.5};
        double[] later = {2.15, 0.5};
        try (Controller delayed = mpc.delay(3).build();
                Controller prompt = mpc.build()) {
            for (int t = 0; t < 40; t++) {
                double[] u = prompt.step(later).input();
                onTheirWay.add(delayed.step(x).input());
                assertArrayEquals(u, onTheirWay.getLast(), 1e-7);
                later = CART.next(later, u);
                x = CART.next(x, onTheirWay.remove());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void anEstimatedDisturbanceRemovesTheOffset(int delay) {
        LinearMpc plain = cart().stateReference(vector(1, 0)).delay(delay);
        LinearMpc offsetFree = plain.offsetFree(new double[][] {{1, 0}}, 0.2);
        assertTrue(Math.abs(settledPosition(plain, delay) - 1) > 0.01);
        assertEquals(1, settledPosition(offsetFree, delay), 1e-7);
        assertEquals(1, settledPosition(offsetFree.inputReference(vector(0.3)), delay), 1e-7);
    }

    /** Runs a cart that is heavier than its model, on a slope and a moving belt. */
    private static double settledPosition(LinearMpc mpc, int delay) {
        Dynamics real = Dynamics.of(new double[][] {{1, 0.1}, {0, 1}}, new double[][] {{0.004}, {0.08}})
                .withOffset(vector(0.02, 0.03));
        Deque<double[]> onTheirWay = new ArrayDeque<>(Collections.nCopies(delay, vector(0)));
        double[] x = {0, 0};
        try (Controller controller = mpc.build()) {
            for (int t = 0; t < 400; t++) {
                onTheirWay.add(controller.step(x).input());
                x = real.next(x, onTheirWay.remove());
            }
        }
        return x[0];
    }
}
