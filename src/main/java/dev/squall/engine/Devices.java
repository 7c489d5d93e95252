package dev.squall.engine;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** Finds devices by name, and the engines that drive them. */
public final class Devices {
    /** The JVM's own processor. Choosing it starts no other runtime. */
    public static final Device CPU = new Device(
            "cpu",
            "Java Vector API, " + Runtime.getRuntime().availableProcessors() + " cores",
            Device.Backend.JAVA,
            Device.Kind.CPU,
            Runtime.getRuntime().maxMemory());

    private static final ClassValue<List<?>> SERVICES = new ClassValue<>() {
        @Override
        protected List<?> computeValue(Class<?> type) {
            return ServiceLoader.load(type, Devices.class.getClassLoader()).stream()
                    .map(ServiceLoader.Provider::get)
                    .toList();
        }
    };

    private static volatile Runnable beforeSearch = () -> {};

    private Devices() {}

    /** Has an action run whenever devices beyond the CPU are asked for. What it throws reaches the caller. */
    public static void beforeSearch(Runnable action) {
        beforeSearch = action;
    }

    /** Lists the CPU, then the other devices with the fastest backend first. */
    public static List<Device> all() {
        beforeSearch.run();
        return Survey.RESULT.devices();
    }

    /** Tells why there are no devices beyond the CPU, or why some are left out. */
    public static Optional<String> obstacle() {
        return Survey.RESULT.obstacle();
    }

    /** Returns the bytes that Squall holds on a device, in use or kept for reuse. The CPU's are on the heap, and count 0. */
    public static long allocated(Device device) {
        return device.equals(CPU)
                ? 0
                : SERVICES.get(DeviceSource.class).stream()
                        .mapToLong(source -> ((DeviceSource) source).allocated(device))
                        .sum();
    }

    /**
     * Returns the device for {@code auto}, {@code cpu}, {@code gpu} or an id.
     *
     * @param worthGpu whether {@code auto} should take a GPU if there is one
     * @throws DeviceException if a device that was asked for is not there
     */
    public static Device choose(String name, boolean worthGpu) {
        Optional<Device> found = switch (name) {
            case "cpu" -> Optional.of(CPU);
            case "auto" -> Optional.of(worthGpu ? gpu().orElse(CPU) : CPU);
            case "gpu" -> gpu();
            default -> all().stream().filter(device -> device.id().equals(name)).findFirst();
        };
        return found.orElseThrow(() -> new DeviceException("there is no device '" + name + "'; available: "
                + all().stream().map(Device::id).collect(joining(", "))
                + obstacle().map(reason -> " (" + reason + ")").orElse("")));
    }

    /** Throws, and names the flag, if Java was started without the Vector API. */
    public static void requireVectorApi() {
        if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
            throw new DeviceException(
                    "Squall needs the Vector API: start Java with --add-modules jdk.incubator.vector");
        }
    }

    /** Returns the implementation of a seam for a device. */
    public static <E extends Engine> E engine(Class<E> seam, Device device) {
        requireVectorApi();
        for (Object service : SERVICES.get(seam)) {
            if (seam.cast(service).drives(device)) {
                return seam.cast(service);
            }
        }
        throw new DeviceException("this build has no " + seam.getSimpleName() + " for device '" + device.id() + "'");
    }

    /** Tells whether there is a GPU and this build implements a seam on it. */
    public static boolean gpuHas(Class<? extends Engine> seam) {
        return gpu().filter(device -> SERVICES.get(seam).stream()
                        .anyMatch(service -> seam.cast(service).drives(device)))
                .isPresent();
    }

    private static Optional<Device> gpu() {
        return all().stream().filter(device -> device.kind() == Device.Kind.GPU).findFirst();
    }

    /** What the sources offer, asked once and only when needed. */
    private record Survey(List<Device> devices, Optional<String> obstacle) {
        static final Survey RESULT = take();

        private static Survey take() {
            List<Device> devices = new ArrayList<>(List.of(CPU));
            String obstacle = "this build of Squall was made without TornadoVM";
            List<Device> unfit = new ArrayList<>();
            for (Object source : SERVICES.get(DeviceSource.class)) {
                try {
                    devices.addAll(((DeviceSource) source).devices());
                    unfit.addAll(((DeviceSource) source).withoutDoubles());
                    obstacle = "TornadoVM found no device";
                } catch (DeviceException e) {
                    obstacle = String.valueOf(e.getMessage());
                }
            }
            devices.sort(Comparator.comparing(Device::backend));
            if (!unfit.isEmpty()) {
                obstacle = unfit.stream()
                        .map(device -> device.id() + ", " + device.name() + ", has no double precision")
                        .collect(joining("; "));
            }
            boolean hindered = devices.size() == 1 || !unfit.isEmpty();
            return new Survey(List.copyOf(devices), hindered ? Optional.of(obstacle) : Optional.empty());
        }
    }
}
