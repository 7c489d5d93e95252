package dev.squall.bench.soak;

import dev.squall.bench.harness.Turn;
import dev.squall.engine.Device;
import dev.squall.qp.Execution;
import dev.squall.qp.Settings;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Runs a solver and a controller for a long time, and fails on any false claim or growth of memory. */
@Command(name = "soak", description = "Run long loops with injected faults, and report leaks and slow steps.")
public final class Soak implements Callable<Integer> {
    private static final int STAGES = 10;

    /** What runs in the loop. */
    enum Subject {
        SOLVER,
        CONTROLLER
    }

    @Spec
    @Nullable
    CommandSpec spec;

    @Option(names = "--device", paramLabel = "D", description = "cpu (default), gpu or an id.")
    String device = "cpu";

    @Option(names = "--of", paramLabel = "WHAT", description = "solver or controller (default: both in turn).")
    List<Subject> subjects = List.of(Subject.values());

    @Option(names = "--steps", paramLabel = "N", description = "The steps of each loop (default: ${DEFAULT-VALUE}).")
    long steps = 10_000_000;

    @Option(names = "--seconds", paramLabel = "S", description = "End a loop after this time, if that comes first.")
    double seconds = Double.POSITIVE_INFINITY;

    @Option(names = "--execution", paramLabel = "CHOICE", description = "Pin how ADMM runs (default: auto).")
    String execution = "auto";

    @Option(names = "--loops", paramLabel = "L", description = "The loops at once, a thread each (default: 1).")
    int loops = 1;

    @Option(names = "--reopen", paramLabel = "N", description = "Then create, use and close N more (default: 1000).")
    int reopenings = 1000;

    @Option(names = "--warm-up", paramLabel = "S", description = "The seconds of warm-up (default: 5).")
    double warmUpSeconds = 5;

    @Option(names = "--turns", paramLabel = "FILE", description = "Take turns to measure with runs given this file.")
    @Nullable
    Path turns;

    private boolean passed = true;

    @Override
    public Integer call() {
        if (steps < STAGES || loops < 1 || reopenings < 0 || !(seconds > 0)) {
            throw new IllegalArgumentException("a soak needs at least " + STAGES + " steps, one loop and some time");
        }
        Settings settings =
                Settings.defaults().withDevice(device).withThreads(1).withExecution(Execution.parse(execution));
        for (Subject subject : subjects) {
            IntFunction<Loop> source = source(subject, settings);
            reopen(source, soak(subject, source));
            out().println();
        }
        out().println(passed ? "passed" : "FAILED");
        return passed ? 0 : 1;
    }

    private static IntFunction<Loop> source(Subject subject, Settings settings) {
        if (subject == Subject.SOLVER) {
            return seed -> new SolverLoop(settings, seed);
        }
        List<Drive> drives =
                DoubleStream.of(0.5, 0.6, 0.7).mapToObj(Drive::record).toList();
        return seed -> new ControllerLoop(drives, settings, seed);
    }

    private Device soak(Subject subject, IntFunction<Loop> source) {
        try (ExecutorService threads = Executors.newFixedThreadPool(loops)) {
            List<Loop> open = together(threads, seed -> {
                Loop loop = source.apply(seed);
                loop.warmUp(Duration.ofMillis(Math.round(1000 * warmUpSeconds)));
                return loop;
            });
            Device used = open.getFirst().device();
            out().printf("%s on %s, %s%n", name(subject), used.id(), used.name());
            List<Tally> tallies = open.stream().map(Tally::new).toList();
            Footprint growth = Turn.take(turns, () -> runInStages(threads, tallies, used));
            out().println(Counts.HEADING);
            Arrays.stream(Event.values()).forEach(event -> report(event, tallies));
            report("over the last nine tenths of the steps", growth);
            open.forEach(Loop::close);
            return used;
        }
    }

    /** Returns the growth of memory from the end of the first stage, by when everything has been compiled. */
    private Footprint runInStages(ExecutorService threads, List<Tally> tallies, Device used) {
        Footprint settled = Footprint.now(used);
        Footprint growth = settled;
        for (int stage = 1; stage <= STAGES; stage++) {
            long end = steps * stage / STAGES;
            long nanos = Math.round(1e9 * seconds / STAGES);
            long taken = together(threads, loop -> tallies.get(loop).runTo(end, nanos)).stream()
                    .mapToLong(Tally::taken)
                    .sum();
            Footprint now = Footprint.now(used);
            settled = stage == 1 ? now : settled;
            growth = now.minus(settled);
            command().getErr().println(taken + " steps: " + growth);
        }
        return growth;
    }

    /** Measures the second of two equal rounds, since the first may compile kernels. */
    private void reopen(IntFunction<Loop> source, Device used) {
        useEachOnce(source);
        Footprint before = Footprint.now(used);
        useEachOnce(source);
        report(
                "over " + reopenings + " more, created and closed",
                Footprint.now(used).minus(before));
    }

    private void useEachOnce(IntFunction<Loop> source) {
        for (int seed = 0; seed < reopenings; seed++) {
            try (Loop loop = source.apply(loops + seed)) {
                passed &= new Tally(loop).runTo(1, Long.MAX_VALUE).of(Event.VECTORS).wrong == 0;
            }
        }
    }

    private <T> List<T> together(ExecutorService threads, IntFunction<T> job) {
        List<CompletableFuture<T>> running = IntStream.range(0, loops)
                .mapToObj(loop -> CompletableFuture.supplyAsync(() -> job.apply(loop), threads))
                .toList();
        return running.stream().map(CompletableFuture::join).toList();
    }

    private void report(Event event, List<Tally> tallies) {
        Counts all = new Counts();
        tallies.forEach(tally -> all.add(tally.of(event)));
        passed &= all.wrong == 0;
        out().println(all.row(name(event)));
    }

    private void report(String span, Footprint growth) {
        passed &= growth.isFlat();
        out().println(span + ": " + growth + (growth.isFlat() ? "" : ": a leak"));
    }

    private static String name(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private PrintWriter out() {
        return command().getOut();
    }

    private CommandLine command() {
        return Objects.requireNonNull(spec).commandLine();
    }
}
