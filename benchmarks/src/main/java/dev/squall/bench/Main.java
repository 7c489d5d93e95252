package dev.squall.bench;

import dev.squall.bench.arrow.ArrowSuite;
import dev.squall.bench.harness.Bench;
import dev.squall.bench.harness.Options;
import dev.squall.engine.DeviceException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The suites, and the reports made from their output. */
@Command(name = "benchmarks/run", description = "Times Squall beside other solvers and prints CSV.")
public final class Main {
    private static final int WRONG_ANSWER = 1;

    private final PrintWriter out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
    private final PrintWriter log = new PrintWriter(System.err, true, StandardCharsets.UTF_8);

    @Option(names = "--help", usageHelp = true, scope = ScopeType.INHERIT, description = "Show this help.")
    boolean help;

    private Main() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main())
                .setExecutionExceptionHandler((failure, command, _) -> {
                    if (failure instanceof IllegalArgumentException
                            || failure instanceof DeviceException
                            || failure instanceof IOException) {
                        command.getErr().println(failure instanceof IOException ? failure : failure.getMessage());
                        return CommandLine.ExitCode.USAGE;
                    }
                    throw failure;
                })
                .execute(arguments));
    }

    @Command(description = "Factor and solve the block-arrow systems of branch MPC.")
    int arrow(@Mixin Options options) {
        return run("arrow", options, bench -> new ArrowSuite(bench).run());
    }

    private int run(String name, Options options, Consumer<Bench> suite) {
        Bench bench = new Bench(name, options, out, log);
        suite.accept(bench);
        return bench.passed() ? CommandLine.ExitCode.OK : WRONG_ANSWER;
    }
}
