package dev.squall.cli;

import dev.squall.demo.LemniscateFlight;
import dev.squall.demo.MujocoQuadrotor;
import dev.squall.demo.RigidBodyQuadrotor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "quadrotor", description = "Flies a quadrotor along a figure of eight, for 20 s at 50 Hz.")
final class QuadrotorCommand implements Callable<Integer> {
    /** Any farther, and the flight would start outside its envelope. */
    private static final double FARTHEST = 2;

    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "0..1",
            paramLabel = "MODEL.xml",
            description = "A MuJoCo model to fly, in place of the built-in rigid body.")
    private @Nullable Path model;

    @Option(
            names = "--offset",
            paramLabel = "METRES",
            description = "Start this far along x from the path (default: 0).")
    private double offset;

    @Mixin
    private DemoRunner runner = new DemoRunner(LemniscateFlight.HORIZON, "position_rmse_mm");

    @Override
    public Integer call() throws IOException {
        if (!(Math.abs(offset) <= FARTHEST)) {
            throw new ParameterException(spec.commandLine(), "--offset must be from -2 to 2 metres, but is " + offset);
        }
        int horizon = runner.horizon();
        return model == null
                ? runner.run(new LemniscateFlight(new RigidBodyQuadrotor(RigidBodyQuadrotor.X2), horizon, offset))
                : runner.run(
                        model, simulation -> new LemniscateFlight(new MujocoQuadrotor(simulation), horizon, offset));
    }
}
