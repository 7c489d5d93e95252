import dev.squall.mpc.Controller;
import dev.squall.mpc.Dynamics;
import dev.squall.mpc.LinearMpc;
import dev.squall.mpc.Weights;
import dev.squall.qp.Settings;

/** Brings a cart to rest from 2 m away. The argument, if any, names the device. */
void main(String[] arguments) {
    Dynamics cart = Dynamics.of(new double[][] {{1, 0.1}, {0, 1}}, new double[][] {{0.005}, {0.1}});
    LinearMpc mpc = LinearMpc.of(cart, Weights.of(new double[][] {{10, 0}, {0, 1}}, new double[][] {{0.1}}))
            .horizon(20)
            .inputBounds(new double[] {-1}, new double[] {1})
            .settings(Settings.defaults().withDevice(arguments.length > 0 ? arguments[0] : "auto"));
    try (Controller controller = mpc.build()) {
        double[] x = {2, 0};
        for (int step = 0; step < 60; step++) {
            x = cart.next(x, controller.step(x).input());
        }
        System.out.printf("%.3f m from the target, on %s%n", Math.abs(x[0]), controller.device().id());
    }
}
