package dev.squall.engine.tornado.machine;

import dev.squall.engine.Device;
import dev.squall.engine.tornado.Accelerators;
import dev.squall.engine.tornado.Plan;
import dev.squall.qp.Memory;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the workspaces of closed machines, since compiling one takes seconds. The longest idle are freed first. */
public final class WorkspacePool<W extends WorkspacePool.Item> {
    /** Describes a workspace. Equal ones describe workspaces that can stand in for each other. */
    public interface Blueprint<W> {
        double bytes();

        W build(Device device);

        /** Throws unless the workspace fits, given the entries of its largest array. */
        default void requireRoom(Device device, String what, double largest) {
            Memory.require(what, bytes(), (double) device.memory(), "device " + device.id());
            Memory.require(
                    "the largest array of " + what,
                    largest * Double.BYTES,
                    (double) Accelerators.largestArray(device),
                    "one array on device " + device.id());
            Memory.requireHeap(what, bytes());
        }
    }

    /** Device memory and compiled code. */
    public interface Item extends AutoCloseable {
        Plan plan();

        Blueprint<?> layout();

        default boolean isUsable() {
            return plan().isUsable();
        }

        @Override
        default void close() {
            plan().close();
        }
    }

    private static final int MOST_IDLE = 8;
    private static final double MOST_IDLE_BYTES = 2e9;

    private final int mostIdle;
    private final double mostIdleBytes;
    private final List<W> idle = new ArrayList<>();

    public WorkspacePool() {
        this(MOST_IDLE, Math.min(MOST_IDLE_BYTES, Runtime.getRuntime().maxMemory() / 4.0));
    }

    public WorkspacePool(int mostIdle, double mostIdleBytes) {
        this.mostIdle = mostIdle;
        this.mostIdleBytes = mostIdleBytes;
    }

    /**
     * Returns an idle workspace of this layout, or a new one.
     *
     * @throws dev.squall.qp.InvalidProblemException with the size needed, if the heap has too little of it free
     */
    public W borrow(Device device, Blueprint<W> layout) {
        W found = takeIdle(device, layout);
        if (found != null) {
            return found;
        }
        // Idle workspaces must not be why a new one does not fit.
        trim(Math.min(device.memory(), Runtime.getRuntime().maxMemory()) / 2.0 - layout.bytes());
        try {
            return layout.build(device);
        } catch (OutOfMemoryError _) {
            throw Memory.heapTaken("a problem on device " + device.id(), layout.bytes());
        }
    }

    public void giveBack(W workspace) {
        if (!workspace.isUsable() || workspace.layout().bytes() > mostIdleBytes) {
            workspace.close();
            return;
        }
        synchronized (this) {
            idle.add(workspace);
        }
        trim(mostIdleBytes);
    }

    /** Frees idle workspaces until they are few enough and hold at most this much. */
    public void trim(double bytes) {
        for (W excess = takeExcess(bytes); excess != null; excess = takeExcess(bytes)) {
            excess.close();
        }
    }

    private synchronized @Nullable W takeIdle(Device device, Blueprint<W> layout) {
        for (int k = idle.size() - 1; k >= 0; k--) {
            if (idle.get(k).plan().device().equals(device)
                    && idle.get(k).layout().equals(layout)) {
                return idle.remove(k);
            }
        }
        return null;
    }

    private synchronized @Nullable W takeExcess(double bytes) {
        double held = idle.stream().mapToDouble(kept -> kept.layout().bytes()).sum();
        return !idle.isEmpty() && (idle.size() > mostIdle || held > bytes) ? idle.removeFirst() : null;
    }
}
