package dev.squall.engine.tornado.dense;

import static java.util.stream.Collectors.toSet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.engine.Calibration;
import dev.squall.engine.DenseShape;
import dev.squall.engine.DenseTrials;
import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import dev.squall.engine.tornado.TestDevice;
import dev.squall.qp.Execution;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TornadoDenseTrialsTest {
    private static final Calibration LARGE_GPU = new Calibration(20_000, 2_300, 3_000);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        100  | 0    | auto                     | PERSISTENT DOUBLE;CONSTRAINT_SPACE DOUBLE
        400  | 0    | auto                     | CONSTRAINT_SPACE DOUBLE
        4000 | 0    | auto                     | CONSTRAINT_SPACE SINGLE
        200  | 5000 | auto                     | TWO_KERNELS DOUBLE
        400  | 0    | single-kernel,single     | SINGLE_KERNEL SINGLE
        """)
    void racesOnlyWhatIsAskedForAndCouldWin(int n, int m, String asked, String expected) {
        Race race = new Race(new DenseShape(n, m, true, Execution.parse(asked)), LARGE_GPU);
        assertEquals(
                Set.of(expected.split(";", -1)),
                race.entrants().stream()
                        .map(e -> e.mode() + " " + e.precision())
                        .collect(toSet()));
    }

    @Test
    void theWinnerIsAnExecutionThatCanBePinned() {
        Device device = TestDevice.get();
        DenseTrials trials = Devices.engine(DenseTrials.class, device);
        assertTrue(trials.signature(device).contains(device.name()));
        Calibration calibration = trials.calibrate(device);
        assertTrue(calibration.visitNanos() > 0 && calibration.bytesPerNano() > 0, calibration.toString());
        Execution winner = trials.fastest(device, new DenseShape(37, 19, true, Execution.AUTO), calibration)
                .execution();
        assertEquals(Execution.LONGEST_BLOCK, winner.blockLength());
        assertEquals(winner, Executions.usual(new DenseShape(37, 19, true, winner)));
    }
}
