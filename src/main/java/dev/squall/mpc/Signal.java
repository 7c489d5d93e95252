package dev.squall.mpc;

import dev.squall.qp.InvalidProblemException;
import org.jspecify.annotations.Nullable;

/** What a limit bounds: the states, the inputs, the inputs' changes, or the rows {@code Cx + Du}. */
record Signal(
        Kind kind, int size, @Nullable Block c, @Nullable Block d) {

    enum Kind {
        STATE("xmin", "xmax"),
        INPUT("umin", "umax"),
        RATE("dumin", "dumax"),
        ROWS("lower", "upper");

        final String lowerName;
        final String upperName;

        Kind(String lowerName, String upperName) {
            this.lowerName = lowerName;
            this.upperName = upperName;
        }
    }

    /** Returns 1 for a signal of the states alone, which no input can change at stage 0, and otherwise 0. */
    int firstStage() {
        return kind == Kind.STATE || (kind == Kind.ROWS && d == null) ? 1 : 0;
    }

    boolean sameAs(Signal other) {
        return kind == other.kind && size == other.size && Block.same(c, other.c) && Block.same(d, other.d);
    }

    /** Throws unless this signal, of the named limit, suits a model of these sizes. */
    void requireFits(String name, int states, int inputs) {
        if (kind != Kind.ROWS) {
            requireCount(name, "bounds", size, kind == Kind.STATE, states, inputs);
        }
        if (c != null) {
            requireCount(name, "columns in C", c.columns, true, states, inputs);
        }
        if (d != null) {
            requireCount(name, "columns in D", d.columns, false, states, inputs);
        }
    }

    private static void requireCount(String name, String what, int count, boolean perState, int states, int inputs) {
        if (count != (perState ? states : inputs)) {
            throw new InvalidProblemException("the limit \"" + name + "\" has " + count + " " + what
                    + ", but the model has " + (perState ? states + " states" : inputs + " inputs"));
        }
    }
}
