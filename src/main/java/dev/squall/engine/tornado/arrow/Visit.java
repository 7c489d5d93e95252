package dev.squall.engine.tornado.arrow;

import java.util.ArrayList;
import java.util.List;

/**
 * One visit to a tile column, which takes in what other columns contribute to it.
 *
 * @param phase visits of a lower phase are complete before this one starts
 * @param job visits of one phase depend on each other only if they share this number
 * @param all every column that contributes, in the order in which they are taken in
 * @param from where this visit starts among them: earlier visits have taken in the ones before
 * @param to where it ends
 * @param closes whether the visit is the last, which divides by the diagonal tile
 */
record Visit(int phase, int job, int column, List<Integer> all, int from, int to, boolean closes) {
    List<Integer> earlier() {
        return all.subList(0, from);
    }

    List<Integer> sources() {
        return all.subList(from, to);
    }

    /** Returns visits that do the same one after another, with at most this many sources each and the fewest first. */
    List<Visit> split(int most) {
        List<Visit> pieces = new ArrayList<>();
        int end = to;
        do {
            pieces.add(new Visit(phase, job, column, all, Math.max(from, end - most), end, closes && end == to));
            end -= most;
        } while (end > from);
        return pieces.reversed();
    }
}
