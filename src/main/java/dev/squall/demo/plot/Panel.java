package dev.squall.demo.plot;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.XYSeries.XYSeriesRenderStyle;
import org.knowm.xchart.style.Styler.LegendPosition;
import org.knowm.xchart.style.XYStyler;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** One pair of axes and its curves. Values that are not finite are left out. */
public final class Panel {
    private static final int[] PALETTE = {0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x7a4fa3, 0x8c6d31
    };
    private static final BasicStroke SOLID = new BasicStroke(1.5f, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND);
    private static final BasicStroke DASHED =
            new BasicStroke(1.2f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {6, 5}, 0);
    private static final int TICK_DIGITS = 7;
    private static final int MOST_NAMES = 10;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Curve(
            String name, double[] x, double[] y, Color colour, BasicStroke stroke, XYSeriesRenderStyle style) {}

    private final String xTitle;
    private final String yTitle;
    private final List<Curve> curves = new ArrayList<>();
    private Color colour = Color.BLACK;
    private int signals;

    public Panel(String xTitle, String yTitle) {
        this.xTitle = xTitle;
        this.yTitle = yTitle;
    }

    /** Returns one entry of each row. */
    public static double[] column(double[][] rows, int index) {
        return Arrays.stream(rows).mapToDouble(row -> row[index]).toArray();
    }

    /** Adds a signal in the next colour. A blank name keeps it out of the legend. */
    public Panel line(String name, double[] x, double[] y) {
        return add(name, x, y, nextColour(), SOLID, XYSeriesRenderStyle.Line);
    }

    /** Adds a signal that holds each value until the next. */
    public Panel stairs(String name, double[] x, double[] y) {
        return add(name, x, y, nextColour(), SOLID, XYSeriesRenderStyle.Step);
    }

    /** Adds a thin black curve, such as a reference. */
    public Panel guide(String name, double[] x, double[] y) {
        return add(name, x, y, Color.BLACK, new BasicStroke(0.7f), XYSeriesRenderStyle.Line);
    }

    /** Adds a thin pale curve, such as one of many predictions. */
    public Panel faint(String name, double[] x, double[] y) {
        return add(name, x, y, new Color(0xe69f00), new BasicStroke(0.7f), XYSeriesRenderStyle.Line);
    }

    /** Adds a circle as a guide. */
    public Panel circle(double x, double y, double radius) {
        double[] angles =
                IntStream.rangeClosed(0, 360).mapToDouble(Math::toRadians).toArray();
        return guide(
                "",
                Arrays.stream(angles).map(angle -> x + radius * Math.cos(angle)).toArray(),
                Arrays.stream(angles).map(angle -> y + radius * Math.sin(angle)).toArray());
    }

    /** Adds a dashed black level beside the last curve. */
    public Panel level(String name, double value) {
        if (curves.isEmpty()) {
            return this;
        }
        double[] x = curves.getLast().x();
        double[] ends = {x[0], x[x.length - 1]};
        return add(name, ends, new double[] {value, value}, Color.BLACK, DASHED, XYSeriesRenderStyle.Line);
    }

    /** Adds a bound on the last signal, dashed in its colour. It may be infinite at some steps. */
    public Panel bound(double[] x, double[] y) {
        return add("", x, y, colour, DASHED, XYSeriesRenderStyle.Step);
    }

    XYChart chart(int width, int height, Font font) {
        XYChart chart = new XYChart(width, height);
        chart.setXAxisTitle(xTitle);
        chart.setYAxisTitle(yTitle);
        style(chart.getStyler(), font);
        keepTicksRound(chart);
        int names = 0;
        for (Curve curve : curves) {
            // XChart tells series apart by name, so each gets its own number of invisible characters.
            String unique = curve.name() + "\u200b".repeat(chart.getSeriesMap().size() + 1);
            XYSeries series = chart.addSeries(unique, curve.x(), curve.y());
            series.setXYSeriesRenderStyle(curve.style()).setMarker(SeriesMarkers.NONE);
            series.setLineColor(curve.colour()).setLineStyle(curve.stroke());
            series.setShowInLegend(!curve.name().isBlank() && names++ < MOST_NAMES);
        }
        chart.getStyler().setLegendVisible(names > 0);
        return chart;
    }

    /** XChart puts ticks on the data where that is evenly spaced, so an invisible point breaks the spacing. */
    private void keepTicksRound(XYChart chart) {
        if (!curves.isEmpty()) {
            double[] x = curves.getFirst().x();
            double[] between = {x[0] + (x[x.length - 1] - x[0]) / Math.PI};
            chart.addSeries(" ", between, new double[] {Double.NaN}).setShowInLegend(false);
        }
    }

    private Panel add(String name, double[] x, double[] y, Color shade, BasicStroke stroke, XYSeriesRenderStyle style) {
        double[] finite = Arrays.stream(y)
                .map(value -> Double.isFinite(value) ? value : Double.NaN)
                .toArray();
        if (Arrays.stream(finite).anyMatch(Double::isFinite)) {
            curves.add(new Curve(name, x, finite, shade, stroke, style));
        }
        return this;
    }

    private Color nextColour() {
        colour = new Color(PALETTE[signals++ % PALETTE.length]);
        return colour;
    }

    private static String tick(double value) {
        BigDecimal rounded = new BigDecimal(value, new MathContext(TICK_DIGITS)).stripTrailingZeros();
        return Math.abs(rounded.scale()) <= TICK_DIGITS ? rounded.toPlainString() : rounded.toString();
    }

    private static void style(XYStyler styler, Font font) {
        styler.setBaseFont(font).setLegendFont(font).setChartTitleFont(font).setChartTitleVisible(false);
        styler.setChartBackgroundColor(Color.WHITE)
                .setLegendBorderColor(Color.WHITE)
                .setLegendPadding(4);
        styler.setLegendPosition(LegendPosition.OutsideE);
        styler.setAxisTitleFont(font).setAxisTickLabelsFont(font).setLocale(Locale.ROOT);
        styler.setyAxisTickLabelsFormattingFunction(Panel::tick);
        styler.setxAxisTickLabelsFormattingFunction(Panel::tick);
        styler.setPlotGridLinesColor(new Color(0xe6e6e6)).setPlotGridLinesStroke(new BasicStroke(1));
    }
}
