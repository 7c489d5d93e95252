package dev.squall.mpc;

import static dev.squall.RandomProblems.dot;
import static dev.squall.mpc.Plants.diagonal;
import static dev.squall.mpc.Plants.gaussian;
import static dev.squall.mpc.Plants.vector;
import static dev.squall.mpc.RandomControl.NU;
import static dev.squall.mpc.RandomControl.NX;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.mpc.RandomControl.Feature;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Settings;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Gradients of an input against central differences. */
class InputGradientTest {
    private static final double STEP = 1e-6;
    private static final Settings EXACT =
            Settings.defaults().withDevice("cpu").withThreads(1).withTolerance(1e-11);

    @ParameterizedTest
    @EnumSource
    void matchWithEachFeature(Feature feature) {
        assertMatch(EnumSet.of(feature), problem -> problem);
    }

    @Test
    void followTheWeightsIntoTheTerminalWeight() {
        for (Terminal terminal : new Terminal[] {Terminal.stage(), Terminal.riccati()}) {
            assertMatch(
                    EnumSet.of(Feature.PREVIEW),
                    problem -> problem.terminal(terminal).horizon(RandomControl.N));
            assertMatch(EnumSet.of(Feature.RATE_COST, Feature.VARYING_WEIGHTS), problem -> problem.terminal(terminal));
        }
    }

    @Test
    void followAFinitePassAndADelay() {
        // The last state is a constant, which no input steadies.
        Dynamics falling = Dynamics.of(
                new double[][] {{1, 0.1, 0}, {0, 1, -0.05}, {0, 0, 1}}, new double[][] {{0.005}, {0.1}, {0}});
        LinearMpc problem = LinearMpc.of(
                        falling, Weights.of(diagonal(10, 1, 1), diagonal(2)).withRate(diagonal(0.3)))
                .horizon(3)
                .delay(2)
                .inputBounds(vector(-1), vector(1));
        try (Controller controller = problem.build()) {
            assertEquals(Terminal.Kind.FINITE_PASS, controller.terminal());
        }
        assertTrue(matches(problem, vector(0.1, -0.1, 1), vector(0.2)));
    }

    @Test
    void areAbsentWithoutASuccess() {
        try (Controller controller =
                Plants.cart().stateBounds(vector(-1, -1), vector(1, 1)).build()) {
            assertEquals(Optional.empty(), controller.gradient(vector(1)));
            controller.step(vector(0.5, 0));
            assertEquals(0, controller.gradient(vector(1)).orElseThrow().state()[0], 1e-9, "the input is saturated");
            assertThrows(InvalidProblemException.class, () -> controller.gradient(vector(1, 2)));
            controller.step(vector(5, 0));
            assertEquals(Optional.empty(), controller.gradient(vector(1)));
        }
    }

    private static void assertMatch(EnumSet<Feature> features, UnaryOperator<LinearMpc> change) {
        int matched = 0;
        for (int seed = 1; seed <= 3; seed++) {
            LinearMpc problem = change.apply(new RandomControl(features, seed, 0).mpc);
            matched +=
                    matches(problem, gaussian(new Random(seed), NX, 0.4), gaussian(new Random(seed), NU, 0.1)) ? 1 : 0;
        }
        assertTrue(matched >= 2, "only " + matched + " problems were feasible");
    }

    /** Checks the gradient, or returns false if the step fails. */
    private static boolean matches(LinearMpc problem, double[] state, double[] before) {
        Random random = new Random(5);
        double[] loss = gaussian(random, problem.inputs(), 1);
        InputGradient gradient;
        try (Controller controller = problem.settings(EXACT.withTolerance(1e-6)).build()) {
            controller.step(state, before);
            if (controller.gradient(loss).isEmpty()) {
                return false;
            }
            gradient = controller.gradient(loss).orElseThrow();
        }
        double[] direction = gaussian(random, state.length, 1);
        Block q = symmetric(random, problem.states());
        Block r = symmetric(random, problem.inputs());
        try (Controller exact = problem.settings(EXACT).build()) {
            Probe probe = new Probe(exact, before, loss);
            check(dot(gradient.state(), direction), h -> {
                double[] moved = state.clone();
                Arrays.setAll(moved, i -> state[i] + h * direction[i]);
                return probe.at(problem, moved);
            });
            check(inner(gradient.q(), q), h -> probe.at(reweighed(problem, q, r, h, 0, 0), state));
            check(inner(gradient.r(), r), h -> probe.at(reweighed(problem, q, r, 0, h, 0), state));
            check(inner(gradient.rate(), r), h -> probe.at(reweighed(problem, q, r, 0, 0, h), state));
            Block terminal = problem.description.terminal.weight;
            if (terminal != null) {
                check(
                        inner(gradient.terminal(), q),
                        h -> probe.at(problem.terminal(Terminal.of(moved(terminal, h, q))), state));
            }
        }
        return true;
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Probe(Controller controller, double[] before, double[] loss) {
        double at(LinearMpc problem, double[] state) {
            controller.update(problem.settings(EXACT));
            controller.reset();
            return dot(controller.step(state, before).input(), loss);
        }
    }

    private static void check(double claimed, DoubleUnaryOperator loss) {
        double slope = (loss.applyAsDouble(STEP) - loss.applyAsDouble(-STEP)) / (2 * STEP);
        assertEquals(slope, claimed, 1e-5 * Math.max(1, Math.abs(slope)));
    }

    private static LinearMpc reweighed(LinearMpc problem, Block q, Block r, double ofQ, double ofR, double ofRate) {
        return problem.weights(problem.description.weights.values().stream()
                .map(old -> {
                    Weights next = Weights.of(moved(old.q, ofQ, q), moved(old.r, ofR, r));
                    return old.s == null ? next : next.withRate(moved(old.s, ofRate, r));
                })
                .toList());
    }

    private static DMatrixRMaj moved(Block weight, double step, Block direction) {
        return weight.copy().add(step, direction, 0, 0).toEjml();
    }

    private static Block symmetric(Random random, int size) {
        return Block.of(new DMatrixRMaj(gaussian(random, size, size, 1))).symmetrise();
    }

    private static double inner(DMatrixRMaj gradient, Block direction) {
        return dot(gradient.data, direction.toEjml().data);
    }
}
