package dev.squall.cli;

import dev.squall.qp.Solution;
import java.io.PrintWriter;

/** A JSON line for each file. Every line has the same keys, so those of a file that failed are null. */
final class JsonReport implements Report {
    private static final String[] KEYS = {
        "file",
        "status",
        "objective",
        "iterations",
        "x",
        "y",
        "z",
        "primal_residual",
        "dual_residual",
        "gap",
        "method",
        "device",
        "setup_ms",
        "solve_ms"
    };

    private final PrintWriter out;

    JsonReport(PrintWriter out) {
        this.out = out;
    }

    @Override
    public void answered(String file, Answer answer) {
        Solution solution = answer.solution();
        JsonLine line = new JsonLine(KEYS)
                .put("file", file)
                .put("status", solution.status())
                .put("objective", answer.objective())
                .put("iterations", solution.iterations())
                .put("x", solution.x())
                .put("y", solution.y())
                .put("z", solution.z())
                .put("primal_residual", solution.summary().primalResidual())
                .put("dual_residual", solution.summary().dualResidual())
                .put("gap", solution.summary().gap())
                .put("method", solution.summary().method())
                .put("device", answer.device().id())
                .put("setup_ms", answer.setupMillis())
                .put("solve_ms", answer.solveMillis());
        solution.certificate().ifPresent(certificate -> line.put("certificate", certificate));
        if (answer.tuned() != null) {
            line.put("execution", answer.tuned().toString());
        }
        out.println(line);
    }

    @Override
    public void failed(String file, Failure failure) {
        out.println(new JsonLine(KEYS).put("file", file).put("status", "error").put("error", failure.message()));
    }
}
