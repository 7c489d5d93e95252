package dev.squall.cli;

import dev.squall.io.ProblemFile;
import dev.squall.qp.Settings;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "solve",
        description = "Solves the quadratic program in each file.",
        footer = "%nExit status: 0 all solved, 1 something not solved, 2 bad input or usage.")
final class SolveCommand implements Callable<Integer> {
    private static final long SMALL_FILE = 1_000_000;

    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description = "A .qps, .mps or .json file (also .gz), or a .mat or .npz file.")
    private List<String> files;

    @Mixin
    private SolverOptions options;

    @Option(
            names = "--repeat",
            paramLabel = "N",
            description = "Set up and solve from cold N times, and report the median times.")
    private int repeats = 1;

    @Option(names = "--tune", description = "Set up as for a control loop, and report the execution that is chosen.")
    private boolean tune;

    @Option(names = "--json", description = "Print one JSON object a line in place of the table.")
    private boolean json;

    @Option(names = "--out", paramLabel = "FILE", description = "Also write the JSON lines to this file.")
    private @Nullable Path output;

    @Override
    public Integer call() throws IOException {
        Words.requireRange(spec, "--repeat", repeats, 1, Integer.MAX_VALUE);
        Settings settings = options.settings();
        if (settings.device().equals("auto")
                && (files.size() > 1 || new File(files.getFirst()).length() > SMALL_FILE)) {
            // A later restart would repeat results, or a long reading.
            Restart.now();
        }
        PrintWriter out = spec.commandLine().getOut();
        Report printed = json ? new JsonReport(out) : new TableReport(out, files);
        if (output == null) {
            return solveAll(settings, List.of(printed));
        }
        try (OutputFile file = new OutputFile(output, files)) {
            int status = solveAll(settings, List.of(printed, new JsonReport(file.writer())));
            file.commit();
            return status;
        }
    }

    private int solveAll(Settings settings, List<Report> reports) {
        int status = 0;
        try (Progress progress = new Progress(spec.commandLine().getErr(), Progress.INTERVAL)) {
            for (int k = 0; k < files.size(); k++) {
                progress.begin("file " + (k + 1) + " of " + files.size() + ", " + files.get(k));
                status = Math.max(
                        status, solve(files.get(k), settings, progress, reports).status());
            }
        }
        return status;
    }

    private Exit solve(String file, Settings settings, Progress progress, List<Report> reports) {
        PrintWriter err = spec.commandLine().getErr();
        try {
            ProblemFile problem = ProblemFile.read(Path.of(file));
            problem.warnings().forEach(warning -> Words.tell(err, file + ": warning: " + warning));
            Answer answer = Answer.of(problem, settings, repeats, tune, progress);
            reports.forEach(report -> report.answered(file, answer));
            return answer.exit();
        } catch (RuntimeException | VirtualMachineError | LinkageError fault) {
            Failure failure = Failure.of(fault).in(file);
            Words.tell(err, failure.message());
            reports.forEach(report -> report.failed(file, failure));
            return failure.exit();
        }
    }
}
