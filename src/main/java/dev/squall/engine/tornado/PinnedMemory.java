package dev.squall.engine.tornado;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * Keeps a plan's host arrays page-locked on the cuda backend. Closing any plan there unlocks every array that TornadoVM
 * locked itself, even under the CUDA graphs of other plans, but it leaves alone what was locked before it looked.
 */
final class PinnedMemory {
    private final TornadoDevice device;
    private final List<MemorySegment> pinned = new ArrayList<>();

    PinnedMemory(TornadoDevice device) {
        this.device = device;
    }

    void pin(TornadoNativeArray array) {
        MemorySegment segment = array.getSegmentWithHeader();
        if (call("registerPinnedMemory", segment.address(), segment.byteSize()) == 0) {
            pinned.add(segment);
        }
    }

    void unpinAll() {
        pinned.forEach(segment -> call("unregisterPinnedMemory", segment.address()));
        pinned.clear();
    }

    private int call(String method, Long... arguments) {
        return (Integer)
                Internals.call(Internals.call(device.getDeviceContext(), "getPlatformContext"), method, arguments);
    }
}
