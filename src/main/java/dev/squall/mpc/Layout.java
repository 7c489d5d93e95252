package dev.squall.mpc;

import static java.util.Objects.requireNonNull;

import dev.squall.qp.Memory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The shape of a lowered problem. Descriptions that {@link #holds fit} it differ in numbers only.
 *
 * <p>A stage's state is the model's, followed by the input before if any stage refers to that. Variables and rows are
 * ordered by stage. An entry of a limit gets rows if it has a bound at any stage.
 */
final class Layout {
    /** One entry of a named limit at one stage. */
    record Row(String limit, int entry, int stage, Limit.Penalty penalty) {
        Bound bound(boolean upper) {
            return new Bound(limit, entry, stage, upper);
        }
    }

    final int horizon;
    final int modelStates;
    final int modelInputs;
    final int states;
    final List<Row> rows = new ArrayList<>();

    /** For each stage 0…N and one more, the index of its first variable. */
    final int[] firstVariable;

    /** For each stage 0…N and one more, the index of its first row. */
    final int[] firstRow;

    private final Description origin;
    private final Map<String, boolean[]> bounded = new HashMap<>();

    /** Lays a description out. An entry that has rows in an earlier layout keeps them, so that shapes settle. */
    Layout(Description description, @Nullable Layout earlier) {
        origin = description;
        horizon = description.horizon;
        modelStates = description.states;
        modelInputs = description.inputs;
        states = modelStates + (description.remembersInput() ? modelInputs : 0);
        firstVariable = new int[horizon + 2];
        firstRow = new int[horizon + 2];
        description.limits.forEach((name, schedule) ->
                bounded.put(name, boundedEntries(schedule, earlier == null ? null : earlier.bounded.get(name))));
        for (int k = 0; k <= horizon; k++) {
            firstVariable[k + 1] = firstVariable[k] + (description.movesAt(k) ? modelInputs : 0);
        }
        requireMemory();
        for (int k = 0; k <= horizon; k++) {
            addRows(k);
            firstRow[k + 1] = rows.size();
        }
    }

    int variables() {
        return firstVariable[horizon + 1];
    }

    /** Returns how many free inputs a stage has. */
    int inputsAt(int stage) {
        return firstVariable[stage + 1] - firstVariable[stage];
    }

    int rowsAt(int stage) {
        return firstRow[stage + 1] - firstRow[stage];
    }

    /** Tells whether there is at most one limit, a hard one on the inputs themselves, which no state can make infeasible. */
    boolean limitsOnlyInputs() {
        if (rows.isEmpty()) {
            return true;
        }
        String name = rows.getFirst().limit;
        return requireNonNull(origin.limits.get(name)).at(0).signal.kind() == Signal.Kind.INPUT
                && rows.stream().allMatch(row -> row.limit.equals(name) && !row.penalty.soft());
    }

    /** Tells whether a description of the same model sizes and horizon can be lowered to this shape. */
    boolean holds(Description next) {
        return next.remembersInput() == (states > modelStates)
                && IntStream.range(0, horizon).allMatch(k -> next.movesAt(k) == (inputsAt(k) > 0))
                && next.limits.keySet().equals(origin.limits.keySet())
                && next.limits.entrySet().stream().allMatch(limit -> holds(next, limit.getKey(), limit.getValue()));
    }

    /** Returns for each variable the one that it succeeds when time moves on by a step: itself if there is none. */
    int[] variableShift() {
        int[] source = new int[variables()];
        for (int k = 0; k < horizon; k++) {
            for (int j = firstVariable[k]; j < firstVariable[k + 1]; j++) {
                source[j] = inputsAt(k + 1) > 0 ? j + modelInputs : j;
            }
        }
        return source;
    }

    /** Returns for each row the one that it succeeds when time moves on by a step: itself if there is none. */
    int[] rowShift() {
        Map<Row, Integer> index = new HashMap<>();
        rows.forEach(row -> index.put(row, index.size()));
        return IntStream.range(0, rows.size())
                .map(i -> {
                    Row row = rows.get(i);
                    return index.getOrDefault(new Row(row.limit, row.entry, row.stage + 1, row.penalty), i);
                })
                .toArray();
    }

    private boolean holds(Description next, String name, Schedule<Limit> schedule) {
        boolean[] present = bounded.get(name);
        if (!Arrays.equals(present, boundedEntries(schedule, present))) {
            return false;
        }
        Schedule<Limit> old = origin.limits.getOrDefault(name, schedule);
        for (int k = 0; k <= horizon; k++) {
            Limit was = origin.limitAt(old, k);
            Limit now = next.limitAt(schedule, k);
            if (!Objects.equals(was == null ? null : was.penalty, now == null ? null : now.penalty)) {
                return false;
            }
        }
        return true;
    }

    private void addRows(int stage) {
        origin.limits.forEach((name, schedule) -> {
            Limit limit = origin.limitAt(schedule, stage);
            boolean[] entries = bounded.getOrDefault(name, new boolean[0]);
            for (int i = 0; limit != null && i < entries.length; i++) {
                if (entries[i]) {
                    rows.add(new Row(name, i, stage, limit.penalty));
                }
            }
        });
    }

    private void requireMemory() {
        String what = "a horizon of " + horizon + " stages";
        double width = states + modelInputs + Products.WIDTH;
        double entries =
                bounded.values().stream().mapToDouble(limit -> limit.length).sum();
        Memory.requireHeap(what, (4 * width + 2 * entries) * width * horizon * Double.BYTES);
    }

    private static boolean[] boundedEntries(Schedule<Limit> schedule, boolean @Nullable [] already) {
        int size = schedule.at(0).signal.size();
        boolean[] entries = already != null && already.length == size ? already.clone() : new boolean[size];
        for (Limit limit : schedule.values()) {
            for (int i = 0; i < entries.length; i++) {
                entries[i] |= limit.bounds(i);
            }
        }
        return entries;
    }
}
