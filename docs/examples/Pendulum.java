import dev.squall.mpc.Controller;
import dev.squall.mpc.Dynamics;
import dev.squall.mpc.LinearMpc;
import dev.squall.mpc.Plan;
import dev.squall.mpc.Weights;
import java.util.ArrayList;
import java.util.List;

/** Swings a pendulum up with a motor too weak to lift it, relinearising along the predicted path at every step. */
public class Pendulum {
    static final int HORIZON = 60;
    static final double PERIOD = 0.05;

    /** Your model, written by hand or learned. The state is the angle from upright and its rate. */
    static double[] next(double[] x, double[] u) {
        double rate = x[1] + PERIOD * (9.81 * Math.sin(x[0]) + u[0]);
        return new double[] {x[0] + PERIOD * rate, rate};
    }

    /** The model's tangent at (x, u). The offset makes the two agree there. */
    static Dynamics tangent(double[] x, double[] u) {
        double pull = PERIOD * 9.81 * Math.cos(x[0]);
        Dynamics linear = Dynamics.of(
                new double[][] {{1 + PERIOD * pull, PERIOD}, {pull, 1}}, new double[][] {{PERIOD * PERIOD}, {PERIOD}});
        double[] exact = next(x, u);
        double[] rough = linear.next(x, u);
        return linear.withOffset(new double[] {exact[0] - rough[0], exact[1] - rough[1]});
    }

    /** The tangents along a plan that was made {@code age} steps ago, starting from the measured state. */
    static List<Dynamics> along(Plan plan, int age, double[] x) {
        List<Dynamics> stages = new ArrayList<>();
        for (int k = 0; k < HORIZON; k++) {
            double[] state = k == 0 ? x : plan.state(Math.min(k + age, HORIZON));
            stages.add(tangent(state, plan.input(Math.min(k + age, HORIZON - 1))));
        }
        return stages;
    }

    public static void main(String[] args) {
        double[] x = {Math.PI, 0};
        Weights weights = Weights.of(new double[][] {{10, 0}, {0, 1}}, new double[][] {{0.1}});
        LinearMpc mpc = LinearMpc.of(tangent(x, new double[] {0}), weights)
                .horizon(HORIZON)
                .inputReference(new double[] {0})
                .inputBounds(new double[] {-7.5}, new double[] {7.5});
        try (Controller controller = mpc.build(x)) {
            for (int t = 0; t < 300; t++) {
                if (controller.plan().isPresent()) {
                    int age = controller.lastStep().planAge().orElseThrow() + 1;
                    controller.update(mpc.dynamics(along(controller.plan().get(), age, x)));
                }
                x = next(x, controller.step(x).input());
            }
        }
        System.out.println(x[0] + " rad from upright");
    }
}
