package dev.squall.bench.soak;

import dev.squall.engine.Device;
import dev.squall.mpc.Controller;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;

/** A {@link Controller} that is shown recorded drives. New matrices are another cart, at a random point of its drive. */
final class ControllerLoop implements Loop {
    private final SplittableRandom random;
    private final List<Drive> drives;
    private final Controller controller;
    private final double[] state = new double[Drive.STATES];
    private final double[] input = new double[Drive.INPUTS];
    private final Settings settings;

    private Drive drive;
    private int time;

    ControllerLoop(List<Drive> drives, Settings settings, long seed) {
        random = new SplittableRandom(seed);
        this.drives = drives;
        this.settings = settings;
        drive = drives.getFirst();
        controller = drive.problem().settings(settings).build(drive.states().getFirst());
    }

    @Override
    public Device device() {
        return controller.device();
    }

    @Override
    public void warmUp(Duration time) {
        controller.warmUp(
                time,
                drive.states().getFirst(),
                drive.problem().settings(settings),
                drives.getLast().problem().settings(settings));
    }

    @Override
    public void stage(Event event) {
        if (event == Event.MATRICES) {
            drive = drives.get((drives.indexOf(drive) + 1) % drives.size());
            time = random.nextInt(drive.states().size());
        }
        time = (time + 1) % drive.states().size();
        System.arraycopy(drive.states().get(time), 0, state, 0, state.length);
        if (event == Event.INFEASIBLE) {
            Drive.headForTheWall(state);
        } else if (event == Event.NAN) {
            state[random.nextInt(state.length)] = Double.NaN;
        }
    }

    @Override
    public Status step(Event event) {
        if (event == Event.MATRICES) {
            controller.update(drive.problem().settings(settings));
        }
        return controller.stepInto(state, input);
    }

    @Override
    public double error() {
        return Tally.distance(input, drive.inputs().get(time));
    }

    @Override
    public void close() {
        controller.close();
    }
}
