package dev.squall.demo;

import dev.squall.demo.ModelRun.Sample;
import dev.squall.demo.plot.Figure;
import dev.squall.demo.plot.Panel;
import dev.squall.io.ModelFile;
import dev.squall.io.ModelFile.Bounds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** The states and inputs of a model's run, against their bounds. */
public final class ModelPlot {
    /** Beyond this many states or inputs, neighbours share a panel. */
    private static final int MOST_PANELS = 12;

    /** Draws one entry of a signal. */
    private interface Pen {
        void draw(Panel panel, String name, int entry);
    }

    private ModelPlot() {}

    public static Figure of(String title, ModelFile model, List<Sample> samples) {
        double[] steps = samples.stream().mapToDouble(Sample::index).toArray();
        double[][] states = table(samples, Sample::state);
        double[][] references = table(samples, sample -> model.stateReferenceAt(sample.index()));
        double[][] inputs = table(samples, sample -> sample.step().input());
        List<Panel> panels = panels(
                "x",
                steps,
                samples.stream()
                        .map(sample -> model.stateBoundsAt(sample.index()))
                        .toList(),
                (panel, name, i) -> {
                    double[] reference = Panel.column(references, i);
                    if (Arrays.stream(reference).anyMatch(value -> value != 0)) {
                        panel.guide("", steps, reference);
                    }
                    panel.line(name, steps, Panel.column(states, i));
                });
        panels.addAll(panels(
                "u",
                steps,
                samples.stream()
                        .map(sample -> model.inputBoundsAt(sample.index()))
                        .toList(),
                (panel, name, i) -> panel.stairs(name, steps, Panel.column(inputs, i))));
        return new Figure(title, panels);
    }

    private static List<Panel> panels(String signal, double[] steps, List<Bounds> bounds, Pen pen) {
        double[][] lower = bounds.stream().map(Bounds::lower).toArray(double[][]::new);
        double[][] upper = bounds.stream().map(Bounds::upper).toArray(double[][]::new);
        int size = lower[0].length;
        int share = Math.ceilDiv(size, MOST_PANELS);
        List<Panel> panels = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            String name = signal + "[" + i + "]";
            if (i % share == 0) {
                panels.add(new Panel("step", share == 1 ? name : signal));
            }
            pen.draw(panels.getLast(), share == 1 ? "" : name, i);
            panels.getLast().bound(steps, Panel.column(lower, i)).bound(steps, Panel.column(upper, i));
        }
        return panels;
    }

    private static double[][] table(List<Sample> samples, Function<Sample, double[]> signal) {
        return samples.stream().map(signal).toArray(double[][]::new);
    }
}
