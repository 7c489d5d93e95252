package dev.squall.bench.soak;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.lang.invoke.MethodHandle;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.Locale;
import java.util.Optional;

/**
 * What the process holds, in kilobytes.
 *
 * @param heap what survives a full collection
 * @param malloc what the JVM, TornadoVM and the drivers have taken from the C library; 0 unless that is GNU's
 * @param device what TornadoVM has allocated on the device
 */
record Footprint(long heap, long malloc, long device, int threads) {
    /** The JIT's own memory comes and goes by some megabytes. */
    private static final Footprint NOISE = new Footprint(2_000, 32_000, 0, 2);

    /** The fields of {@code struct mallinfo2}, and those that count bytes in use: mapped, and in arenas. */
    private static final int FIELDS = 10;

    private static final int MAPPED = 4;
    private static final int IN_ARENAS = 7;

    @SuppressWarnings("restricted")
    private static final Optional<MethodHandle> MALLINFO = Linker.nativeLinker()
            .defaultLookup()
            .find("mallinfo2")
            .map(address -> Linker.nativeLinker()
                    .downcallHandle(
                            address,
                            FunctionDescriptor.of(
                                    MemoryLayout.structLayout(MemoryLayout.sequenceLayout(FIELDS, JAVA_LONG)))));

    static Footprint now(Device device) {
        System.gc();
        long heap = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .map(MemoryPoolMXBean::getCollectionUsage)
                .mapToLong(usage -> usage.getUsed())
                .sum();
        return new Footprint(
                heap / 1000,
                MALLINFO.map(Footprint::inUse).orElse(0L) / 1000,
                Devices.allocated(device) / 1000,
                ManagementFactory.getThreadMXBean().getThreadCount());
    }

    Footprint minus(Footprint earlier) {
        return new Footprint(
                heap - earlier.heap, malloc - earlier.malloc, device - earlier.device, threads - earlier.threads);
    }

    /** Tells whether this difference of two footprints is no more than noise. */
    boolean isFlat() {
        return heap <= NOISE.heap && malloc <= NOISE.malloc && device <= NOISE.device && threads <= NOISE.threads;
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT, "heap %+d kB, native %+d kB, device %+d kB, threads %+d", heap, malloc, device, threads);
    }

    private static long inUse(MethodHandle mallinfo) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment fields = (MemorySegment) mallinfo.invokeExact((SegmentAllocator) arena);
            return fields.getAtIndex(JAVA_LONG, MAPPED) + fields.getAtIndex(JAVA_LONG, IN_ARENAS);
        } catch (Throwable e) {
            throw new IllegalStateException("mallinfo2 failed", e);
        }
    }
}
