package dev.squall.cli;

import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "devices", description = "Lists the devices that --device can name.")
final class DevicesCommand implements Runnable {
    private static final String ROW = "%-10s %-8s %-5s %s%n";

    @Spec
    private CommandSpec spec;

    @Option(names = "--json", description = "Print one JSON object a line.")
    private boolean json;

    @Override
    public void run() {
        PrintWriter out = spec.commandLine().getOut();
        List<Device> devices = Devices.all();
        if (!json) {
            out.printf(ROW, "id", "backend", "kind", "name");
        }
        for (Device device : devices) {
            if (json) {
                out.println(new JsonLine()
                        .put("id", device.id())
                        .put("name", device.name())
                        .put("backend", device.backend())
                        .put("kind", device.kind()));
            } else {
                out.printf(ROW, device.id(), Words.of(device.backend()), Words.of(device.kind()), device.name());
            }
        }
        Devices.obstacle().ifPresent(reason -> Words.tell(spec.commandLine().getErr(), "no other devices: " + reason));
    }
}
