package dev.squall.engine.cpu.arrow;

import dev.squall.engine.Team;
import dev.squall.engine.arrow.ArrowSchedule;
import dev.squall.engine.arrow.ArrowShape;
import dev.squall.engine.arrow.Elimination;

/** The factor of a block-arrow matrix that is assembled as it is eliminated, on threads that the caller owns. */
public final class AssembledArrow {
    private final Columns columns;
    private final Factorisation factorisation;
    private final Vectors vectors;
    private final Substitution substitution;

    public AssembledArrow(ArrowShape shape, TileSource source, Team team) {
        Layout layout = layout(shape);
        Crew crew = new Crew(layout, 1, team);
        columns = new AssembledColumns(layout, source);
        factorisation = new Factorisation(layout, crew);
        vectors = new Vectors(layout, 1, crew);
        substitution = new Substitution(layout, factorisation, vectors, crew, new Prefetcher(layout, 1));
    }

    /** Throws unless one for this shape fits the heap beside this many other numbers. */
    public static void requireMemory(String what, ArrowShape shape, double others) {
        layout(shape).requireMemory(what, 1, others);
    }

    /** Factors the source's present matrix, and tells whether every pivot was positive. */
    public boolean factor() {
        return factorisation.factor(columns) == ArrowSchedule.NONE;
    }

    /** Replaces a right-hand side by its solution. */
    public void solve(double[] vector) {
        vectors.load(vector, 1);
        substitution.solve();
        vectors.read(vector);
    }

    private static Layout layout(ArrowShape shape) {
        return new Layout(Elimination.SWEEP.schedule(shape, 1), Tiling.of(shape, 1));
    }
}
