package dev.squall.engine.tornado;

import dev.squall.engine.Device;
import dev.squall.engine.Device.Backend;
import dev.squall.engine.Device.Kind;
import dev.squall.engine.DeviceException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.TornadoRuntime;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.enums.TornadoDeviceType;
import uk.ac.manchester.tornado.api.enums.TornadoVMBackendType;
import uk.ac.manchester.tornado.api.runtime.TornadoRuntimeProvider;

/** The devices of a running TornadoVM. Those with double precision can run Squall's kernels. */
public final class Accelerators {
    private static final Map<TornadoVMBackendType, Backend> BACKENDS = Map.of(
            TornadoVMBackendType.CUDA, Backend.CUDA,
            TornadoVMBackendType.PTX, Backend.PTX,
            TornadoVMBackendType.OPENCL, Backend.OPENCL);

    /**
     * A device of TornadoVM's.
     *
     * @param address its backend and index as TornadoVM's options write them
     * @param allowance the bytes that TornadoVM would allocate on it before Squall used it
     */
    record Handle(TornadoDevice device, String address, long allowance) {}

    private static final Map<Device, Handle> HANDLES = find();

    private Accelerators() {}

    static List<Device> list() {
        return HANDLES.keySet().stream().filter(Accelerators::hasDoubles).toList();
    }

    static List<Device> withoutDoubles() {
        return HANDLES.keySet().stream().filter(device -> !hasDoubles(device)).toList();
    }

    /** Returns the bytes that plans hold on a device. */
    static long allocated(Device device) {
        Handle handle = handle(device);
        return handle.allowance() - Internals.allowance(handle.device());
    }

    static Handle handle(Device device) {
        Handle handle = HANDLES.get(device);
        if (handle == null) {
            throw new DeviceException("TornadoVM has no device '" + device.id() + "'");
        }
        return handle;
    }

    /** Names a device with the versions that its driver reports, and TornadoVM's. */
    public static String signature(Device device) {
        TornadoDevice found = handle(device).device();
        Stream<String> versions =
                found.getPhysicalDevice().getDeviceInfo().lines().filter(line -> line.contains("version"));
        String runtime = TornadoDevice.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .getFile();
        return Stream.concat(Stream.of(device.id(), device.name(), found.getPlatformName(), runtime), versions)
                .map(part -> part.strip().replaceAll("\\s+", " "))
                .collect(Collectors.joining(", "));
    }

    /** Returns the size in bytes of the largest array that a device takes. */
    public static long largestArray(Device device) {
        return Math.min(handle(device).device().getMaxAllocMemory(), (Integer.MAX_VALUE - 16L) * Double.BYTES);
    }

    private static Map<Device, Handle> find() {
        Map<Device, Handle> handles = new LinkedHashMap<>();
        TornadoRuntime runtime = TornadoRuntimeProvider.getTornadoRuntime();
        for (int b = 0; b < runtime.getNumBackends(); b++) {
            Backend backend = BACKENDS.get(runtime.getBackendType(b));
            for (int d = 0; backend != null && d < runtime.getBackend(b).getNumDevices(); d++) {
                TornadoDevice device = runtime.getBackend(b).getDevice(d);
                handles.put(describe(device, backend, d), new Handle(device, b + ":" + d, Internals.allowance(device)));
            }
        }
        return handles;
    }

    private static boolean hasDoubles(Device device) {
        return handle(device).device().getDeviceContext().isFP64Supported();
    }

    private static Device describe(TornadoDevice device, Backend backend, int index) {
        return new Device(
                backend.name().toLowerCase(Locale.ROOT) + ":" + index,
                device.getPhysicalDevice().getDeviceName().strip(),
                backend,
                device.getDeviceType() == TornadoDeviceType.CPU ? Kind.CPU : Kind.GPU,
                device.getMaxGlobalMemory());
    }
}
