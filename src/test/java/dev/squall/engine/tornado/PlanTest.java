package dev.squall.engine.tornado;

import static dev.squall.engine.tornado.Routine.CONTEXT;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.engine.DeviceException;
import dev.squall.engine.Devices;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

class PlanTest {
    private static final int SIZE = 64;

    static void add(KernelContext context, DoubleArray in, double[] total) {
        total[context.globalIdx] += in.get(context.globalIdx);
    }

    static void increment(KernelContext context, double[] from, double[] to, int step) {
        to[context.globalIdx] = from[context.globalIdx] + step;
    }

    static void fetch(KernelContext context, double[] total, DoubleArray out) {
        out.set(1 + context.globalIdx, total[context.globalIdx]);
        if (context.globalIdx == 0) {
            Routine.countRun(out);
        }
    }

    /** A total on the device, with routines that add to it and fetch it. */
    private static final class Accumulator implements AutoCloseable {
        final DoubleArray in = new DoubleArray(SIZE);
        final DoubleArray out = new DoubleArray(1 + SIZE);
        final double[] total = new double[SIZE];
        final double[] other = new double[SIZE];
        final Routine add = new Routine()
                .upload(in)
                .launch(2, SIZE / 2, id -> new TaskPackage(id, PlanTest::add, CONTEXT, in, total));
        final Routine fetch = new Routine()
                .launch(2, SIZE / 2, id -> new TaskPackage(id, PlanTest::fetch, CONTEXT, total, out))
                .downloadCounted(out);
        final Routine addThreeEach = new Routine();
        final Plan plan;

        Accumulator(int pairs) {
            total[SIZE - 1] = 0.5;
            for (int i = 0; i < pairs; i++) {
                increment(total, other, 1);
                increment(other, total, 2);
            }
            plan = new Plan(TestDevice.get(), List.of(add, fetch, addThreeEach));
        }

        private void increment(double[] from, double[] to, int step) {
            addThreeEach.launch(1, SIZE, id -> new TaskPackage(id, PlanTest::increment, CONTEXT, from, to, step));
        }

        double last() {
            plan.run(fetch);
            return out.get(SIZE);
        }

        @Override
        public void close() {
            plan.close();
        }
    }

    private static double errorOfRandomRuns(int seed) {
        Random random = new Random(seed);
        try (Accumulator accumulator = new Accumulator(1)) {
            double expected = 0.5;
            double error = 0;
            for (int i = 0; i < 100; i++) {
                int amount = random.nextInt(6);
                accumulator.in.init(amount);
                accumulator.plan.run(amount == 3 ? accumulator.addThreeEach : accumulator.add);
                expected += amount;
                error += random.nextBoolean() ? Math.abs(accumulator.last() - expected) : 0;
            }
            return error;
        }
    }

    @Test
    void eightPlansOnEightThreadsEachKeepTheirOwnArrays() throws Exception {
        List<Callable<Double>> jobs = IntStream.range(0, 8)
                .<Callable<Double>>mapToObj(seed -> () -> errorOfRandomRuns(seed))
                .toList();
        try (ExecutorService threads = Executors.newFixedThreadPool(8)) {
            for (Future<Double> error : threads.invokeAll(jobs)) {
                assertEquals(0, error.get());
            }
        }
    }

    @Test
    void closingOnePlanLeavesAnotherRunning() {
        try (Accumulator kept = new Accumulator(1)) {
            for (int round = 1; round <= 3; round++) {
                kept.in.init(2);
                kept.plan.run(kept.add);
                assertEquals(0.5 + 2 * round, kept.last());
                new Accumulator(1).close();
            }
        }
    }

    @Test
    void aRoutineMayOutgrowATaskGraph() {
        try (Accumulator accumulator = new Accumulator(300)) {
            accumulator.plan.run(accumulator.addThreeEach);
            accumulator.plan.run(accumulator.addThreeEach);
            assertEquals(1800.5, accumulator.last());
        }
    }

    @Test
    void runsLeaveNothingBehindAndClosingFreesEverything() {
        long before = Devices.allocated(TestDevice.get());
        Accumulator accumulator = new Accumulator(1);
        for (int i = 0; i < 10; i++) {
            accumulator.plan.run(accumulator.add);
            assertEquals(0.5, accumulator.last());
        }
        assertEquals(0, accumulator.plan.keptResults());
        assertTrue(Devices.allocated(TestDevice.get()) > before);
        accumulator.close();
        accumulator.close();
        assertEquals(before, Devices.allocated(TestDevice.get()));
        assertThrows(IllegalStateException.class, accumulator::last);
    }

    @Test
    void aRunThatIsNotCountedIsAFault() {
        DoubleArray in = new DoubleArray(SIZE);
        DoubleArray out = new DoubleArray(SIZE);
        Routine uncounted = new Routine()
                .upload(in)
                .launch(1, SIZE, id -> new TaskPackage(id, PlanTest::copy, CONTEXT, in, out))
                .downloadCounted(out);
        try (Plan plan = new Plan(TestDevice.get(), List.of(uncounted))) {
            DeviceException fault = assertThrows(DeviceException.class, () -> plan.run(uncounted));
            assertTrue(fault.getMessage().contains("did not run"), fault.getMessage());
            assertFalse(plan.isUsable());
        }
    }

    static void copy(KernelContext context, DoubleArray in, DoubleArray out) {
        out.set(context.globalIdx, in.get(context.globalIdx));
    }
}
