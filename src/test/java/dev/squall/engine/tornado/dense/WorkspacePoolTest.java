package dev.squall.engine.tornado.dense;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.engine.DenseShape;
import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import dev.squall.engine.Program;
import dev.squall.engine.Reg;
import dev.squall.engine.tornado.TestDevice;
import dev.squall.engine.tornado.machine.WorkspacePool;
import dev.squall.qp.Execution;
import dev.squall.qp.InvalidProblemException;
import org.junit.jupiter.api.Test;

class WorkspacePoolTest {
    private final Device device = TestDevice.get();

    @Test
    void lendsOneWorkspaceToNearbyShapesAndFreesTheExcess() {
        long before = Devices.allocated(device);
        WorkspacePool<Workspace> pool = new WorkspacePool<>(1, 1e9);
        Workspace first = pool.borrow(device, layout(3, 0));
        first.run(Program.SET_UP, new double[Reg.COUNT], 3, 3);
        pool.giveBack(first);
        assertSame(first, pool.borrow(device, layout(60, 41)));

        Workspace second = pool.borrow(device, layout(3, 0));
        assertNotSame(first, second);
        pool.giveBack(first);
        pool.giveBack(second);
        assertFalse(first.isUsable());
        assertTrue(second.isUsable());

        pool.trim(0);
        assertEquals(before, Devices.allocated(device));
    }

    @Test
    void keepsNothingLargerThanItsLimit() {
        WorkspacePool<Workspace> pool = new WorkspacePool<>(4, 1000);
        Workspace workspace = pool.borrow(device, layout(3, 0));
        pool.giveBack(workspace);
        assertFalse(workspace.isUsable());
    }

    @Test
    void namesTheSizeOfAWorkspaceThatTheHeapCannotSpare() {
        WorkspacePool.Blueprint<Workspace> crowded = new WorkspacePool.Blueprint<>() {
            @Override
            public double bytes() {
                return 3e6;
            }

            @Override
            public Workspace build(Device on) {
                throw new OutOfMemoryError("Java heap space");
            }
        };
        String message = assertThrows(
                        InvalidProblemException.class, () -> new WorkspacePool<Workspace>().borrow(device, crowded))
                .getMessage();
        assertTrue(message.contains("needs 3.0 MB") && message.contains("-Xmx"), message);
    }

    private static Layout layout(int n, int m) {
        return Layout.of(new DenseShape(n, m, true, Execution.AUTO), Execution.parse("persistent,double,0,24"));
    }
}
