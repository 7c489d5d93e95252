package dev.squall.engine.tornado.tree;

import dev.squall.engine.arrow.ArrowShape;
import dev.squall.qp.Matrix;
import java.util.stream.IntStream;

/** P and C on their way to a device, and the room that they need there. */
final class Packing {
    /** A new layout has this much more room than its first matrices can need. */
    private static final double HEADROOM = 1.25;

    private final ArrowShape shape;
    private final int rowsOfC;
    private final Image image = new Image();
    private final Teams teams;

    /** The entries that C and C' would gain if the zeros in their strips were filled, as by a new linearisation. */
    private final double latent;

    Packing(ArrowShape shape, Panels panels, Matrix cost, Matrix a, int[] rows) {
        this.shape = shape;
        rowsOfC = rows.length;
        SparseRows p = SparseRows.of(cost, IntStream.range(0, cost.rows()).toArray());
        SparseRows c = SparseRows.of(a, rows);
        Batches.write(image, p, c);
        Strips strips = new Strips(image, panels, c);
        teams = new Teams(image, panels, p, strips);
        latent = 2 * ((double) strips.rows.length * panels.size - c.values.length);
    }

    boolean fits(Layout layout) {
        return teams.groups() <= layout.assemblyGroups()
                && image.valuesLength <= layout.values()
                && tableLength(layout.assemblyGroups()) <= layout.table();
    }

    /** Returns a layout that has room for these matrices and for others like them. */
    Layout newLayout() {
        int groups = (int) roundedUp(teams.groups() + 2);
        return new Layout(
                shape,
                rowsOfC,
                groups,
                roundedUp(HEADROOM * (tableLength(groups) + latent)),
                roundedUp(HEADROOM * (image.valuesLength + latent)));
    }

    /** Completes the image for a layout that it fits. */
    Image finish(Layout layout) {
        teams.write(layout.assemblyGroups());
        return image;
    }

    private double tableLength(int groups) {
        return image.tableLength + (double) groups * AssemblyKernel.TEAMS * AssemblyKernel.RECORD;
    }

    /** Keeps four binary digits, so that like problems have equal layouts. */
    private static long roundedUp(double length) {
        long unit = Math.max(1, Long.highestOneBit((long) length) / 8);
        return (long) Math.ceil(length / unit) * unit;
    }
}
