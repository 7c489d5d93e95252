package dev.squall.bench.loop;

import dev.squall.demo.LemniscateFlight;
import dev.squall.mpc.Condensed;
import dev.squall.mpc.Step;
import dev.squall.mpc.koopman.Airframe;
import dev.squall.mpc.koopman.Motion;
import dev.squall.mpc.koopman.QuadrotorMpc;
import dev.squall.mpc.koopman.Setpoint;
import dev.squall.mpc.koopman.Vector3;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import java.util.List;

/** A quadrotor on the lemniscate. A step's cost is its squared distance from the path. */
final class QuadrotorLoop implements Loop {
    private final LemniscateFlight flight;
    private final int steps;
    private final List<Setpoint> reference;
    private final QuadrotorMpc controller;

    private Motion measured;
    private List<Setpoint> ahead = List.of();

    QuadrotorLoop(LemniscateFlight flight, Settings settings, int mostSteps) {
        this.flight = flight;
        steps = Math.min(mostSteps, flight.steps());
        reference = flight.reference(steps);
        controller = flight.controller(settings);
        measured = flight.plant().motion();
    }

    @Override
    public int steps() {
        return steps;
    }

    @Override
    public double[] restart() {
        controller.reset();
        flight.placeAtStart();
        return new double[Airframe.ROTORS];
    }

    @Override
    public void measure(int step) {
        measured = flight.plant().motion();
        ahead = reference.subList(step, step + flight.horizon() + 1);
    }

    @Override
    public Status control(double[] input) {
        Step step = controller.step(measured, ahead);
        System.arraycopy(step.input(), 0, input, 0, input.length);
        return step.status();
    }

    @Override
    public double apply(int step, double[] input) {
        flight.plant().fly(input, LemniscateFlight.PERIOD);
        Vector3 error =
                flight.plant().motion().position().minus(ahead.get(1).motion().position());
        return error.dot(error);
    }

    @Override
    public Condensed condensed() {
        return controller.condensed().orElseThrow();
    }

    @Override
    public String device() {
        return controller.device().id();
    }

    @Override
    public void close() {
        controller.close();
    }
}
