package dev.squall.demo;

import dev.squall.demo.BatchRun.Trial;
import dev.squall.demo.plot.Figure;
import dev.squall.demo.plot.Panel;
import dev.squall.io.ModelFile;
import dev.squall.io.ModelFile.Bounds;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The spread of many trials' costs and violations, and the range of their first few states at each step. */
public final class SpreadPlot {
    /** The most states that are drawn. */
    public static final int MOST_STATES = 12;

    private final ModelFile model;
    private final int states;

    /** For each step, the least, median and largest value of one state after another. */
    private final List<double[]> ranges = new ArrayList<>();

    private List<Trial> trials = List.of();

    public SpreadPlot(ModelFile model) {
        this.model = model;
        states = Math.min(model.problem().states(), MOST_STATES);
    }

    /** Takes the trials as they stand before a step, or after the last. */
    public void add(List<Trial> now) {
        trials = now;
        ranges.add(IntStream.range(0, states)
                .mapToObj(i -> new Spread(now, trial -> trial.state()[i]))
                .flatMapToDouble(spread -> IntStream.of(0, 50, 100).mapToDouble(spread::percentile))
                .toArray());
    }

    public Figure figure(String title) {
        List<Panel> panels =
                new ArrayList<>(List.of(shares("cost", Trial::cost), shares("violation", Trial::violation)));
        double[] steps = IntStream.range(0, ranges.size()).asDoubleStream().toArray();
        double[][] table = ranges.toArray(double[][]::new);
        List<Bounds> bounds =
                IntStream.range(0, ranges.size()).mapToObj(model::stateBoundsAt).toList();
        double[][] lower = bounds.stream().map(Bounds::lower).toArray(double[][]::new);
        double[][] upper = bounds.stream().map(Bounds::upper).toArray(double[][]::new);
        for (int i = 0; i < states; i++) {
            panels.add(new Panel("step", "x[" + i + "]")
                    .guide("range", steps, Panel.column(table, 3 * i))
                    .guide("", steps, Panel.column(table, 3 * i + 2))
                    .line("median", steps, Panel.column(table, 3 * i + 1))
                    .bound(steps, Panel.column(lower, i))
                    .bound(steps, Panel.column(upper, i)));
        }
        return new Figure(title, panels);
    }

    private Panel shares(String name, ToDoubleFunction<Trial> figure) {
        Spread spread = new Spread(trials, figure);
        double[] percents = IntStream.rangeClosed(0, 100).asDoubleStream().toArray();
        double[] values =
                IntStream.rangeClosed(0, 100).mapToDouble(spread::percentile).toArray();
        return new Panel("percentile of the runs", name).line("", percents, values);
    }
}
