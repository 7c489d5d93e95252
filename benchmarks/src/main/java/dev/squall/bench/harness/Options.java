package dev.squall.bench.harness;

import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every suite. */
public final class Options {
    @Option(names = "--device", paramLabel = "D", description = "Squall's device: auto (default), cpu, gpu or an id.")
    String device = "auto";

    @Option(names = "--threads", paramLabel = "T", description = "The most CPU threads of any solver (default: all).")
    int threads = Runtime.getRuntime().availableProcessors();

    @Option(names = "--quick", description = "Take a few small cases and time them briefly.")
    boolean quick;

    @Option(names = "--cases", paramLabel = "REGEX", description = "Take the cases whose whole name matches.")
    Pattern cases = Pattern.compile(".*");

    @Option(names = "--solvers", paramLabel = "REGEX", description = "Take the solvers whose whole name matches.")
    Pattern solvers = Pattern.compile(".*");

    @Option(names = "--seconds", paramLabel = "S", description = "The length of a measurement (default: 0.3).")
    double seconds = 0.3;

    @Option(names = "--turns", paramLabel = "FILE", description = "Take turns to measure with runs given this file.")
    @Nullable
    Path turns;
}
