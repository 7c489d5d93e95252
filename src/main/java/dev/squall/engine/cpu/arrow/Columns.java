package dev.squall.engine.cpu.arrow;

/** A matrix as a {@link Factorisation} takes it: each column just before its first use, laid out as {@link Layout} says. */
interface Columns {
    /** Writes all of a stage's column into a bundle's array. Threads call it for different columns at once. */
    void write(int bundle, int stage, double[] tails);

    /** Returns the outermost stage up to this one whose column may differ from the matrix last factored, or -1. */
    default int lastChanged(int bundle, int stage) {
        return stage;
    }

    /** Writes the root's triangle, as the first scenario of a bundle whose others hold the identity. */
    void writeRoot(double[] root);
}
