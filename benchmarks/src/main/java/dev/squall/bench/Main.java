package dev.squall.bench;

import dev.squall.bench.arrow.ArrowSuite;
import dev.squall.bench.harness.Bench;
import dev.squall.bench.harness.Options;
import dev.squall.bench.loop.MpcSuite;
import dev.squall.bench.loop.RobotsSuite;
import dev.squall.bench.qp.BatchSuite;
import dev.squall.bench.qp.DenseSuite;
import dev.squall.bench.qp.PublicSuite;
import dev.squall.bench.qp.ScenarioSuite;
import dev.squall.bench.qp.TuningSuite;
import dev.squall.bench.report.HeatMap;
import dev.squall.bench.report.Results;
import dev.squall.bench.report.SizePlot;
import dev.squall.bench.report.Tables;
import dev.squall.bench.roof.RooflineSuite;
import dev.squall.bench.soak.Soak;
import dev.squall.engine.DeviceException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The suites, and the reports made from their output. */
@Command(
        name = "benchmarks/run",
        description = "Times Squall beside other solvers and prints CSV.",
        subcommands = Soak.class)
public final class Main {
    private static final int WRONG_ANSWER = 1;

    private final PrintWriter out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
    private final PrintWriter log = new PrintWriter(System.err, true, StandardCharsets.UTF_8);

    @Option(names = "--help", usageHelp = true, scope = ScopeType.INHERIT, description = "Show this help.")
    boolean help;

    static final class DataFolder {
        @Option(
                names = "--data",
                paramLabel = "DIR",
                description = "The folder of the data sets (default: ../shared/data).")
        Path path = Path.of(System.getProperty("squall.checkout", "."), "../shared/data");
    }

    private Main() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, _) -> refuse(failure, command))
                .execute(arguments));
    }

    @Command(description = "Factor and solve the block-arrow systems of branch MPC.")
    int arrow(@Mixin Options options) {
        return run("arrow", options, bench -> new ArrowSuite(bench).run());
    }

    @Command(description = "Solve many problems at once.")
    int batch(@Mixin Options options) {
        return run("batch", options, BatchSuite::run);
    }

    @Command(description = "Solve random dense problems.")
    int dense(@Mixin Options options) {
        return run("dense", options, DenseSuite::run);
    }

    @Command(description = "Solve the quadratic programs of scenario trees.")
    int scenarios(@Mixin Options options) {
        return run("scenarios", options, bench -> new ScenarioSuite(bench).run());
    }

    @Command(description = "Control random linear systems in closed loop.")
    int mpc(@Mixin Options options) {
        return run("mpc", options, MpcSuite::run);
    }

    @Command(description = "Control a humanoid, a quadrotor and a quadruped in closed loop.")
    int robots(@Mixin Options options, @Mixin DataFolder data) {
        return run("robots", options, bench -> RobotsSuite.run(bench, data.path.resolve("robots")));
    }

    @Command(name = "public", description = "Solve public problems with known optima.")
    int publicSets(
            @Mixin Options options,
            @Mixin DataFolder data,
            @Option(
                            names = "--time-limit",
                            paramLabel = "S",
                            defaultValue = "10",
                            description = "The seconds that a solver gets for one problem (default: 10).")
                    int timeLimit) {
        return run("public", options, bench -> PublicSuite.run(bench, data.path, Duration.ofSeconds(timeLimit)));
    }

    @Command(description = "Compare the execution that Squall chooses with those that it can be held to.")
    int tuning(
            @Mixin Options options,
            @Option(
                            names = "--seed",
                            paramLabel = "N",
                            defaultValue = "0",
                            description = "Draws the shapes (default: 0).")
                    long seed) {
        return run("tuning", options, bench -> TuningSuite.run(bench, seed));
    }

    @Command(description = "Set each family of kernels against the device's bandwidth and arithmetic.")
    int roofline(@Mixin Options options) {
        return run("roofline", options, bench -> new RooflineSuite(bench).run());
    }

    @Command(description = "Draw time against size, from the dense or the mpc suite.")
    void plot(@Parameters(paramLabel = "CSV") Path csv, @Parameters(paramLabel = "PNG") Path png) throws IOException {
        SizePlot.draw(new Results(csv), png);
    }

    @Command(description = "Print a suite's times as a Markdown table.")
    void table(@Parameters(paramLabel = "CSV") Path csv) {
        Tables.times(new Results(csv)).forEach(out::println);
    }

    @Command(description = "Print the success rates and mean times of the public suite as a Markdown table.")
    void summary(@Parameters(paramLabel = "CSV") Path csv) {
        Tables.summary(new Results(csv)).forEach(out::println);
    }

    @Command(description = "Draw the speed-ups of the arrow suite.")
    void heatmap(@Parameters(paramLabel = "CSV") Path csv, @Parameters(paramLabel = "PNG") Path png)
            throws IOException {
        HeatMap.draw(new Results(csv), png);
    }

    /** Reports in one line what the user can put right, and lets any other failure show its stack. */
    private static int refuse(Exception failure, CommandLine command) throws Exception {
        if (failure instanceof CompletionException && failure.getCause() instanceof Exception cause) {
            return refuse(cause, command);
        }
        command.getErr()
                .println(
                        switch (failure) {
                            case IllegalArgumentException _, DeviceException _ -> failure.getMessage();
                            case UncheckedIOException unchecked -> unchecked.getMessage() + ": " + unchecked.getCause();
                            case IOException _ -> failure.toString();
                            default -> throw failure;
                        });
        return CommandLine.ExitCode.USAGE;
    }

    private int run(String name, Options options, Consumer<Bench> suite) {
        Bench bench = new Bench(name, options, out, log);
        suite.accept(bench);
        return bench.passed() ? CommandLine.ExitCode.OK : WRONG_ANSWER;
    }
}
