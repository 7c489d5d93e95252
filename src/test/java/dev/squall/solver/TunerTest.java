package dev.squall.solver;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.engine.Calibration;
import dev.squall.engine.DenseShape;
import dev.squall.engine.DenseTrials;
import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import dev.squall.qp.Execution;
import dev.squall.qp.InvalidProblemException;
import dev.squall.solver.Tuner.Choice;
import dev.squall.solver.Tuner.Searched;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The decisions and their cache, with trials that give set times. Each tuner stands for a new process. */
class TunerTest {
    private static final Device GPU = new Device("cuda:0", "a GPU", Device.Backend.CUDA, Device.Kind.GPU, 1L << 30);
    private static final Execution ON_GPU = Execution.parse("constraint-space,single,128,12");
    private static final Execution ON_CPU = Execution.parse("two-kernels,double,0,24");
    private static final DenseShape SHAPE = new DenseShape(900, 300, true, Execution.AUTO);
    private static final Choice GPU_WINS = new Choice(GPU, ON_GPU);

    private final AtomicInteger calibrations = new AtomicInteger();
    private final AtomicInteger races = new AtomicInteger();

    @TempDir
    Path folder;

    @Test
    void takesTheFasterDeviceAndRacesOnlyWhereTheGpuHasAChance() {
        assertEquals(new Choice(Devices.CPU, ON_CPU), tuner(folder, "1").faster(SHAPE, ON_CPU, 8, _ -> 15_000));
        assertEquals(0, races.get());
        assertEquals(new Choice(Devices.CPU, ON_CPU), tuner(folder, "1").faster(SHAPE, ON_CPU, 4, _ -> 90_000));
        assertEquals(GPU_WINS, tuner(folder, "1").faster(SHAPE, ON_CPU, 1, _ -> 110_000));
        assertEquals(GPU_WINS, tuner(folder, "1").faster(SHAPE, ON_CPU, 1, _ -> 0));
        assertEquals(List.of(1, 1), List.of(calibrations.get(), races.get()));
    }

    @Test
    void setsASearchAgainstAWholeSolveOnTheGpuAndTimesLikeSearchesOnce() {
        assertTrue(tuner(folder, "1").beatsGpu(SHAPE, new Searched(1e6, 60, () -> 150_000)));
        assertFalse(tuner(folder, "1").beatsGpu(SHAPE, new Searched(1.01e6, 12, () -> 0)));
        assertTrue(tuner(folder, "1").beatsGpu(SHAPE, new Searched(2e5, 12, () -> 40_000)));
    }

    @Test
    void keepsAProblemThatTheGpuCannotHoldOnTheCpu() {
        DenseShape huge = new DenseShape(90_000, 0, true, Execution.AUTO);
        assertEquals(
                Devices.CPU,
                tuner(folder, "1").faster(huge, ON_CPU, 1, _ -> 1e9).device());
    }

    @Test
    void calibratesOnceForEachDriverAndRacesOnceForEachShape() {
        for (String driver : List.of("1", "2", "1")) {
            tuner(folder, driver).onGpu(SHAPE);
            tuner(folder, driver).onGpu(new DenseShape(900, 300, false, Execution.AUTO));
        }
        assertEquals(List.of(2, 4), List.of(calibrations.get(), races.get()));
    }

    @Test
    void measuresAgainAfterAnyDamageToAFile() throws IOException {
        tuner(folder, "1").onGpu(SHAPE);
        for (Path file : files()) {
            byte[] whole = Files.readAllBytes(file);
            for (int at = 0; at < whole.length - 2; at += 7) {
                byte[] flipped = whole.clone();
                flipped[at] ^= (byte) (at % 2 == 0 ? 1 : 0x80);
                for (byte[] damaged : List.of(flipped, Arrays.copyOf(whole, at))) {
                    Files.write(file, damaged);
                    assertEquals(GPU_WINS, tuner(folder, "1").faster(SHAPE, ON_CPU, 1, _ -> 1e6));
                    assertEquals(Arrays.toString(whole), Arrays.toString(Files.readAllBytes(file)));
                }
            }
        }
    }

    @Test
    void measuresOnceInEachProcessWhereNothingCanBeWritten() throws IOException {
        Tuner tuner = tuner(Files.createFile(folder.resolve("a file")).resolve("cache"), "1");
        assertEquals(List.of(GPU_WINS, GPU_WINS), List.of(tuner.onGpu(SHAPE), tuner.onGpu(SHAPE)));
        assertEquals(1, races.get());
    }

    @Test
    void bearsWritersSideBySide() throws IOException {
        Set<Choice> choices = IntStream.range(0, 16)
                .parallel()
                .mapToObj(_ -> tuner(folder, "1").onGpu(SHAPE))
                .collect(Collectors.toSet());
        assertEquals(Set.of(GPU_WINS), choices);
        assertEquals(2, files().size());
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }

    private Tuner tuner(Path cache, String driver) {
        DenseTrials trials = new DenseTrials() {
            @Override
            public boolean drives(Device device) {
                return device.equals(GPU);
            }

            @Override
            public String signature(Device device) {
                return "driver " + driver;
            }

            @Override
            public Calibration calibrate(Device device) {
                calibrations.incrementAndGet();
                return new Calibration(20_000, 2_000, 3_000);
            }

            @Override
            public Timed fastest(Device device, DenseShape shape, Calibration calibration) {
                if (shape.variables() > 10_000) {
                    throw new InvalidProblemException("too large");
                }
                races.incrementAndGet();
                return new Timed(ON_GPU, 100_000);
            }
        };
        return new Tuner(new TuningCache(cache.toString()), GPU, trials);
    }
}
