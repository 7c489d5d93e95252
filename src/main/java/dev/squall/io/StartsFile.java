package dev.squall.io;

import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Validation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Reads a CSV file with one start state in each row. */
public final class StartsFile {
    private StartsFile() {}

    /**
     * Reads the starts of a model with this many states.
     *
     * @throws InvalidProblemException naming the file, the place and the cause, if it cannot be read or is not valid
     */
    public static List<double[]> read(Path file, int states) {
        return Reading.of(file, () -> rows(CsvReader.read("the table", Text.plain(file)), states));
    }

    private static List<double[]> rows(NumericArray table, int states) throws IOException {
        if (table.shape().getLast() != states) {
            throw table.misshapen("have a row for each start and " + states
                    + (states == 1 ? " column" : " columns, one for each state"));
        }
        double[] entries = table.entries().load();
        for (int at = 0; at < entries.length; at++) {
            if (!(Math.abs(entries[at]) < Validation.INFINITE_BOUND)) {
                throw new InvalidProblemException("x[" + at % states + "] of start " + at / states + " is "
                        + entries[at] + ", but must be a number below 1e20 in magnitude");
            }
        }
        return NumericArray.split(entries, states);
    }
}
