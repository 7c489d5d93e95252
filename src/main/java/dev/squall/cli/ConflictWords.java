package dev.squall.cli;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.squall.mpc.Bound;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells a conflict in a line, whose length does not grow with the horizon or the scenarios. */
final class ConflictWords {
    private static final int MOST_LISTED = 3;

    private ConflictWords() {}

    /** Names the first bound, and lists the others if they are few, or else counts them for each limit. */
    static String of(List<Bound> conflict) {
        List<Bound> others = conflict.subList(1, conflict.size());
        Stream<String> parts = others.size() <= MOST_LISTED
                ? others.stream().map(Bound::toString)
                : others.stream().collect(groupingBy(Bound::limit, LinkedHashMap::new, toList())).values().stream()
                        .map(ConflictWords::counted);
        return conflict.getFirst() + " cannot be met"
                + (others.isEmpty() ? "" : parts.collect(joining(", ", " together with ", "")));
    }

    /** Returns words such as "12 lower bounds of input[0] at stages 0 to 11", with whatever a limit's bounds share. */
    private static String counted(List<Bound> bounds) {
        Bound first = bounds.getFirst();
        if (bounds.size() == 1) {
            return first.toString();
        }
        boolean oneSide = bounds.stream().allMatch(bound -> bound.upper() == first.upper());
        boolean oneEntry = bounds.stream().allMatch(bound -> bound.entry() == first.entry());
        String side = first.upper() ? " upper" : " lower";
        return bounds.size() + (oneSide ? side : "") + " bounds of " + first.limit()
                + (oneEntry ? "[" + first.entry() + "]" : "")
                + span(" at stage", bounds.stream().mapToInt(Bound::stage))
                + span(" of scenario", bounds.stream().flatMapToInt(bound -> bound.scenario().stream()));
    }

    private static String span(String noun, IntStream numbers) {
        IntSummaryStatistics range = numbers.summaryStatistics();
        if (range.getCount() == 0) {
            return "";
        }
        return range.getMin() == range.getMax()
                ? noun + " " + range.getMin()
                : noun + "s " + range.getMin() + " to " + range.getMax();
    }
}
