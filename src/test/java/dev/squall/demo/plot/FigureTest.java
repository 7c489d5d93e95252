package dev.squall.demo.plot;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FigureTest {
    /** Draws awkward curves in a process of its own, since fonts are looked for only once. */
    static final class Drawing {
        private Drawing() {}

        public static void main(String[] arguments) throws IOException {
            double[] x = {0, 1, 2};
            List<Panel> panels = List.of(
                    new Panel("t", "twins")
                            .line("a", x, x)
                            .bound(new double[] {0, 1, 2}, new double[] {3, 3, Double.POSITIVE_INFINITY})
                            .stairs("a", x, x),
                    new Panel("t", "one point")
                            .line("", new double[1], new double[1])
                            .bound(new double[] {0}, new double[] {0}),
                    new Panel("t", "diverged").line("", x, new double[] {1, 1e19, Double.POSITIVE_INFINITY}),
                    new Panel("t", "nothing")
                            .line("", x, new double[] {Double.NaN, Double.NaN, Double.NaN})
                            .level("", 1));
            try (OutputStream out = Files.newOutputStream(Path.of(arguments[0]))) {
                new Figure("Title", panels).writePng(out);
            }
        }
    }

    @Test
    void drawsTextAndCurvesOnAMachineWithoutFonts(@TempDir Path folder) throws IOException, InterruptedException {
        Path png = folder.resolve("figure.png");
        ProcessBuilder java = new ProcessBuilder(
                ProcessHandle.current().info().command().orElseThrow(),
                "-cp",
                System.getProperty("java.class.path"),
                "-Duser.home=" + folder,
                Drawing.class.getName(),
                png.toString());
        java.environment()
                .put(
                        "FONTCONFIG_FILE",
                        Files.writeString(folder.resolve("fonts.conf"), "<fontconfig/>")
                                .toString());
        Path output = folder.resolve("output.txt");
        int status = java.redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start()
                .waitFor();
        assertEquals(0, status, Files.readString(output));
        BufferedImage image = ImageIO.read(png.toFile());
        assertTrue(count(image.getSubimage(0, 0, 100, 40), 0xff000000) > 10, "the title is drawn");
        assertTrue(count(image, 0xff0072b2) > 100, "the curves are drawn");
    }

    private static long count(BufferedImage image, int colour) {
        int width = image.getWidth();
        return Arrays.stream(image.getRGB(0, 0, width, image.getHeight(), null, 0, width))
                .filter(pixel -> pixel == colour)
                .count();
    }
}
