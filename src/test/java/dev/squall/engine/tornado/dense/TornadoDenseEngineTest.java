package dev.squall.engine.tornado.dense;

import static dev.squall.RandomProblems.dot;
import static dev.squall.RandomProblems.filled;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.RandomProblems;
import dev.squall.engine.DenseEngine;
import dev.squall.engine.DenseMachine;
import dev.squall.engine.DenseShape;
import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import dev.squall.engine.Program;
import dev.squall.engine.Reg;
import dev.squall.engine.Vec;
import dev.squall.engine.tornado.TestDevice;
import dev.squall.qp.Execution;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Method;
import dev.squall.qp.Mode;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import dev.squall.qp.Solution;
import dev.squall.qp.Status;
import dev.squall.solver.Solver;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What this engine promises beyond the contracts. */
class TornadoDenseEngineTest {
    private final Device device = TestDevice.get();
    private final DenseEngine engine = Devices.engine(DenseEngine.class, device);

    @ParameterizedTest
    @CsvSource({
        "20, 10, false, PERSISTENT",
        "120, 0, true, PERSISTENT",
        "1400, 700, false, CONSTRAINT_SPACE",
        "900, 0, true, CONSTRAINT_SPACE",
        "200, 5000, true, TWO_KERNELS"
    })
    void choosesAModeByShape(int n, int m, boolean bounded, Mode expected) {
        assertEquals(
                expected,
                Executions.usual(new DenseShape(n, m, bounded, Execution.AUTO)).mode());
    }

    @Test
    void refusesThePersistentModeForMoreRowsThanAGroupHas() {
        DenseShape shape = new DenseShape(200, 57, true, Execution.AUTO.withMode(Mode.PERSISTENT));
        String message = assertThrows(InvalidProblemException.class, () -> engine.open(device, shape, 1))
                .getMessage();
        assertTrue(message.contains("at most 256 rows") && message.contains("257"), message);
    }

    @Test
    void solvesWithASmallBackwardErrorHoweverIllConditioned() {
        int n = 149;
        int m = 67;
        Qp qp = RandomProblems.of(1, n, m, true);
        Random random = new Random(2);
        double[] penalty = IntStream.range(0, n + m)
                .mapToDouble(i -> Math.pow(10, i % 3 == 0 && i < n ? 20 : 13 * random.nextDouble() - 2))
                .toArray();
        double[] rhs = random.doubles(n + m, -1, 1).toArray();
        double[] x = new double[n + m];
        try (DenseMachine machine = engine.open(device, new DenseShape(n, m, true, Execution.AUTO), 1)) {
            machine.load(qp.p(), qp.a(), IntStream.range(0, m).toArray());
            machine.write(Vec.PENALTY, penalty);
            machine.run(Program.FACTOR);
            assertEquals(0, machine.get(Reg.FAILED));
            machine.write(Vec.RHS, rhs);
            machine.run(Program.SOLVE);
            machine.read(Vec.RHS, x);
        }
        double[][] k = new double[n][n];
        for (int entry = 0; entry < n * n; entry++) {
            int i = entry / n;
            int j = entry % n;
            k[i][j] = qp.p().get(i, j) + (i == j ? penalty[i] : 0);
            for (int row = 0; row < m; row++) {
                k[i][j] += penalty[n + row] * qp.a().get(row, i) * qp.a().get(row, j);
            }
        }
        // Cholesky's error in entry (i, j) is a few round-offs of the root of K's two diagonal entries.
        double size = IntStream.range(0, n)
                .mapToDouble(j -> Math.sqrt(k[j][j]) * Math.abs(x[j]))
                .sum();
        for (int i = 0; i < n; i++) {
            assertEquals(rhs[i], dot(k[i], x), 1e-15 * Math.sqrt(k[i][i]) * size);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"ADMM", "IPM"})
    void answersAlikeOnAWorkspaceThatALargerProblemLeftFullOfNaN(Method method) {
        Solution before = solve(method);
        Qp larger = RandomProblems.of(3, 64, 64, true);
        try (DenseMachine machine = engine.open(device, new DenseShape(64, 64, true, Execution.AUTO), 1)) {
            machine.load(larger.p(), larger.a(), IntStream.range(0, 64).toArray());
            IntStream.range(1, Vec.COUNT).forEach(vector -> machine.write(vector, filled(128, Double.NaN)));
            IntStream.range(0, Reg.INPUTS).forEach(register -> machine.set(register, 1));
            for (int slot = 0; slot < DenseShape.SLOTS; slot++) {
                machine.set(Reg.SLOT, slot);
                Program.PORTABLE.forEach(machine::run);
            }
        }
        Solution after = solve(method);
        assertEquals(Status.SOLVED, after.status());
        assertArrayEquals(before.x(), after.x());
        assertArrayEquals(before.y(), after.y());
    }

    private Solution solve(Method method) {
        Settings settings = Settings.defaults().withDevice(device.id()).withMethod(method);
        try (Solver solver = Solver.create(RandomProblems.of(4, 37, 19, true), settings)) {
            return solver.solve();
        }
    }
}
