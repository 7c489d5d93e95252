package dev.squall.solver;

import dev.squall.engine.AdmmBlock;
import dev.squall.engine.Calibration;
import dev.squall.engine.DenseEngine;
import dev.squall.engine.DenseShape;
import dev.squall.engine.DenseTrials;
import dev.squall.engine.DenseTrials.Timed;
import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import dev.squall.qp.Execution;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Mode;
import dev.squall.qp.Settings;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;

/** Chooses where and how a dense solver runs when it will be used many times. It reads a clock only if a GPU may serve. */
final class Tuner {
    /** The CPU reads this many entries in about the time of a GPU's shortest block. */
    private static final double BLOCK_WORTH_A_GPU = 500_000;

    private static final TuningCache USERS_CACHE = TuningCache.ofUser();

    /** A device, and an execution with nothing left automatic. */
    record Choice(Device device, Execution execution) {}

    private final TuningCache cache;
    private final Device gpu;
    private final DenseTrials trials;

    Tuner(TuningCache cache, Device gpu, DenseTrials trials) {
        this.cache = cache;
        this.gpu = gpu;
        this.trials = trials;
    }

    /**
     * Chooses for a solver that is now on this device.
     *
     * @param timeOnCpu gives the nanoseconds of a block in an execution
     */
    static Choice choose(DenseShape shape, Settings settings, Device now, ToDoubleFunction<Execution> timeOnCpu) {
        Choice usual = new Choice(now, Devices.engine(DenseEngine.class, now).usual(shape));
        boolean mayMove = settings.device().equals("auto") && now.equals(Devices.CPU);
        double iteration = Math.min(shape.entries(Mode.CONSTRAINT_SPACE), shape.entries(Mode.TWO_KERNELS));
        double block = AdmmBlock.LENGTH * iteration + 2 * shape.productEntries();
        Device rival = mayMove ? Devices.choose("auto", block >= BLOCK_WORTH_A_GPU) : now;
        if (rival.kind() != Device.Kind.GPU || (!mayMove && usual.execution().equals(shape.asked()))) {
            return usual;
        }
        Tuner tuner = new Tuner(USERS_CACHE, rival, Devices.engine(DenseTrials.class, rival));
        return mayMove ? tuner.faster(shape, usual.execution(), settings.threads(), timeOnCpu) : tuner.onGpu(shape);
    }

    Choice onGpu(DenseShape shape) {
        return new Choice(gpu, fastest(shape).execution());
    }

    /** Compares the GPU with the CPU. A problem that the GPU cannot hold stays where it is. */
    Choice faster(DenseShape shape, Execution onCpu, int threads, ToDoubleFunction<Execution> timeOnCpu) {
        Execution asRaced =
                onCpu.withBlockLength(shape.asked().blockLength() > 0 ? onCpu.blockLength() : AdmmBlock.LENGTH);
        String what = "block on " + threads + " threads as " + onCpu + " of " + describe(shape);
        double cpuNanos =
                Double.parseDouble(cache.get(key(what), () -> Double.toString(timeOnCpu.applyAsDouble(asRaced))));
        try {
            boolean stays = cpuNanos <= calibration().visitNanos()
                    || cpuNanos <= fastest(shape).blockNanos();
            return stays ? new Choice(Devices.CPU, onCpu) : onGpu(shape);
        } catch (InvalidProblemException _) {
            return new Choice(Devices.CPU, onCpu);
        }
    }

    private Timed fastest(DenseShape shape) {
        String[] words = cache.get(key("fastest execution for " + describe(shape)), () -> {
                    Timed timed = trials.fastest(gpu, shape, calibration());
                    return timed.execution() + " " + timed.blockNanos();
                })
                .split(" ", -1);
        return new Timed(Execution.parse(words[0]), Double.parseDouble(words[1]));
    }

    private Calibration calibration() {
        String line = cache.get(key("visit, launch and bandwidth"), () -> {
            Calibration measured = trials.calibrate(gpu);
            return measured.visitNanos() + " " + measured.launchNanos() + " " + measured.bytesPerNano();
        });
        double[] numbers = Arrays.stream(line.split(" ", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
        return new Calibration(numbers[0], numbers[1], numbers[2]);
    }

    private String key(String what) {
        String version = Tuner.class.getPackage().getImplementationVersion();
        return "Squall " + version + ", Java " + Runtime.version() + ", " + trials.signature(gpu) + ": " + what;
    }

    private static String describe(DenseShape shape) {
        return shape + (shape.bounded() ? " with bounds" : "") + ", given " + shape.asked();
    }
}
