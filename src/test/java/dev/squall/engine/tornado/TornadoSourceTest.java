package dev.squall.engine.tornado;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.engine.DenseEngine;
import dev.squall.engine.DeviceException;
import dev.squall.engine.Devices;
import java.io.File;
import java.nio.file.Path;
import java.util.Properties;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TornadoSourceTest {
    @Test
    void devicesAreFoundByTheirIds() {
        String id = TestDevice.get().id();
        assertTrue(id.matches("(cuda|ptx|opencl):\\d+"), id);
        assertEquals(TestDevice.get(), Devices.choose(id, false));
    }

    @ParameterizedTest
    @CsvSource({
        "tornado.recover.bailout, true",
        "tornado.max.events, 32768",
        "tornado.tvm.maxbytecodesize, many",
        "tornado.opencl.compiler.flags, -w -cl-fast-relaxed-math",
        "tornado.device.memory,"
    })
    void anUnsafeOptionIsNamed(String name, String value) {
        Properties properties = new Properties();
        properties.putAll(System.getProperties());
        properties.compute(name, (key, old) -> value);
        DeviceException refusal = assertThrows(DeviceException.class, () -> RequiredOptions.check(properties));
        assertTrue(refusal.getMessage().contains(name), refusal.getMessage());
    }

    /** A program that has Squall, but not TornadoVM. */
    static final class Plain {
        private Plain() {}

        public static void main(String[] arguments) {
            ServiceLoader.load(DenseEngine.class).forEach(engine -> engine.drives(Devices.CPU));
            System.out.print(Devices.obstacle().orElseThrow());
        }
    }

    @Test
    void aJvmWithoutTornadoVmIsToldWhatItLacks() throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String classes = location(Devices.class) + File.pathSeparator + location(Plain.class);
        Process process = new ProcessBuilder(java, "-cp", classes, Plain.class.getName())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertTrue(output.startsWith("Java was started without TornadoVM"), output);
    }

    private static Path location(Class<?> type) throws Exception {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }
}
