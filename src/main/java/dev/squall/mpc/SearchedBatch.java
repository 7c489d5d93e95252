package dev.squall.mpc;

import dev.squall.engine.Deadline;
import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import dev.squall.qp.Status;
import dev.squall.solver.Gradient;
import dev.squall.solver.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Plans for each member as a single controller does, on the CPU. Each thread has a {@link Planner}, and a member always goes
 * to the same one, so that results repeat bit for bit.
 */
final class SearchedBatch extends BatchPlanner {
    /** A planner takes about this many numbers for each pair of its rows and variables. */
    private static final int NUMBERS_PER_PAIR = 3;

    /** The share of the heap that the planners may take. */
    private static final double HEAP_SHARE = 0.25;

    /** From this many members for each planner on, GG' repays finding it again for new matrices. */
    private static final int MEMBERS_WORTH_A_GRAM = 8;

    private final Workers workers;
    private final Planner[] planners;
    private final double[][] starts;
    private final double[][] disturbances;
    private final boolean[] posed;
    private final Status[] statuses;
    private final int[] iterations;

    private Description description;

    SearchedBatch(Description description, Family family, int size) {
        super(family, size);
        this.description = description;
        starts = new double[size][description.states + description.inputs];
        disturbances = new double[size][description.states];
        posed = new boolean[size];
        statuses = new Status[size];
        iterations = new int[size];
        Description alone = new Description(description);
        alone.settings = description.settings.withDevice(Devices.CPU.id()).withThreads(1);
        planners = new Planner[threads()];
        planners[0] = Planner.prepared(alone, family.layout, null);
        workers = new Workers(planners.length);
        workers.forEach(
                planners.length - 1, work(), k -> planners[k + 1] = Planner.prepared(alone, family.layout, null));
    }

    @Override
    Device device() {
        return Devices.CPU;
    }

    @Override
    void load(Description next) {
        description = next;
        double[] none = new double[next.states];
        boolean newMatrices = family.load(next, none) != Lowering.Extent.VECTORS;
        workers.forEach(planners.length, work(), k -> {
            planners[k].load(next, none);
            if (newMatrices && size >= MEMBERS_WORTH_A_GRAM * planners.length) {
                planners[k].expectManySteps();
            }
        });
    }

    @Override
    void pose(int member, double @Nullable [] start, double[] disturbance) {
        posed[member] = start != null;
        if (start != null) {
            System.arraycopy(start, 0, starts[member], 0, start.length);
            System.arraycopy(disturbance, 0, disturbances[member], 0, disturbance.length);
        }
    }

    /** A search has nothing to tune, and the planners have rehearsed. */
    @Override
    void prepare() {}

    @Override
    void solve() {
        Deadline all = new Deadline();
        all.start(description.stepNanos());
        forEachMember((planner, member) -> {
            if (posed[member]) {
                // A hard member leaves half of the time to those after it.
                solve(planner, member, all.nanosLeft() / (member + planners.length < size ? 2 : 1));
            } else {
                statuses[member] = Status.NUMERICAL_FAILURE;
                iterations[member] = 0;
                reset(member);
            }
        });
    }

    @Override
    Status status(int member) {
        return statuses[member];
    }

    @Override
    int iterations(int member) {
        return iterations[member];
    }

    @Override
    List<Optional<Gradient>> gradients(double[] ofDepartures) {
        List<Optional<Gradient>> gradients = new ArrayList<>(Collections.nCopies(size, Optional.empty()));
        forEachMember((planner, member) -> {
            if (posed[member] && Planner.succeeded(statuses[member])) {
                resume(planner, member);
                double[] ofOwn = Arrays.copyOfRange(ofDepartures, member * n, (member + 1) * n);
                gradients.set(
                        member, Optional.of(planner.derivative(starts[member]).gradient(ofOwn)));
            }
        });
        return gradients;
    }

    @Override
    void reset(int member) {
        super.reset(member);
        posed[member] = false;
    }

    @Override
    public void close() {
        workers.close();
        Arrays.stream(planners).forEach(Planner::close);
    }

    private void solve(Planner planner, int member, long nanos) {
        Deadline deadline = new Deadline();
        deadline.start(nanos);
        resume(planner, member);
        statuses[member] = planner.solve(starts[member], deadline, new double[description.inputs]);
        iterations[member] = planner.iterations();
        planner.saveIterate(departures, multipliers, member);
    }

    private void resume(Planner planner, int member) {
        if (description.offsetFree != null) {
            planner.retarget(description, disturbances[member]);
        }
        planner.restoreIterate(departures, multipliers, member);
    }

    private void forEachMember(ObjIntConsumer<Planner> body) {
        workers.forEach(planners.length, work() * size / planners.length, k -> {
            for (int member = k; member < size; member += planners.length) {
                body.accept(planners[k], member);
            }
        });
    }

    private double work() {
        return (double) (n + m) * (n + m);
    }

    private int threads() {
        Runtime runtime = Runtime.getRuntime();
        double fitting = HEAP_SHARE * (double) runtime.maxMemory() / (NUMBERS_PER_PAIR * work() * Double.BYTES);
        int wanted = Math.min(description.settings.threads(), runtime.availableProcessors());
        return Math.clamp((long) fitting, 1, Math.min(wanted, size));
    }
}
