package dev.squall.demo;

import static dev.squall.demo.RigidBodyQuadrotor.X2;

import dev.squall.demo.plot.Figure;
import dev.squall.demo.plot.Panel;
import dev.squall.engine.Device;
import dev.squall.mpc.Controller;
import dev.squall.mpc.LinearMpc;
import dev.squall.mpc.Plan;
import dev.squall.mpc.Scenario;
import dev.squall.mpc.Weights;
import dev.squall.mpc.koopman.Airframe;
import dev.squall.mpc.koopman.Vector3;
import dev.squall.qp.Settings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * A quadrotor flies a {@link Slalom} twice, with the same load and gusts that it is not told of: under scenario MPC, which
 * knows their range, and under nominal MPC. A violation is a step that ends inside a pillar.
 *
 * @param seed draws the mass and the gusts
 */
public record GustyFlight(int horizon, long seed) implements Demo {
    public static final int HORIZON = 20;

    private static final double PERIOD = 0.1;
    private static final int SHARED_STEPS = 4;
    private static final double MASS_SPREAD = 0.1;

    /** The strongest force of the wind along x and along y, in newtons. */
    private static final double WIND = 1;

    private static final int GUST_STEPS = 8;
    private static final int STEPS_BETWEEN_FANS = 20;
    private static final Weights WEIGHTS = Weights.of(
            CommonOps_DDRM.diag(20, 20, 40, 2, 2, 2, 5, 5, 5, 0.3, 0.3, 0.3), CommonOps_DDRM.diag(0.2, 0.2, 0.2, 0.2));

    /** The positions after each step, and some of the predictions. */
    private record Flight(StepLog log, Device device, List<Vector3> positions, List<Plan> predictions) {
        double[] clearances() {
            return positions.stream().mapToDouble(Slalom::clearance).toArray();
        }

        long violations() {
            return Arrays.stream(clearances()).filter(gap -> gap < 0).count();
        }
    }

    @Override
    public int steps() {
        return (int) Math.round(Slalom.SECONDS / PERIOD);
    }

    @Override
    public Outcome run(Settings settings, int steps, IntConsumer progress) {
        LinearMpc problem = nominalProblem().settings(settings);
        Flight wary = fly(problem.scenarios(scenarios()).sharedSteps(Math.min(horizon, SHARED_STEPS)), steps, progress);
        Flight nominal = fly(problem, steps, _ -> {});
        double[] errors = IntStream.range(0, steps)
                .mapToDouble(step -> MILLI
                        * wary.positions
                                .get(step)
                                .minus(Slalom.target((step + 1) * PERIOD))
                                .length())
                .toArray();
        return new Outcome(wary.log, wary.device, errors, figure(wary, nominal))
                .with("violations", wary.violations())
                .with("nominal_violations", nominal.violations());
    }

    private LinearMpc nominalProblem() {
        return LinearMpc.of(HoverModel.of(X2, Vector3.ZERO, PERIOD), WEIGHTS)
                .horizon(horizon)
                .inputBounds(
                        X2.rotors().stream().mapToDouble(Airframe.Rotor::least).toArray(),
                        X2.rotors().stream().mapToDouble(Airframe.Rotor::most).toArray());
    }

    /** Returns the corners of the range of masses and winds. */
    private static List<Scenario> scenarios() {
        List<Scenario> corners = new ArrayList<>();
        for (int load : new int[] {-1, 1}) {
            for (int along : new int[] {-1, 1}) {
                for (int across : new int[] {-1, 1}) {
                    corners.add(
                            Scenario.of(1.0 / 8).dynamics(HoverModel.of(loaded(load), wind(along, across), PERIOD)));
                }
            }
        }
        return corners;
    }

    private Flight fly(LinearMpc problem, int steps, IntConsumer progress) {
        Random random = new Random(seed);
        RigidBodyQuadrotor plant = new RigidBodyQuadrotor(loaded(random.nextDouble(-1, 1)));
        try (Controller mpc = Slalom.ahead(problem, 0, PERIOD).build()) {
            Flight flight = new Flight(new StepLog(steps), mpc.device(), new ArrayList<>(), new ArrayList<>());
            for (int step = 0; step < steps; step++) {
                progress.accept(step);
                if (step % GUST_STEPS == 0) {
                    plant.blow(wind(random.nextDouble(-1, 1), random.nextDouble(-1, 1)));
                }
                double time = step * PERIOD;
                double[] state = HoverModel.state(plant.motion());
                double[] commands = flight.log
                        .time(() -> {
                            mpc.update(Slalom.ahead(problem, time, PERIOD));
                            return mpc.step(state);
                        })
                        .input();
                if (step % STEPS_BETWEEN_FANS == 0) {
                    flight.predictions.addAll(mpc.plans());
                }
                plant.fly(commands, PERIOD);
                flight.positions.add(plant.motion().position());
            }
            return flight;
        }
    }

    private static Airframe loaded(double share) {
        return new Airframe(X2.mass() * (1 + MASS_SPREAD * share), X2.inertia(), X2.rotors());
    }

    private static Vector3 wind(double along, double across) {
        return new Vector3(along, across, 0).times(WIND);
    }

    private Figure figure(Flight wary, Flight nominal) {
        double[] times = wary.log.starts(PERIOD);
        return new Figure(
                "Quadrotor under uncertain mass and wind: " + wary.violations() + " violations with scenario MPC, "
                        + nominal.violations() + " with nominal MPC",
                List.of(
                        fromAbove("scenario MPC", wary),
                        fromAbove("nominal MPC", nominal),
                        new Panel(TIME, "clearance up to 0.2 m")
                                .line("scenario MPC", times, near(wary))
                                .line("nominal MPC", times, near(nominal))
                                .level("", 0),
                        wary.log.panel(PERIOD)));
    }

    private static double[] near(Flight flight) {
        return Arrays.stream(flight.clearances())
                .map(gap -> gap > 0.2 ? Double.NaN : gap)
                .toArray();
    }

    private Panel fromAbove(String name, Flight flight) {
        Panel panel = new Panel(name + ": x (m)", "y (m)");
        String label = "predictions";
        for (Plan plan : flight.predictions) {
            double[][] states =
                    IntStream.rangeClosed(0, horizon).mapToObj(plan::state).toArray(double[][]::new);
            panel.faint(label, Panel.column(states, 0), Panel.column(states, 1));
            label = "";
        }
        for (Vector3 centre : Slalom.PILLARS) {
            panel.circle(centre.x(), centre.y(), Slalom.RADIUS);
        }
        return panel.line(
                "flown",
                flight.positions.stream().mapToDouble(Vector3::x).toArray(),
                flight.positions.stream().mapToDouble(Vector3::y).toArray());
    }
}
