package dev.squall.cli;

import java.io.FilterWriter;
import java.io.PrintWriter;

/** Ends a command once its output fails, as after {@code | head}. A {@link PrintWriter} alone would let it run on. */
final class StrictWriter extends FilterWriter {
    /** This is an error so that it passes every handler. */
    static final class Broken extends Error {
        private static final long serialVersionUID = 1;
    }

    private final PrintWriter target;

    StrictWriter(PrintWriter target) {
        super(target);
        this.target = target;
    }

    @Override
    public void flush() {
        if (target.checkError()) {
            throw new Broken();
        }
    }
}
