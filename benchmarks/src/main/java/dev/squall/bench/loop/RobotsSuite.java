package dev.squall.bench.loop;

import dev.squall.bench.harness.Bench;
import dev.squall.demo.Humanoid;
import dev.squall.demo.LemniscateFlight;
import dev.squall.demo.PushRecovery;
import dev.squall.demo.RigidBodyQuadrotor;
import dev.squall.demo.mujoco.Mujoco;
import dev.squall.demo.mujoco.MujocoException;
import dev.squall.demo.mujoco.Simulation;
import java.nio.file.Path;
import java.util.List;

/** Times the steps of controllers for a humanoid, a quadrotor and a quadruped. */
public final class RobotsSuite {
    private static final List<Integer> HORIZONS = List.of(10, 15, 20, 40, 80);
    private static final List<Integer> QUICK_HORIZONS = List.of(20);
    private static final double TOLERANCE = 1e-4;

    /** A quick run takes the opening of each experiment. */
    private static final int QUICK_HUMANOID_STEPS = 200;

    private static final int QUICK_STEPS = 32;

    /** The metres from its path at which a quadrotor starts, for limits to be active, and the steps that it then flies. */
    private static final double OFFSET = 1;

    private static final int OFFSET_STEPS = 150;

    private RobotsSuite() {}

    /** Runs the cases. The humanoid needs MuJoCo, and its model in the folder of robots. */
    public static void run(Bench bench, Path robots) {
        Comparison comparison = new Comparison(bench);
        List<Integer> horizons = (bench.quick() ? QUICK_HORIZONS : HORIZONS)
                .stream().filter(horizon -> bench.wants("g1-N=" + horizon)).toList();
        if (!horizons.isEmpty()) {
            balance(bench, comparison, robots.resolve("unitree-g1/g1.xml"), horizons);
        }
        int mostSteps = bench.quick() ? QUICK_STEPS : Integer.MAX_VALUE;
        comparison.run("x2", TOLERANCE, settings -> new QuadrotorLoop(flight(0), settings, mostSteps));
        if (!bench.quick()) {
            comparison.run(
                    "x2-offset", TOLERANCE, settings -> new QuadrotorLoop(flight(OFFSET), settings, OFFSET_STEPS));
        }
        comparison.run("trot", TOLERANCE, settings -> new Trot(settings, mostSteps));
    }

    private static void balance(Bench bench, Comparison comparison, Path model, List<Integer> horizons) {
        try (Simulation simulation = Mujoco.load().open(model)) {
            Humanoid humanoid = new Humanoid(simulation);
            for (int horizon : horizons) {
                PushRecovery push = new PushRecovery(humanoid, horizon);
                int steps = bench.quick() ? QUICK_HUMANOID_STEPS : push.steps();
                comparison.run("g1-N=" + horizon, TOLERANCE, settings -> new HumanoidLoop(push, settings, steps));
            }
        } catch (MujocoException e) {
            bench.note("the humanoid is missing: " + e.getMessage());
        }
    }

    private static LemniscateFlight flight(double offset) {
        return new LemniscateFlight(new RigidBodyQuadrotor(RigidBodyQuadrotor.X2), LemniscateFlight.HORIZON, offset);
    }
}
