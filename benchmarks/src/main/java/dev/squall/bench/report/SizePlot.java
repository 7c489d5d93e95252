package dev.squall.bench.report;

import java.awt.Color;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.knowm.xchart.BitmapEncoder;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYChartBuilder;

/** Draws each solver's time against the number of variables, from the cases named {@code n=N}. */
public final class SizePlot {
    private SizePlot() {}

    public static void draw(Results results, Path png) throws IOException {
        XYChart chart = new XYChartBuilder()
                .width(720)
                .height(420)
                .xAxisTitle("variables")
                .yAxisTitle("ms")
                .build();
        chart.getStyler().setXAxisLogarithmic(true).setYAxisLogarithmic(true).setChartBackgroundColor(Color.WHITE);
        for (String solver : results.solvers()) {
            List<String> cases = results.cases().stream()
                    .filter(name -> name.matches("n=\\d+") && results.ms(name, solver) > 0)
                    .toList();
            if (!cases.isEmpty()) {
                chart.addSeries(
                        solver,
                        cases.stream()
                                .map(name -> Integer.valueOf(name.substring(2)))
                                .toList(),
                        cases.stream().map(name -> results.ms(name, solver)).toList());
            }
        }
        if (chart.getSeriesMap().isEmpty()) {
            throw new IllegalArgumentException("the results hold no case named n=N");
        }
        try (OutputStream out = Files.newOutputStream(png)) {
            BitmapEncoder.saveBitmap(chart, out, BitmapEncoder.BitmapFormat.PNG);
        }
    }
}
