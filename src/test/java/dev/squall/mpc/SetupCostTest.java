package dev.squall.mpc;

import static dev.squall.mpc.Plants.FREE;
import static dev.squall.mpc.Plants.cart;
import static dev.squall.mpc.Plants.vector;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import dev.squall.qp.Method;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.api.Test;

/** A controller takes no memory that grows with the square of its rows, unless its variables are as many. */
class SetupCostTest {
    private static final Settings ON_CPU = Settings.defaults().withDevice("cpu");
    private static final LinearMpc FEW_MOVES = cart().controlHorizon(3)
            .limit(
                    "speed",
                    Limit.onStates(vector(-FREE, -0.5), vector(FREE, 0.5)).soft(1, 10))
            .settings(ON_CPU);

    @Test
    void aShortControlHorizonTakesMemoryLinearInTheStages() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Description description = FEW_MOVES.horizon(2000).description;
        Layout layout = new Layout(description, null);
        Family family = Family.ofBatch(description, null);
        // Vector code allocates until it is compiled, so it stays out of the count.
        family.qp.condense();
        long before = threads.getCurrentThreadAllocatedBytes();
        family.qp.findGram();
        CpuSearch search = new CpuSearch(family.qp, family.law, new WarmStart(layout, family.law), ON_CPU);
        assertEquals(0, search.iterations());
        assertTrue(threads.getCurrentThreadAllocatedBytes() - before < 2000L * layout.rows.size());
    }

    @Test
    void moreSoftRowsMayYieldThanTheSearchHasRoomFor() {
        LinearMpc mpc = FEW_MOVES.horizon(600).inputBounds(vector(-0.01), vector(0.01));
        try (Controller expected = mpc.settings(ON_CPU.withMethod(Method.IPM)).build();
                Controller actual = mpc.build()) {
            for (double[] x : new double[][] {{0, 3}, {0.3, 3}, {0.01, 0}}) {
                Step step = actual.step(x);
                assertEquals(Status.SOLVED, step.status());
                assertArrayEquals(expected.step(x).input(), step.input(), 1e-5);
                assertEquals(
                        x[1] > 0 ? 600 : 0,
                        actual.plan().orElseThrow().violations().size());
            }
        }
    }
}
