package dev.squall.cli;

import dev.squall.demo.ModelRun;
import dev.squall.demo.ModelRun.Sample;
import dev.squall.mpc.Step;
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
        return sample -> out.println(new JsonLine()
                .put("step", sample.index())
                .put("x", sample.state())
                .put("u", sample.step().input())
                .put("status", sample.step().status())
                .put("iterations", sample.step().iterations())
                .put("step_ms", sample.millis()));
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
