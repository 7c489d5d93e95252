package dev.squall.demo;

import dev.squall.demo.plot.Figure;
import dev.squall.demo.plot.Panel;
import dev.squall.mpc.koopman.Airframe;
import dev.squall.mpc.koopman.Envelope;
import dev.squall.mpc.koopman.Motion;
import dev.squall.mpc.koopman.QuadrotorMpc;
import dev.squall.mpc.koopman.Setpoint;
import dev.squall.mpc.koopman.Vector3;
import dev.squall.qp.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * A quadrotor follows a figure of eight for 20 s at 50 Hz. The error is that of its position.
 *
 * @param offset how many metres along +x from the reference it starts
 */
public record LemniscateFlight(QuadrotorPlant plant, int horizon, double offset) implements Demo {
    public static final int HORIZON = 70;

    public static final double PERIOD = 0.02;
    private static final int STEPS = 1000;
    private static final Envelope ENVELOPE =
            new Envelope(new Vector3(2.5, 2.5, 2.5), new Vector3(2, 2, 2), new Vector3(0.706, 0.706, 0.706));

    @Override
    public int steps() {
        return STEPS;
    }

    /** Returns the setpoints of these many steps and of a horizon beyond them. */
    public List<Setpoint> reference(int steps) {
        return IntStream.rangeClosed(0, steps + horizon)
                .mapToObj(step -> Setpoint.on(LemniscateFlight::lemniscate, step * PERIOD, plant.airframe()))
                .toList();
    }

    public QuadrotorMpc controller(Settings settings) {
        return new QuadrotorMpc(plant.airframe(), ENVELOPE, PERIOD, reference(0), settings);
    }

    public void placeAtStart() {
        plant.place(reference(0).getFirst().motion().from(Vector3.X.times(-offset)));
    }

    @Override
    public Outcome run(Settings settings, int steps, IntConsumer progress) {
        List<Setpoint> reference = reference(steps);
        StepLog log = new StepLog(steps);
        List<Vector3> positions = new ArrayList<>();
        double[][] commands = new double[steps][];
        double[] errors = new double[steps];
        placeAtStart();
        try (QuadrotorMpc mpc = controller(settings)) {
            for (int step = 0; step < steps; step++) {
                progress.accept(step);
                Motion measured = plant.motion();
                List<Setpoint> ahead = reference.subList(step, step + horizon + 1);
                commands[step] = log.time(() -> mpc.step(measured, ahead)).input();
                plant.fly(commands[step], PERIOD);
                positions.add(plant.motion().position());
                errors[step] = MILLI
                        * positions
                                .getLast()
                                .minus(ahead.get(1).motion().position())
                                .length();
            }
            return new Outcome(log, mpc.device(), errors, figure(log, positions, errors, commands));
        }
    }

    private static Vector3 lemniscate(double time) {
        return new Vector3(Math.sin(0.6 * time), 0.5 * Math.sin(1.2 * time), 1.5);
    }

    private Figure figure(StepLog log, List<Vector3> flown, double[] errors, double[][] commands) {
        double[] times = log.starts(PERIOD);
        List<Vector3> lap = IntStream.rangeClosed(0, (int) Math.ceil(2 * Math.PI / 0.6 / PERIOD))
                .mapToObj(step -> lemniscate(step * PERIOD))
                .toList();
        Panel path =
                new Panel("x (m)", "y (m)").line("flown", xs(flown), ys(flown)).guide("reference", xs(lap), ys(lap));
        Panel rotors = new Panel(TIME, "rotor command");
        for (int j = 0; j < Airframe.ROTORS; j++) {
            rotors.line("rotor " + (j + 1), times, Panel.column(commands, j));
        }
        Panel error = new Panel(TIME, "position error (mm)").line("", times, errors);
        return new Figure("Quadrotor on a lemniscate, N = " + horizon, List.of(path, error, rotors, log.panel(PERIOD)));
    }

    private static double[] xs(List<Vector3> points) {
        return points.stream().mapToDouble(Vector3::x).toArray();
    }

    private static double[] ys(List<Vector3> points) {
        return points.stream().mapToDouble(Vector3::y).toArray();
    }
}
