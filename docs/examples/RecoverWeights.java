import dev.squall.mpc.BatchController;
import dev.squall.mpc.Dynamics;
import dev.squall.mpc.InputGradient;
import dev.squall.mpc.LinearMpc;
import dev.squall.mpc.Weights;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/** Recovers a cart controller's weights from the inputs that it gave at 200 states, by Gauss-Newton steps. */
public class RecoverWeights {
    static final int RECORDS = 200;
    static final Dynamics CART = Dynamics.of(new double[][] {{1, 0.1}, {0, 1}}, new double[][] {{0.005}, {0.1}});

    /** Only the ratios of the weights shape the inputs, so R is fixed. */
    static LinearMpc cart(double[] q) {
        return LinearMpc.of(CART, Weights.of(new double[][] {{q[0], 0}, {0, q[1]}}, new double[][] {{1}}))
                .horizon(20)
                .inputBounds(new double[] {-1}, new double[] {1});
    }

    public static void main(String[] args) {
        double[] states = new Random(1).doubles(2 * RECORDS, -1, 1).toArray();
        double[] recorded = new double[RECORDS];
        try (BatchController expert = cart(new double[] {10, 2}).buildBatch(RECORDS)) {
            expert.step(states, recorded);
        }

        double[] q = {1, 1};
        double[] inputs = new double[RECORDS];
        double[] ones = new double[RECORDS];
        Arrays.fill(ones, 1); // Each member's "loss" is its input, so its gradient is a row of the Jacobian.
        try (BatchController learner = cart(q).buildBatch(RECORDS)) {
            for (int round = 0; round < 8; round++) {
                learner.update(cart(q));
                learner.step(states, inputs);
                List<Optional<InputGradient>> gradients = learner.gradients(ones);
                double aa = 0, ab = 0, bb = 0, ae = 0, be = 0;
                for (int k = 0; k < RECORDS; k++) {
                    InputGradient gradient = gradients.get(k).orElseThrow();
                    if (gradient.degeneracies().isEmpty()) {
                        // Steps in the logarithms keep the weights positive.
                        double a = q[0] * gradient.q().get(0, 0);
                        double b = q[1] * gradient.q().get(1, 1);
                        double error = recorded[k] - inputs[k];
                        aa += a * a;
                        ab += a * b;
                        bb += b * b;
                        ae += a * error;
                        be += b * error;
                    }
                }
                q[0] *= Math.exp(Math.clamp((bb * ae - ab * be) / (aa * bb - ab * ab), -1, 1));
                q[1] *= Math.exp(Math.clamp((aa * be - ab * ae) / (aa * bb - ab * ab), -1, 1));
                System.out.println("Q = diag" + Arrays.toString(q));
            }
        }
    }
}
