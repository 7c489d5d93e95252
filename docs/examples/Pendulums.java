import static dev.squall.engine.tornado.Routine.CONTEXT;

import dev.squall.engine.tornado.Routine;
import dev.squall.interop.tornado.DeviceLoop;
import dev.squall.mpc.Dynamics;
import dev.squall.mpc.LinearMpc;
import dev.squall.mpc.Weights;
import dev.squall.qp.Settings;
import java.util.Arrays;
import java.util.Random;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.math.TornadoMath;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/** Balances many pendulums. Kernels simulate them and linearise each at its state, all on the device that is named. */
public class Pendulums {
    static final int GROUP = 64;
    static final double PERIOD = 0.05;

    static void simulate(KernelContext context, DoubleArray x, DoubleArray u) {
        int k = context.globalIdx;
        double rate = x.get(2 * k + 1) + PERIOD * (9.81 * TornadoMath.sin(x.get(2 * k)) + u.get(k));
        x.set(2 * k, x.get(2 * k) + PERIOD * x.get(2 * k + 1));
        x.set(2 * k + 1, rate);
    }

    /** Writes the entries of each pendulum's [A B c] that depend on its angle. */
    static void linearise(KernelContext context, DoubleArray x, DoubleArray models) {
        int k = context.globalIdx;
        double angle = x.get(2 * k);
        double pull = PERIOD * 9.81 * TornadoMath.cos(angle);
        models.set(8 * k + 4, pull);
        models.set(8 * k + 7, PERIOD * 9.81 * TornadoMath.sin(angle) - pull * angle);
    }

    public static void main(String[] args) {
        int groups = args.length > 1 ? Integer.parseInt(args[1]) : 64;
        Dynamics upright = Dynamics.of(new double[][] {{1, PERIOD}, {PERIOD * 9.81, 1}}, new double[][] {{0}, {PERIOD}});
        LinearMpc mpc = LinearMpc.of(upright, Weights.of(new double[][] {{10, 0}, {0, 1}}, new double[][] {{0.1}}))
                .horizon(20)
                .inputBounds(new double[] {-7.5}, new double[] {7.5})
                .settings(Settings.defaults().withDevice(args.length > 0 ? args[0] : "gpu").withTolerance(1e-4));
        try (DeviceLoop loop = DeviceLoop.withOwnModels(mpc, groups * GROUP)) {
            Routine linearise = loop.attach(new Routine()
                    .launch(groups, GROUP, id -> new TaskPackage(id, Pendulums::linearise, CONTEXT, loop.states(), loop.models())));
            Routine simulate = loop.attach(new Routine()
                    .launch(groups, GROUP, id -> new TaskPackage(id, Pendulums::simulate, CONTEXT, loop.states(), loop.inputs())));
            double[] x = new Random(1).doubles(2L * loop.size(), -0.5, 0.5).toArray();
            loop.writeStates(x);
            int unsolved = 0;
            long start = 0;
            for (int t = 0; t <= 100; t++) {
                start = t == 1 ? System.nanoTime() : start; // The first step compiles the kernels.
                loop.run(linearise);
                unsolved += loop.size() - loop.step();
                loop.run(simulate);
            }
            System.out.println((System.nanoTime() - start) / 100e6 + " ms a step, " + unsolved + " unsolved");
            loop.readStates(x);
            System.out.println(Arrays.stream(x).map(Math::abs).max().orElseThrow() + " at most from upright");
        }
    }
}
