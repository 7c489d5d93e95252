package dev.squall.demo;

import dev.squall.demo.mujoco.Simulation.Transition;
import dev.squall.demo.plot.Figure;
import dev.squall.demo.plot.Panel;
import dev.squall.mpc.Controller;
import dev.squall.mpc.LinearMpc;
import dev.squall.mpc.koopman.Vector3;
import dev.squall.qp.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;

/**
 * A humanoid stands for 5 s, and is pushed forward on the torso with 80 N from 0.2 s to 0.3 s. The error is how far its
 * centre of mass has moved horizontally.
 */
public record PushRecovery(Humanoid humanoid, int horizon) implements Demo {
    public static final int HORIZON = 10;

    private static final double SECONDS = 5;
    private static final double PUSH_START = 0.2;
    private static final double PUSH_END = 0.3;
    private static final Vector3 PUSH = Vector3.X.times(80);

    /** Returns the control problem, with R = I. */
    public LinearMpc problem() {
        Transition model = humanoid.linearise();
        double[] limits = humanoid.inputLimits();
        DMatrixRMaj identity = new DMatrixRMaj(limits.length, limits.length);
        IntStream.range(0, limits.length).forEach(j -> identity.set(j, j, 1));
        return LinearMpc.of(model.byState(), model.byControl(), humanoid.stateWeight(), identity)
                .horizon(horizon)
                .inputBounds(Arrays.stream(limits).map(limit -> -limit).toArray(), limits);
    }

    /** Returns the force on the torso during a step. */
    public Vector3 push(int step) {
        return step >= stepAt(PUSH_START) && step < stepAt(PUSH_END) ? PUSH : Vector3.ZERO;
    }

    @Override
    public int steps() {
        return stepAt(SECONDS);
    }

    @Override
    public Outcome run(Settings settings, int steps, IntConsumer progress) {
        StepLog log = new StepLog(steps);
        double[][] inputs = new double[steps][];
        double[] errors = new double[steps];
        double[] heights = new double[steps];
        try (Controller mpc = problem().settings(settings).build()) {
            humanoid.stand();
            Vector3 start = humanoid.centreOfMass();
            for (int step = 0; step < steps; step++) {
                progress.accept(step);
                double[] state = humanoid.state();
                inputs[step] = log.time(() -> mpc.step(state)).input();
                humanoid.step(inputs[step], push(step));
                Vector3 moved = humanoid.centreOfMass().minus(start).times(MILLI);
                errors[step] = Math.hypot(moved.x(), moved.y());
                heights[step] = moved.z();
            }
            return new Outcome(log, mpc.device(), errors, figure(log, errors, heights, inputs));
        }
    }

    private int stepAt(double seconds) {
        return (int) Math.round(seconds / humanoid.period());
    }

    private Figure figure(StepLog log, double[] errors, double[] heights, double[][] inputs) {
        double[] times = log.starts(humanoid.period());
        double[] pushes = IntStream.range(0, times.length)
                .mapToDouble(step -> push(step).x())
                .toArray();
        double[] limits = humanoid.inputLimits();
        Panel servos = new Panel(TIME, "each input over its limit");
        for (int j = 0; j < limits.length; j++) {
            double limit = limits[j];
            servos.line(
                    "",
                    times,
                    Arrays.stream(Panel.column(inputs, j))
                            .map(input -> input / limit)
                            .toArray());
        }
        return new Figure(
                "Humanoid recovering from a push, N = " + horizon,
                List.of(
                        new Panel(TIME, "push (N)").stairs("", times, pushes),
                        new Panel(TIME, "centre of mass (mm)")
                                .line("horizontal", times, errors)
                                .line("vertical", times, heights),
                        servos.level("", -1).level("", 1),
                        log.panel(humanoid.period())));
    }
}
