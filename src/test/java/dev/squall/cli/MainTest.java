package dev.squall.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class MainTest {
    @Test
    void aCommandAndAFileAreRequired() {
        for (Run run : List.of(Run.of(), Run.of("fly"), Run.of("solve"))) {
            assertEquals(new Run(2, "", run.err()), run);
            assertTrue(run.err().contains("--help"), run.err());
        }
    }

    @Test
    void helpListsTheOptions() {
        Run run = Run.of("solve", "--help");
        assertEquals(0, run.status());
        assertTrue(run.out().contains("--time-limit"), run.out());
    }

    @Test
    void devicesListsEveryDeviceWithTheCpuFirst() throws IOException {
        List<JsonNode> lines = Run.of("devices", "--json").lines();
        assertEquals(
                Devices.all().stream().map(Device::id).toList(),
                lines.stream().map(line -> line.get("id").asText()).toList());
        assertEquals(List.of("id", "name", "backend", "kind"), Run.keys(lines.getFirst()));
        assertEquals(
                List.of("cpu", Devices.CPU.name(), "java", "cpu"),
                lines.getFirst().valueStream().map(JsonNode::asText).toList());
        assertEquals(lines.size() + 1, Run.of("devices").out().lines().count());
    }
}
