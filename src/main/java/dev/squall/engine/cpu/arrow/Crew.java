package dev.squall.engine.cpu.arrow;

import dev.squall.engine.Team;
import dev.squall.engine.arrow.ArrowSchedule.Run;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntConsumer;

/**
 * Runs a schedule on a team. Each thread starts on the same share of the bundles every time, which its own cache
 * still holds, and then helps with the other shares.
 */
final class Crew {
    /** The multiplications of a solve below which waking other threads costs more than it saves. */
    private static final double SHARED_WORK = 3e4;

    /** Keeps the shares' counters in separate cache lines. */
    private static final int SPACING = 32;

    private final Team team;
    private final List<List<Run>> phases;
    private final int bundles;
    private final AtomicIntegerArray claimed;
    private final AtomicInteger workers = new AtomicInteger();
    private final ThreadLocal<Integer> home = ThreadLocal.withInitial(workers::incrementAndGet);
    private final IntConsumer drain;
    private final IntConsumer sweepRun = this::sweepRun;

    // The loop in progress. The team publishes these to its workers.
    private Thread caller = Thread.currentThread();
    private int tasks;
    private boolean reversed;
    private IntConsumer task = _ -> {};
    private List<Run> runs = List.of();
    private Sweep sweep = (_, _) -> {};

    /** Work on one run of one bundle. */
    interface Sweep {
        void over(int bundle, Run run);
    }

    Crew(Layout layout, int rightHandSides, Team threads) {
        team = layout.length() * layout.bundles * rightHandSides >= SHARED_WORK ? threads : new Team(1);
        phases = layout.schedule.phases();
        bundles = layout.bundles;
        claimed = new AtomicIntegerArray((team.size() + 1) * SPACING);
        drain = _ -> drain();
    }

    /** Returns where a part starts when items are split evenly. */
    static int boundary(int part, int parts, int items) {
        return (int) ((long) part * items / parts);
    }

    /** Does the tasks from 0 to {@code count - 1}. */
    void share(int count, IntConsumer body) {
        share(count, false, body);
    }

    /** Sweeps every run of every bundle, phase by phase. */
    void forwards(Sweep body) {
        for (int phase = 0; phase < phases.size(); phase++) {
            sweep(phase, false, body);
        }
    }

    /** Sweeps in the opposite order, and so starts with what is freshest in the caches. */
    void backwards(Sweep body) {
        for (int phase = phases.size() - 1; phase >= 0; phase--) {
            sweep(phase, true, body);
        }
    }

    private void sweep(int phase, boolean reverse, Sweep body) {
        runs = phases.get(phase);
        sweep = body;
        share(bundles * runs.size(), reverse, sweepRun);
    }

    private void sweepRun(int index) {
        sweep.over(index / runs.size(), runs.get(index % runs.size()));
    }

    private void share(int count, boolean reverse, IntConsumer body) {
        caller = Thread.currentThread();
        tasks = count;
        reversed = reverse;
        task = body;
        for (int share = 0; share < team.size(); share++) {
            claimed.setPlain((share + 1) * SPACING, 0);
        }
        team.run(Math.min(team.size(), count), drain);
    }

    private void drain() {
        int shares = team.size();
        int first = Thread.currentThread().equals(caller) ? 0 : home.get();
        for (int i = 0; i < shares; i++) {
            int share = (first + i) % shares;
            int start = boundary(share, shares, tasks);
            int length = boundary(share + 1, shares, tasks) - start;
            for (int next = claim(share, length); next < length; next = claim(share, length)) {
                task.accept(start + (reversed ? length - 1 - next : next));
            }
        }
    }

    private int claim(int share, int length) {
        int counter = (share + 1) * SPACING;
        return claimed.get(counter) < length ? claimed.getAndIncrement(counter) : length;
    }
}
