package dev.squall.engine.tornado.arrow;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/**
 * What the work-groups of one launch do. A work-group runs one {@link Job} for one {@link Target}. The table has a record
 * for each work-group, and then the jobs.
 *
 * @param busy how many slots of all work-groups have work, on average
 */
record Script(IntArray table, int groups, int slots, double busy) {
    /** A slot has this many threads for each row of a tile. */
    static final int LANES = 4;

    /** A work-group's record starts with the addresses of its job's first round and of the idle one after its last. */
    static final int START = 0;

    static final int END = 1;
    static final int SCENARIO = 2;
    static final int FACTOR_BASE = 3;
    static final int VECTOR_BASE = 4;
    static final int VECTOR_STRIDE = 5;

    /** 1 for the work-group that fills in the receipt. */
    static final int REPORTS = 6;

    static final int GROUP_LENGTH = 7;

    /** A launch takes about as long as this many tasks, so a longer job must not wait for a slot in order to save one. */
    private static final int TASKS_PER_LAUNCH = 3;

    /** The data that a job is run on. */
    record Target(int scenario, int factorBase, int vectorBase, int vectorStride) {}

    /**
     * How work is shared among launches and work-groups.
     *
     * @param slots the most steps that a work-group takes at once
     * @param jobs consecutive phases with at most this many jobs run as one job, which saves their launches
     * @param full this many slots fill the device, so more would only wait for each other
     */
    record Limits(int slots, int jobs, int full) {}

    /** Returns the launches that carry out these tasks, in order, for every target. */
    static List<Script> write(List<Task> tasks, List<Target> targets, Limits limits) {
        Map<Integer, Map<Integer, List<Task>>> phases = new TreeMap<>();
        for (Task task : tasks) {
            phases.computeIfAbsent(task.visit().phase(), _ -> new TreeMap<>())
                    .computeIfAbsent(task.visit().job(), _ -> new ArrayList<>())
                    .add(task);
        }
        List<Collection<List<Task>>> launches = new ArrayList<>();
        List<Task> joined = new ArrayList<>();
        for (Map<Integer, List<Task>> jobs : phases.values()) {
            boolean queues = jobs.size() > limits.slots()
                    && jobs.values().stream().anyMatch(job -> job.size() > TASKS_PER_LAUNCH);
            if (jobs.size() > limits.jobs() || queues) {
                launches.add(jobs.values());
                joined = new ArrayList<>();
            } else {
                if (joined.isEmpty()) {
                    launches.add(List.of(joined));
                }
                jobs.values().forEach(joined::addAll);
            }
        }
        return launches.stream().map(jobs -> launch(jobs, targets, limits)).toList();
    }

    /** Copies an order into private memory, in a kernel. */
    static void read(IntArray table, int at, int[] order, int length) {
        for (int field = 0; field < length; field++) {
            order[field] = table.get(at + field);
        }
    }

    /** Makes this launch the one that fills in the receipt. */
    void report() {
        table.set(REPORTS, 1);
    }

    private static Script launch(Collection<List<Task>> tasks, List<Target> targets, Limits limits) {
        int groups = Math.multiplyExact(tasks.size(), targets.size());
        int most = Integer.highestOneBit(Math.clamp(limits.full() / groups, 1, limits.slots()));
        List<Job> jobs = tasks.stream().map(job -> new Job(job, most)).toList();
        // Kernels are compiled for their number of slots, so few numbers are used.
        int slots = Integer.highestOneBit(
                2 * jobs.stream().mapToInt(Job::width).max().orElseThrow() - 1);
        IntStream.Builder records = IntStream.builder();
        IntStream.Builder rounds = IntStream.builder();
        int start = Math.multiplyExact(groups, GROUP_LENGTH);
        for (Job job : jobs) {
            int[] code = job.encode(slots);
            int next = Math.addExact(start, code.length);
            for (Target target : targets) {
                records.add(start).add(next - job.roundLength(slots)).add(target.scenario());
                records.add(target.factorBase())
                        .add(target.vectorBase())
                        .add(target.vectorStride())
                        .add(0);
            }
            IntStream.of(code).forEach(rounds);
            start = next;
        }
        int[] table = IntStream.concat(records.build(), rounds.build()).toArray();
        double busy = targets.size() * jobs.stream().mapToDouble(Job::meanWidth).sum();
        return new Script(IntArray.fromArray(table), groups, slots, busy);
    }
}
