package dev.squall.cli;

import dev.squall.demo.Humanoid;
import dev.squall.demo.PushRecovery;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "humanoid",
        description = "Keeps a Unitree G1 standing in MuJoCo through an 80 N push, for 5 s at 500 Hz.")
final class HumanoidCommand implements Callable<Integer> {
    @Parameters(paramLabel = "MODEL.xml", description = "The MuJoCo model of the G1 on a floor.")
    private Path model;

    @Mixin
    private DemoRunner runner = new DemoRunner(PushRecovery.HORIZON, "com_rms_mm");

    @Override
    public Integer call() throws IOException {
        int horizon = runner.horizon();
        return runner.run(model, simulation -> new PushRecovery(new Humanoid(simulation), horizon));
    }
}
