package dev.squall.cli;

import dev.squall.demo.GustyFlight;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "scenarios",
        description =
                "Flies a quadrotor past pillars under uncertain mass and wind, with scenario MPC and with nominal MPC.")
final class ScenariosCommand implements Callable<Integer> {
    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Draws the mass and the gusts (default: ${DEFAULT-VALUE}).")
    private long seed = 1;

    @Mixin
    private DemoRunner runner = new DemoRunner(GustyFlight.HORIZON, "position_rmse_mm");

    @Override
    public Integer call() throws IOException {
        return runner.run(new GustyFlight(runner.horizon(), seed));
    }
}
