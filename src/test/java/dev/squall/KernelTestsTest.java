package dev.squall;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.squall.engine.Devices;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Stands for the kernel tests in the test report, since without TornadoVM they are not even compiled. */
class KernelTestsTest {
    @Test
    void kernelTestsHaveADeviceToRunOn() {
        assumeTrue(
                ModuleLayer.boot().findModule("tornado.runtime").isPresent(),
                "TornadoVM was not found, so the kernel tests did not run");
        assertEquals(Optional.empty(), Devices.obstacle());
    }
}
