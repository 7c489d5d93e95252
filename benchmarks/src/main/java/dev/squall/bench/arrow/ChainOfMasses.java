package dev.squall.bench.arrow;

import dev.squall.mpc.Dynamics;
import java.util.Random;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.NormOps_DDRM;

/** Unit masses between two walls, joined by springs whose stiffness differs from one scenario to the next. */
public final class ChainOfMasses {
    private static final int STAGES = 15;
    private static final double PERIOD = 0.5;
    private static final double DAMPING = 0.2;
    private static final double STATE_WEIGHT = 1000;
    private static final double INPUT_WEIGHT = 0.1;
    private static final double RATE_WEIGHT = 0.1;
    private static final double STATE_LIMIT = 4;
    private static final double INPUT_LIMIT = 0.5;
    private static final double SETTLED = 1e-10;

    private ChainOfMasses() {}

    /** Returns the problem from the start state that the seed draws. */
    public static TreeProblem of(int masses, int scenarios, int seed) {
        int states = 2 * masses;
        int inputs = masses - 1;
        TreeWriter tree = new TreeWriter(scenarios, STAGES, states, inputs);
        for (int scenario = 0; scenario < scenarios; scenario++) {
            Dynamics model = model(masses, 1 + scenario / Math.max(1.0, scenarios - 1));
            DMatrixRMaj jacobian = CommonOps_DDRM.concatColumnsMulti(model.a(), model.b());
            for (int stage = 0; stage < STAGES; stage++) {
                addStage(tree, scenario, stage, jacobian, 1.0 / scenarios);
            }
            DMatrixRMaj terminal = riccati(model.a(), model.b());
            int last = tree.at(scenario, STAGES);
            for (int i = 0; i < states; i++) {
                for (int j = 0; j <= i; j++) {
                    tree.addCost(last + i, last + j, terminal.get(i, j) / scenarios);
                }
            }
        }
        Random random = new Random(42 + 1_000_003L * seed);
        double reach = random.nextDouble(0.5, 1.5);
        for (int i = 0; i < states; i++) {
            double start = random.nextDouble(-reach, reach);
            tree.bound(i, start, start);
        }
        return tree.build();
    }

    private static void addStage(TreeWriter tree, int scenario, int stage, DMatrixRMaj jacobian, double probability) {
        int states = jacobian.numRows;
        int at = tree.at(scenario, stage);
        int next = tree.at(scenario, stage + 1);
        for (int i = 0; i < states; i++) {
            tree.addCost(at + i, at + i, probability * STATE_WEIGHT);
            tree.bound(next + i, -STATE_LIMIT, STATE_LIMIT);
            tree.addDynamics(scenario, stage, i, CommonOps_DDRM.extractRow(jacobian, i, null).data, 0);
        }
        for (int i = states; i < jacobian.numCols; i++) {
            tree.addCost(at + i, at + i, probability * (INPUT_WEIGHT + RATE_WEIGHT));
            tree.bound(at + i, -INPUT_LIMIT, INPUT_LIMIT);
            // The published problem leaves inputs 1 and 2 unjoined.
            if (stage != 1 && stage < STAGES - 1) {
                tree.addCost(at + i, next + i, -probability * RATE_WEIGHT);
            }
        }
    }

    private static Dynamics model(int masses, double stiffness) {
        double[][] a = new double[2 * masses][2 * masses];
        double[][] b = new double[2 * masses][masses - 1];
        for (int i = 0; i < masses; i++) {
            a[i][masses + i] = 1;
            a[masses + i][masses + i] = -DAMPING;
            a[masses + i][i] = -2 * stiffness;
            if (i > 0) {
                a[masses + i][i - 1] = stiffness;
                a[masses + i - 1][i] = stiffness;
                b[masses + i][i - 1] = 1;
            }
        }
        return Dynamics.of(a, b).discretised(PERIOD);
    }

    /** Repeats V = Q + A'(V⁻¹ + BR⁻¹B')⁻¹A until it settles. */
    private static DMatrixRMaj riccati(DMatrixRMaj a, DMatrixRMaj b) {
        DMatrixRMaj q = CommonOps_DDRM.identity(a.numRows);
        CommonOps_DDRM.scale(STATE_WEIGHT, q);
        DMatrixRMaj value = q;
        DMatrixRMaj change = q.copy();
        while (NormOps_DDRM.normF(change) > SETTLED * NormOps_DDRM.normF(value)) {
            DMatrixRMaj inner = value.copy();
            CommonOps_DDRM.invert(inner);
            CommonOps_DDRM.multAddTransB(1 / INPUT_WEIGHT, b, b, inner);
            DMatrixRMaj solved = a.copy();
            CommonOps_DDRM.solve(inner, a, solved);
            DMatrixRMaj next = q.copy();
            CommonOps_DDRM.multAddTransA(a, solved, next);
            change = next.copy();
            CommonOps_DDRM.subtractEquals(change, value);
            value = next;
        }
        return value;
    }
}
