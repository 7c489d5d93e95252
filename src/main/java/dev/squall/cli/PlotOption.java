package dev.squall.cli;

import dev.squall.demo.plot.Figure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that asks for a plot, for any command that runs a closed loop. */
final class PlotOption {
    @Option(names = "--plot", paramLabel = "FILE.png", description = "Draw the run in this file.")
    private @Nullable Path file;

    boolean isGiven() {
        return file != null;
    }

    static boolean isImage(Path path) {
        return path.toString().toLowerCase(Locale.ROOT).endsWith(".png");
    }

    /** Throws if the plot could not be written, so that no run is wasted. */
    void check(List<String> inputs) throws IOException {
        if (file != null) {
            if (!isImage(file)) {
                throw new IOException(file + ": a plot is a PNG image, so its name must end in .png");
            }
            new OutputFile(file, inputs).close();
        }
    }

    void draw(Supplier<Figure> figure) throws IOException {
        if (file != null) {
            try (OutputFile output = new OutputFile(file, List.of())) {
                figure.get().writePng(output.stream());
                output.commit();
            }
        }
    }
}
