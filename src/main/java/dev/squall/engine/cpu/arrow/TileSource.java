package dev.squall.engine.cpu.arrow;

/** A symmetric matrix that is computed tile by tile of a {@link TileGrid}, as it is needed. */
public interface TileSource {
    /**
     * Writes the tile in which two panels meet, column by column from index {@code at}. A short panel is padded with the
     * identity. Threads call it for different tiles at once.
     */
    void write(int rowPanel, int columnPanel, double[] tile, int at);

    /** Tells whether a tile in the row or column of one of these panels may differ from the matrix last factored. */
    boolean changed(int firstPanel, int endPanel);
}
