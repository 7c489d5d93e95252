package dev.squall.engine.tornado;

import dev.squall.engine.Device;
import java.lang.reflect.Field;

/** Reads TornadoVM's own account of a device's memory. */
public final class DeviceMemory {
    private DeviceMemory() {}

    /** Returns the bytes that are not allocated. */
    public static long available(Device device) throws ReflectiveOperationException {
        Object context = Accelerators.handle(device).device().getDeviceContext();
        Object provider = context.getClass().getMethod("getBufferProvider").invoke(context);
        Field field = provider.getClass().getSuperclass().getDeclaredField("currentMemoryAvailable");
        field.setAccessible(true);
        return field.getLong(provider);
    }
}
