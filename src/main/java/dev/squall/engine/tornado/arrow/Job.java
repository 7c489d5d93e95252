package dev.squall.engine.tornado.arrow;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tasks for one work-group, as a sequence of rounds with a barrier after each. A round has an order for each slot of the
 * work-group. An order of zeros does nothing.
 */
final class Job {
    /** A round starts with 1 if any of its orders closes a column. */
    static final int CLOSES = 0;

    static final int FIRST_ORDER = 1;

    private final List<Wave> waves = new ArrayList<>();
    private final int orderLength;

    /** Steps that go at once, and end in the same round. */
    private static final class Wave {
        final List<List<int[]>> steps = new ArrayList<>();
        int rounds;
        boolean closes;
    }

    /** Puts each step in the first wave that has a free slot and follows all that the step needs. */
    Job(List<Task> tasks, int slots) {
        orderLength = tasks.getFirst().steps().getFirst().getFirst().length;
        Map<Integer, Integer> ready = new HashMap<>();
        for (Task task : tasks) {
            Visit visit = task.visit();
            int index = ready.getOrDefault(visit.column(), 0);
            for (int source : visit.sources()) {
                index = Math.max(index, ready.getOrDefault(source, 0));
            }
            for (List<int[]> step : task.steps()) {
                index = withRoom(index, slots);
                Wave wave = waves.get(index);
                wave.steps.add(step);
                wave.rounds = Math.max(wave.rounds, step.size());
                wave.closes |= visit.closes();
            }
            ready.put(visit.column(), index + 1);
        }
    }

    /** Returns how many slots the job can use. */
    int width() {
        return waves.stream().mapToInt(wave -> wave.steps.size()).max().orElseThrow();
    }

    /** Returns how many it uses on average. */
    double meanWidth() {
        return waves.stream().mapToInt(wave -> wave.steps.size()).average().orElseThrow();
    }

    int roundLength(int slots) {
        return FIRST_ORDER + slots * orderLength;
    }

    /** Returns the rounds, and an idle one after them, because kernels read a round ahead. */
    int[] encode(int slots) {
        int length = roundLength(slots);
        int[] code = new int
                [Math.multiplyExact(waves.stream().mapToInt(wave -> wave.rounds).sum() + 1, length)];
        int end = 0;
        for (Wave wave : waves) {
            end += wave.rounds * length;
            code[end - length + CLOSES] = wave.closes ? 1 : 0;
            for (int slot = 0; slot < wave.steps.size(); slot++) {
                int at = end + FIRST_ORDER + slot * orderLength;
                for (int[] order : wave.steps.get(slot).reversed()) {
                    at -= length;
                    System.arraycopy(order, 0, code, at, orderLength);
                }
            }
        }
        return code;
    }

    private int withRoom(int first, int slots) {
        int index = first;
        while (index < waves.size() && waves.get(index).steps.size() == slots) {
            index++;
        }
        if (index == waves.size()) {
            waves.add(new Wave());
        }
        return index;
    }
}
