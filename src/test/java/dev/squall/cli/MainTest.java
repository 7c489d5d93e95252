package dev.squall.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
    void helpListsEveryCommand() {
        String help = Run.of("--help").out();
        for (String command : List.of("solve", "mpc", "demo", "devices")) {
            assertTrue(help.contains("  " + command + " "), help);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--help",
                "solve docs/examples/tiny.json absent.json",
                "mpc docs/examples/models/cart.json --json"
            })
    void aCommandEndsAtTheFirstLineThatCannotBeWritten(String command) {
        AtomicInteger flushes = new AtomicInteger();
        PrintWriter closed = new PrintWriter(new StringWriter()) {
            @Override
            public boolean checkError() {
                return flushes.incrementAndGet() > 0;
            }
        };
        StringWriter err = new StringWriter();
        assertEquals(2, Main.run(closed, new PrintWriter(err), command.split(" ")));
        assertEquals(1, flushes.get());
        assertTrue(err.toString().strip().endsWith("squall: standard output cannot be written"), err.toString());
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
