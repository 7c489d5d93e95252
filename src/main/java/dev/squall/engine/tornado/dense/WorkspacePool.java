package dev.squall.engine.tornado.dense;

import dev.squall.engine.Device;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the workspaces of closed machines, since compiling one takes seconds. The longest idle are freed first. */
final class WorkspacePool {
    private final int mostIdle;
    private final double mostIdleBytes;
    private final List<Workspace> idle = new ArrayList<>();

    WorkspacePool(int mostIdle, double mostIdleBytes) {
        this.mostIdle = mostIdle;
        this.mostIdleBytes = mostIdleBytes;
    }

    Workspace borrow(Device device, Layout layout) {
        Workspace found = takeIdle(device, layout);
        if (found != null) {
            return found;
        }
        // Idle workspaces must not be why a new one does not fit.
        trim(Math.min(device.memory(), Runtime.getRuntime().maxMemory()) / 2.0 - layout.bytes());
        return new Workspace(device, layout);
    }

    void giveBack(Workspace workspace) {
        if (!workspace.isUsable() || workspace.layout.bytes() > mostIdleBytes) {
            workspace.close();
            return;
        }
        synchronized (this) {
            idle.add(workspace);
        }
        trim(mostIdleBytes);
    }

    /** Frees idle workspaces until they are few enough and hold at most this much. */
    void trim(double bytes) {
        for (Workspace excess = takeExcess(bytes); excess != null; excess = takeExcess(bytes)) {
            excess.close();
        }
    }

    private synchronized @Nullable Workspace takeIdle(Device device, Layout layout) {
        for (int k = idle.size() - 1; k >= 0; k--) {
            if (idle.get(k).device.equals(device) && idle.get(k).layout.equals(layout)) {
                return idle.remove(k);
            }
        }
        return null;
    }

    private synchronized @Nullable Workspace takeExcess(double bytes) {
        double held = idle.stream().mapToDouble(kept -> kept.layout.bytes()).sum();
        return !idle.isEmpty() && (idle.size() > mostIdle || held > bytes) ? idle.removeFirst() : null;
    }
}
