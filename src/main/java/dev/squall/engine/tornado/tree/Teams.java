package dev.squall.engine.tornado.tree;

import static dev.squall.engine.tornado.tree.AssemblyKernel.LONGEST_RUN;
import static dev.squall.engine.tornado.tree.AssemblyKernel.RECORD;
import static dev.squall.engine.tornado.tree.AssemblyKernel.RUN;
import static dev.squall.engine.tornado.tree.AssemblyKernel.TEAMS;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Writes the work of {@link AssemblyKernel}. */
final class Teams {
    /** A tile with more rows than this is shared. */
    private static final int ROWS_PER_TEAM = 4 * LONGEST_RUN;

    private record Tile(int runsFrom, int runsTo, int sharers, int costAt, int at, int height, int diagonalPanel) {
        /** Returns the most runs of any sharer. */
        int turns() {
            return Math.ceilDiv(runsTo - runsFrom, sharers * RUN);
        }
    }

    private final Image image;
    private final Panels panels;
    private final SparseRows p;
    private final Strips strips;
    private final List<Tile> tiles = new ArrayList<>();

    /** Writes all but the teams' records. */
    Teams(Image image, Panels panels, SparseRows p, Strips strips) {
        this.image = image;
        this.panels = panels;
        this.p = p;
        this.strips = strips;
        int diagonalAt = image.growValues(p.rows());
        image.table[Image.DIAGONAL] = diagonalAt;
        image.alignValues();
        panels.forEachTile(this::add);
        // Sharers are powers of two, so in this order no tile straddles two work-groups. The slow ones also start
        // first.
        tiles.sort(Comparator.comparingInt(Tile::sharers).reversed());
    }

    /** Returns the work-groups that are needed. */
    int groups() {
        return Math.ceilDiv(tiles.stream().mapToInt(Tile::sharers).sum(), TEAMS);
    }

    /** Writes records for this many work-groups, which are at least those needed. */
    void write(int groups) {
        int at = image.growTable((long) groups * TEAMS * RECORD);
        int[] table = image.table;
        table[Image.TEAMS] = at;
        for (Tile tile : tiles) {
            table[at + AssemblyKernel.COST_AT] = tile.costAt;
            table[at + AssemblyKernel.MATRIX_AT] = tile.at;
            table[at + AssemblyKernel.HEIGHT] = tile.height;
            if (tile.diagonalPanel >= 0) {
                table[at + AssemblyKernel.VARIABLE] = panels.starts[tile.diagonalPanel];
                table[at + AssemblyKernel.VARIABLES] = panels.width(tile.diagonalPanel);
            }
            for (int sharer = 0; sharer < tile.sharers; sharer++, at += RECORD) {
                table[at + AssemblyKernel.RUNS_FROM] = tile.runsFrom + sharer * RUN;
                table[at + AssemblyKernel.RUNS_TO] = tile.runsTo;
                table[at + AssemblyKernel.SHARERS] = tile.sharers;
                int turnsAt = at - (at - table[Image.TEAMS]) % (TEAMS * RECORD) + AssemblyKernel.TURNS;
                table[turnsAt] = Math.max(table[turnsAt], tile.turns());
            }
        }
    }

    private void add(int rowPanel, int columnPanel, int at, int height) {
        int runsFrom = image.tableLength;
        int wanted = Math.clamp(Math.ceilDiv(writeRuns(rowPanel, columnPanel), ROWS_PER_TEAM), 1, TEAMS);
        tiles.add(new Tile(
                runsFrom,
                image.tableLength,
                Integer.highestOneBit(2 * wanted - 1),
                writeCost(rowPanel, columnPanel),
                at,
                height,
                rowPanel == columnPanel ? rowPanel : -1));
    }

    /** Lists the rows that both panels have, and returns how many they are. */
    private int writeRuns(int rowPanel, int columnPanel) {
        int[] rows = strips.rows;
        int down = strips.starts[rowPanel];
        int across = strips.starts[columnPanel];
        int downEnd = strips.starts[rowPanel + 1];
        int acrossEnd = strips.starts[columnPanel + 1];
        int total = 0;
        while (down < downEnd && across < acrossEnd) {
            int row = Math.max(rows[down], rows[across]);
            int most = Math.min(LONGEST_RUN, Math.min(downEnd - down, acrossEnd - across));
            int length = 0;
            while (length < most && rows[down + length] == row + length && rows[across + length] == row + length) {
                length++;
            }
            if (length > 0) {
                image.append(p.rows() + row, strips.address(down), strips.address(across), length);
            }
            total += length;
            down = strips.seek(down, downEnd, row + length);
            across = strips.seek(across, acrossEnd, row + length);
        }
        return total;
    }

    /** Writes a tile of P and returns its address. The diagonal is kept apart, since it is often all there is. */
    private int writeCost(int rowPanel, int columnPanel) {
        int top = panels.starts[rowPanel];
        int at = Image.ZEROS;
        for (int j = 0; j < panels.width(columnPanel); j++) {
            int variable = panels.starts[columnPanel] + j;
            int end = p.entryFrom(variable, panels.starts[rowPanel + 1]);
            for (int k = p.entryFrom(variable, top); k < end; k++) {
                if (p.columns[k] == variable) {
                    image.values[image.table[Image.DIAGONAL] + variable] = p.values[k];
                } else {
                    at = at == Image.ZEROS ? image.growValues((long) panels.size * panels.size) : at;
                    image.values[at + j * panels.size + p.columns[k] - top] = p.values[k];
                }
            }
        }
        return at;
    }
}
