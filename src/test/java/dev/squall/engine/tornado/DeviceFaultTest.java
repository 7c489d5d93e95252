package dev.squall.engine.tornado;

import static dev.squall.engine.tornado.Routine.CONTEXT;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.engine.Device;
import dev.squall.engine.DeviceException;
import dev.squall.engine.Devices;
import java.util.List;
import org.junit.jupiter.api.Test;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/** Each fault is an error of one line, frees what the plan held, and leaves the device usable. */
class DeviceFaultTest {
    private static final int SIZE = 64;
    private static final int HELD = 48;

    private final Device device = TestDevice.get();
    private final double[] values = new double[SIZE];

    static void readClock(KernelContext context, double[] values) {
        values[context.globalIdx] = (double) System.nanoTime();
    }

    static void addOne(KernelContext context, double[] values) {
        values[context.globalIdx % SIZE] += 1;
    }

    static void number(KernelContext context, DoubleArray out) {
        out.set(context.globalIdx, context.globalIdx);
    }

    /** Keeps so many values in registers that a GPU cannot run 1,024 threads of it in one work-group. */
    static void hoard(KernelContext context, double[] values) {
        double[] held = new double[HELD];
        for (int k = 0; k < HELD; k++) {
            held[k] = values[k] + context.globalIdx;
        }
        for (int round = 0; round < (int) values[HELD]; round++) {
            for (int k = 1; k < HELD; k++) {
                held[k] *= held[k - 1];
            }
        }
        for (int k = 0; k < HELD; k++) {
            values[k] = held[k];
        }
    }

    @Test
    void aKernelThatDoesNotCompile() {
        assertFault(
                "compile",
                new Routine().launch(1, SIZE, id -> new TaskPackage(id, DeviceFaultTest::readClock, CONTEXT, values)));
    }

    @Test
    void aWorkGroupThatIsTooLarge() {
        assertFault(
                "work-groups of at most",
                new Routine().launch(1, 1 << 16, id -> new TaskPackage(id, DeviceFaultTest::addOne, CONTEXT, values)));
    }

    @Test
    void aRejectedLaunchAmongManyThatRun() {
        // A CPU has no such limit on registers, but rejects a work-group of negative size.
        int sign = device.kind() == Device.Kind.GPU ? 1 : -1;
        Routine routine = new Routine()
                .launch(sign, sign * 1024, id -> new TaskPackage(id, DeviceFaultTest::hoard, CONTEXT, values));
        for (int i = 0; i < 100; i++) {
            routine.launch(1, SIZE, id -> new TaskPackage(id, DeviceFaultTest::addOne, CONTEXT, values));
        }
        assertFault("", routine);
    }

    private void assertFault(String cause, Routine broken) {
        long before = Devices.allocated(device);
        String message = assertThrows(DeviceException.class, () -> run(broken)).getMessage();
        assertTrue(message.matches("device " + device.id() + " .*" + cause + ".*"), message);
        assertEquals(before, Devices.allocated(device));

        DoubleArray out = new DoubleArray(SIZE);
        run(new Routine()
                .launch(1, SIZE, id -> new TaskPackage(id, DeviceFaultTest::number, CONTEXT, out))
                .download(out));
        assertEquals(SIZE - 1, out.get(SIZE - 1));
    }

    private void run(Routine routine) {
        try (Plan plan = new Plan(device, List.of(routine))) {
            plan.run(routine);
        }
    }
}
