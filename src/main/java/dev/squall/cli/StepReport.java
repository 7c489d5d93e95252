package dev.squall.cli;

import dev.squall.demo.ModelRun;
import dev.squall.demo.ModelRun.Sample;
import dev.squall.mpc.Bound;
import dev.squall.mpc.Step;
import dev.squall.mpc.Violation;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;

/** Somewhere that the steps of a model's run go. */
@FunctionalInterface
interface StepReport {
    void add(Sample sample) throws IOException;

    default void end(ModelRun run) {}

    static StepReport json(PrintWriter out) {
        return sample -> {
            JsonLine line = new JsonLine()
                    .put("step", sample.index())
                    .put("x", sample.state())
                    .put("u", sample.step().input())
                    .put("status", sample.step().status())
                    .put("iterations", sample.step().iterations())
                    .put("step_ms", sample.millis());
            if (sample.step().planAge().orElse(1) > 0) {
                sample.step().planAge().ifPresent(age -> line.put("plan_age", age));
                line.put("violation", sample.step().violation());
            }
            if (!sample.exceeded().isEmpty()) {
                line.put(
                        "exceeded",
                        sample.exceeded().stream().map(StepReport::json).toList());
            }
            out.println(line);
        };
    }

    private static JsonLine json(Violation violation) {
        Bound bound = violation.bound();
        return new JsonLine()
                .put("limit", bound.limit())
                .put("entry", bound.entry())
                .put("stage", bound.stage())
                .put("side", bound.upper() ? "upper" : "lower")
                .put("amount", violation.amount());
    }

    static StepReport csv(PrintWriter out) {
        return sample -> {
            Step step = sample.step();
            if (sample.index() == 0) {
                List<String> header = new ArrayList<>(List.of("step"));
                IntStream.range(0, sample.state().length).forEach(i -> header.add("x[" + i + "]"));
                IntStream.range(0, step.input().length).forEach(j -> header.add("u[" + j + "]"));
                header.addAll(List.of("status", "iterations", "step_ms"));
                CSVFormat.DEFAULT.printRecord(out, header.toArray());
            }
            List<Object> row = new ArrayList<>(List.of(sample.index()));
            Arrays.stream(sample.state()).forEach(row::add);
            Arrays.stream(step.input()).forEach(row::add);
            row.addAll(List.of(Words.of(step.status()), step.iterations(), sample.millis()));
            CSVFormat.DEFAULT.printRecord(out, row.toArray());
        };
    }
}
