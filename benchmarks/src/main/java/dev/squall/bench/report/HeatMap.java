package dev.squall.bench.report;

import java.awt.Color;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.knowm.xchart.BitmapEncoder;
import org.knowm.xchart.HeatMapChart;
import org.knowm.xchart.HeatMapChartBuilder;

/** Draws Squall's speed-up over the grid of the arrow suite: a row of maps for each peer, factor beside solve. */
public final class HeatMap {
    private static final List<String> PHASES = List.of("factor", "solve");
    private static final Color[] SHADES = {new Color(0xf7fbff), new Color(0x5aa5d6)};

    private record Cell(int scenarios, int stages, double speedUp) {}

    private HeatMap() {}

    public static void draw(Results results, Path png) throws IOException {
        List<HeatMapChart> maps = new ArrayList<>();
        for (String peer : results.families()) {
            if (!peer.equals(Results.SQUALL)) {
                PHASES.forEach(phase -> maps.add(map(phase + ": speed-up over " + peer, cells(results, phase, peer))));
            }
        }
        if (maps.isEmpty()) {
            throw new IllegalArgumentException("the results hold no peer's times");
        }
        try (OutputStream out = Files.newOutputStream(png)) {
            BitmapEncoder.saveBitmap(
                    maps, maps.size() / PHASES.size(), PHASES.size(), out, BitmapEncoder.BitmapFormat.PNG);
        }
    }

    private static List<Cell> cells(Results results, String phase, String peer) {
        List<Cell> cells = new ArrayList<>();
        for (String name : results.cases()) {
            Matcher size = Pattern.compile(phase + "-(\\d{1,3})x(\\d{1,3})").matcher(name);
            double speedUp = results.speedUpOverBest(name, peer);
            if (size.matches() && !Double.isNaN(speedUp)) {
                cells.add(new Cell(Integer.parseInt(size.group(1)), Integer.parseInt(size.group(2)), speedUp));
            }
        }
        if (cells.isEmpty()) {
            throw new IllegalArgumentException("the results hold no " + phase + " case of both squall and " + peer);
        }
        return cells;
    }

    private static HeatMapChart map(String title, List<Cell> cells) {
        List<Integer> scenarios =
                cells.stream().map(Cell::scenarios).distinct().sorted().toList();
        List<Integer> stages =
                cells.stream().map(Cell::stages).distinct().sorted().toList();
        HeatMapChart chart = new HeatMapChartBuilder()
                .width(560)
                .height(400)
                .title(title)
                .xAxisTitle("scenarios")
                .yAxisTitle("stages")
                .build();
        chart.getStyler().setRangeColors(SHADES).setShowValue(true).setHeatMapValueDecimalPattern("0.0");
        chart.getStyler().setPlotContentSize(1).setLegendVisible(false).setChartBackgroundColor(Color.WHITE);
        List<Number[]> values = cells.stream()
                .map(cell ->
                        new Number[] {scenarios.indexOf(cell.scenarios()), stages.indexOf(cell.stages()), cell.speedUp()
                        })
                .toList();
        chart.addSeries(title, scenarios, stages, values);
        return chart;
    }
}
