package dev.squall.engine.tornado.arrow;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The visits that make up a factorisation or a substitution, each after those that it depends on. */
final class Visits {
    private Visits() {}

    /**
     * Eliminates a tail, and finds its share of the root. What a phase leaves for a later one is taken in by the very next,
     * beside that phase's own work, so that no column waits for a long sum.
     *
     * @param apart whether those sums get a phase to themselves, in which all of a stage's columns go at once
     * @param delivers the columns whose contribution to later phases has been made by the time that their own phase ends
     */
    static List<Visit> tailElimination(TilePattern pattern, boolean apart, IntPredicate delivers) {
        List<Visit> visits = new ArrayList<>();
        int spacing = apart ? 2 : 1;
        for (int column = 0; column < pattern.tailColumns(); column++) {
            int own = spacing * pattern.phase(column);
            IntPredicate delivered = own > 0 ? delivers : _ -> false;
            List<Integer> all = pattern.sources(column).stream()
                    .sorted(Comparator.comparing(source -> !delivered.test(source)))
                    .toList();
            int from = (int) all.stream().filter(delivered::test).count();
            for (int phase = 0; phase < own; phase++) {
                int to = from;
                while (to < all.size() && spacing * pattern.phase(all.get(to)) < phase) {
                    to++;
                }
                if (to > from) {
                    visits.add(new Visit(phase, -1 - column, column, all, from, to, false));
                }
                from = to;
            }
            visits.add(new Visit(own, pattern.run(column), column, all, from, all.size(), true));
        }
        for (int column = pattern.tailColumns(); column < pattern.columns(); column++) {
            int phase = spacing * pattern.phase(column);
            visits.add(new Visit(phase, column, column, pattern.sources(column), 0, inTail(pattern, column), false));
        }
        return visits;
    }

    /** Eliminates the root, once the scenarios' shares are added to it. */
    static List<Visit> rootElimination(TilePattern pattern) {
        List<Visit> visits = new ArrayList<>();
        for (int column = pattern.tailColumns(); column < pattern.columns(); column++) {
            List<Integer> all = pattern.sources(column);
            visits.add(new Visit(0, 0, column, all, inTail(pattern, column), all.size(), true));
        }
        return visits;
    }

    /** Substitutes backwards through a range of columns, where the contributions come from later columns. */
    static List<Visit> substitution(TilePattern pattern, int from, int to) {
        List<Visit> visits = new ArrayList<>();
        for (int column = to - 1; column >= from; column--) {
            List<Integer> all =
                    IntStream.of(pattern.rows(column)).boxed().toList().reversed();
            int phase = pattern.phase(to - 1) - pattern.phase(column);
            visits.add(new Visit(phase, pattern.run(column), column, all, 0, all.size(), true));
        }
        return visits;
    }

    /** Returns how many of the columns that contribute to one of the root's are in the tail. */
    private static int inTail(TilePattern pattern, int column) {
        return pattern.sources(column).size() - pattern.place(column);
    }
}
