package dev.squall.engine.tornado;

import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import java.util.Comparator;

/** The device of the kernel tests: the one named by the property {@code squall.device}, or else the fastest. */
public final class TestDevice {
    private TestDevice() {}

    public static Device get() {
        String named = System.getProperty("squall.device");
        return named != null
                ? Devices.choose(named, true)
                : new TornadoSource()
                        .devices().stream()
                                .min(Comparator.comparing(Device::backend))
                                .orElseThrow();
    }
}
