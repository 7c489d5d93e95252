package dev.squall.engine;

import java.util.List;

/** A service that offers devices beyond the JVM's own CPU. It must load even where its runtime is absent. */
public interface DeviceSource {
    /**
     * Starts the runtime if need be and lists its devices.
     *
     * @throws DeviceException with the reason, if the runtime is absent, fails to start or is configured unsafely
     */
    List<Device> devices();

    /** Lists the devices that {@link #devices} has left out because they lack double precision. */
    List<Device> withoutDoubles();

    /** Returns the bytes that are allocated on one of its devices. */
    long allocated(Device device);
}
