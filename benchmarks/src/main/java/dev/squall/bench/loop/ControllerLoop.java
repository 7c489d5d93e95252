package dev.squall.bench.loop;

import dev.squall.mpc.Condensed;
import dev.squall.mpc.Controller;
import dev.squall.qp.Status;

/** A loop whose controller is a plain {@link Controller}. */
abstract class ControllerLoop implements Loop {
    final Controller controller;

    /** What has been measured. */
    double[] state = {};

    ControllerLoop(Controller controller) {
        this.controller = controller;
    }

    /** Puts the plant back at the start. */
    abstract void place();

    @Override
    public final double[] restart() {
        controller.reset();
        place();
        return new double[controller.problem().inputs()];
    }

    @Override
    public Status control(double[] input) {
        return controller.stepInto(state, input);
    }

    @Override
    public final Condensed condensed() {
        return controller.condensed().orElseThrow();
    }

    @Override
    public final String device() {
        return controller.device().id();
    }

    @Override
    public final void close() {
        controller.close();
    }

    static double square(double[] vector) {
        double sum = 0;
        for (double entry : vector) {
            sum += entry * entry;
        }
        return sum;
    }
}
