package dev.squall;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.squall.engine.Devices;
import org.junit.jupiter.api.Test;

/** Stands for the kernel tests in the test report, since without TornadoVM they are not even compiled. */
class KernelTestsTest {
    @Test
    void kernelTestsHaveADeviceToRunOn() {
        assumeTrue(
                ModuleLayer.boot().findModule("tornado.runtime").isPresent(),
                "TornadoVM was not found, so the kernel tests did not run");
        assertTrue(Devices.all().size() > 1, () -> Devices.obstacle().orElseThrow());
    }
}
