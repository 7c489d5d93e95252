package dev.squall.mpc;

import static dev.squall.mpc.RandomControl.NU;
import static dev.squall.mpc.RandomControl.NX;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.engine.Device;
import dev.squall.mpc.RandomControl.Feature;
import dev.squall.qp.Method;
import dev.squall.qp.Settings;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A batch of controllers on any engine behaves as so many single ones on the CPU. */
public abstract class BatchControllerContract {
    private static final int MEMBERS = 6;
    private static final Settings CPU =
            Settings.defaults().withDevice("cpu").withThreads(1).withTolerance(1e-9);

    protected abstract Device device();

    @Test
    void followsChangingModelsAndReferences() {
        assertMatchesSingleControllers(
                EnumSet.of(Feature.VARYING_MODEL, Feature.PREVIEW, Feature.RATE_COST), problem -> problem);
    }

    final void assertMatchesSingleControllers(Set<Feature> features, UnaryOperator<LinearMpc> change) {
        assertMatchesSingleControllers(features, change, Method.AUTO);
    }

    final void assertMatchesSingleControllers(Set<Feature> features, UnaryOperator<LinearMpc> change, Method method) {
        Settings settings = CPU.withDevice(device().id()).withMethod(method).withTolerance(1e-8);
        LinearMpc first = change.apply(new RandomControl(features, 1, 0).mpc);
        List<Controller> singles =
                Stream.generate(first.settings(CPU)::build).limit(MEMBERS).toList();
        double[] states = Plants.gaussian(new Random(2), MEMBERS * NX, 0.4);
        double[] losses = Plants.gaussian(new Random(3), MEMBERS * NU, 1);
        double[] inputs = new double[MEMBERS * NU];
        int iterated = 0;
        try (BatchController batch = first.settings(settings).buildBatch(MEMBERS)) {
            batch.prepare(states);
            for (int time = 0; time < 4; time++) {
                RandomControl now = new RandomControl(features, 1, time);
                batch.update(change.apply(now.mpc).settings(settings));
                double[] applied = Arrays.stream(inputs).map(u -> 0.9 * u).toArray();
                batch.step(states, applied, inputs);
                List<Optional<InputGradient>> gradients = batch.gradients(losses);
                for (int k = 0; k < MEMBERS; k++) {
                    Controller single = singles.get(k);
                    single.update(change.apply(now.mpc).settings(CPU));
                    Step expected = single.step(share(states, k), share(applied, k));
                    assertEquals(expected.status(), batch.lastStep(k).status());
                    assertEquals(expected.planAge(), batch.lastStep(k).planAge());
                    assertArrayEquals(expected.input(), share(inputs, k), 1e-5);
                    assertSame(single.gradient(share(losses, k)), gradients.get(k));
                    iterated += Math.min(1, batch.lastStep(k).iterations());
                    System.arraycopy(
                            now.models.getFirst().next(share(states, k), expected.input()), 0, states, k * NX, NX);
                }
            }
        } finally {
            singles.forEach(Controller::close);
        }
        assertTrue(iterated > MEMBERS);
    }

    private static void assertSame(Optional<InputGradient> expected, Optional<InputGradient> actual) {
        assertEquals(expected.isPresent(), actual.isPresent());
        if (expected.isPresent() && expected.get().degeneracies().isEmpty()) {
            assertArrayEquals(expected.get().state(), actual.orElseThrow().state(), 1e-6);
            assertArrayEquals(expected.get().q().data, actual.orElseThrow().q().data, 1e-5);
        }
    }

    private static double[] share(double[] all, int member) {
        return Arrays.copyOfRange(all, member * all.length / MEMBERS, (member + 1) * all.length / MEMBERS);
    }
}
