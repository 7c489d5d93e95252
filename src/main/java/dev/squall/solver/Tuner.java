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
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** Chooses where and how a dense solver runs when it will be used many times. It reads a clock only if a GPU may serve. */
final class Tuner {
    /** The CPU reads this many entries in about the time of a GPU's shortest block. */
    private static final double BLOCK_WORTH_A_GPU = 500_000;

    // What a GPU spends beside iterating, in iterations of a small problem.
    // A solve adds the host's part and rounding up.
    private static final double OVERHEAD_OF_A_BLOCK = 24;
    private static final double OVERHEAD_OF_A_SOLVE = 36;

    private static final double COST_GRADES = 1.2;

    private static final TuningCache USERS_CACHE = TuningCache.ofUser();

    /** A device, and an execution with nothing left automatic. */
    record Choice(Device device, Execution execution) {}

    /**
     * A search that has solved the problem on the CPU.
     *
     * @param cost what it took by count
     * @param admmIterations what ADMM takes instead
     * @param nanos times it
     */
    record Searched(double cost, double admmIterations, DoubleSupplier nanos) {}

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
     * @param searchOnCpu tries a search in place of an execution
     */
    static Choice choose(
            DenseShape shape,
            Settings settings,
            Device now,
            ToDoubleFunction<Execution> timeOnCpu,
            Function<Execution, Optional<Searched>> searchOnCpu) {
        Choice usual = new Choice(now, Devices.engine(DenseEngine.class, now).usual(shape));
        boolean mayMove = settings.device().equals("auto") && now.equals(Devices.CPU);
        double iteration = Math.min(shape.entries(Mode.CONSTRAINT_SPACE), shape.entries(Mode.TWO_KERNELS));
        double block = AdmmBlock.LENGTH * iteration + 2 * shape.productEntries();
        Device rival = mayMove ? Devices.choose("auto", block >= BLOCK_WORTH_A_GPU) : now;
        if (rival.kind() != Device.Kind.GPU || (!mayMove && usual.execution().equals(shape.asked()))) {
            return usual;
        }
        Tuner tuner = new Tuner(USERS_CACHE, rival, Devices.engine(DenseTrials.class, rival));
        if (!mayMove) {
            return tuner.onGpu(shape);
        }
        Choice forAdmm = tuner.faster(shape, usual.execution(), settings.threads(), timeOnCpu);
        boolean searches = !forAdmm.equals(usual)
                && searchOnCpu
                        .apply(usual.execution())
                        .filter(search -> tuner.beatsGpu(shape, search))
                        .isPresent();
        return searches ? usual : forAdmm;
    }

    Choice onGpu(DenseShape shape) {
        return new Choice(gpu, fastest(shape).execution());
    }

    /** Compares the GPU with the CPU. A problem that the GPU cannot hold stays where it is. */
    Choice faster(DenseShape shape, Execution onCpu, int threads, ToDoubleFunction<Execution> timeOnCpu) {
        Execution asRaced =
                onCpu.withBlockLength(shape.asked().blockLength() > 0 ? onCpu.blockLength() : AdmmBlock.LENGTH);
        String what = "block on " + threads + " threads as " + onCpu + " of " + describe(shape);
        double cpuNanos = cachedNanos(what, () -> timeOnCpu.applyAsDouble(asRaced));
        try {
            boolean stays = cpuNanos <= calibration().visitNanos()
                    || cpuNanos <= fastest(shape).blockNanos();
            return stays ? new Choice(Devices.CPU, onCpu) : onGpu(shape);
        } catch (InvalidProblemException _) {
            return new Choice(Devices.CPU, onCpu);
        }
    }

    /** Tells whether a search ends before ADMM would on the GPU. Searches of about the same cost share a timing. */
    boolean beatsGpu(DenseShape shape, Searched search) {
        long grade = Math.round(Math.log1p(search.cost()) / Math.log(COST_GRADES));
        double nanos = cachedNanos("search of grade " + grade + " on " + describe(shape), search.nanos());
        double blocks = (search.admmIterations() + OVERHEAD_OF_A_SOLVE) / (AdmmBlock.LENGTH + OVERHEAD_OF_A_BLOCK);
        return nanos <= blocks * fastest(shape).blockNanos();
    }

    private double cachedNanos(String what, DoubleSupplier timing) {
        return Double.parseDouble(cache.get(key(what), () -> Double.toString(timing.getAsDouble())));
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
