package dev.squall.engine.tornado.batch;

import static dev.squall.engine.batch.MemberRules.BEST_X;
import static dev.squall.engine.batch.MemberRules.FIGURES;
import static dev.squall.engine.batch.MemberRules.Q;
import static dev.squall.engine.tornado.Routine.CONTEXT;
import static dev.squall.engine.tornado.batch.MemberKernels.GROUP;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.squall.engine.Device;
import dev.squall.engine.batch.BatchMachine;
import dev.squall.engine.batch.RowTable;
import dev.squall.engine.batch.SharedMatrices;
import dev.squall.engine.tornado.Plan;
import dev.squall.engine.tornado.Routine;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/**
 * A batch machine on a TornadoVM device, apart from what touches the matrices. Other kernels may {@link #attach} themselves
 * and work on its state, so that a member's data need never visit the host.
 */
public abstract sealed class DeviceBatch implements BatchMachine permits SharedBatch, OwnBatch {
    /** A routine that works on a list of members and ends in their figures. */
    record Round(Routine routine, Orders orders, DoubleArray figures) {}

    final BatchLayout layout;
    final double[] w;
    final double[] table;
    final double[] matrices;
    final Round starting;
    final Round iterating;

    // Sizes, by the names that kernels know them by.
    final int s;
    final int n;
    final int rows;
    final int first;

    private final Device device;
    private final DoubleArray shared;
    private final Routine sharing;
    private final Parcel data;
    private final Parcel starts;
    private final Parcel answers;
    private final List<Routine> routines = new ArrayList<>();

    private @Nullable Plan plan;
    private Round last;

    /** Records what begins each round. The subclass adds its products, and then calls {@link #appendJudge}. */
    DeviceBatch(Device device, BatchLayout layout) {
        this.device = device;
        this.layout = layout;
        s = layout.stride();
        n = layout.shape().variables();
        rows = layout.shape().rows();
        first = layout.shape().firstRow();
        int ts = layout.tableStride();
        int tp = layout.tablePitch();
        w = new double[BatchLayout.VECTORS * s];
        table = new double[RowTable.COUNT * ts];
        matrices = new double[(int) layout.matricesLength()];
        shared = new DoubleArray(RowTable.COUNT * rows + 2);
        sharing = new Routine()
                .upload(shared)
                .launch(
                        layout.capacity(),
                        GROUP,
                        id -> new TaskPackage(id, MemberKernels::share, CONTEXT, w, table, shared, rows, ts, tp));
        data = new Parcel(layout, w, Q, 3, true);
        starts = new Parcel(layout, w, BEST_X, 2, true);
        answers = new Parcel(layout, w, BEST_X, 2, false);
        starting = newRound();
        iterating = newRound();
        last = starting;
        starting.routine.launch(
                layout.positions(),
                GROUP,
                id -> new TaskPackage(
                        id, MemberKernels::load, CONTEXT, w, table, starting.orders.array, s, n, rows, first, tp));
        iterating.routine.launch(
                layout.positions(),
                GROUP,
                id -> new TaskPackage(
                        id,
                        MemberKernels::begin,
                        CONTEXT,
                        w,
                        table,
                        iterating.orders.array,
                        s,
                        n,
                        rows,
                        first,
                        ts,
                        tp));
        routines.addAll(List.of(sharing, data.routine, starts.routine, answers.routine));
        routines.addAll(List.of(starting.routine, iterating.routine));
    }

    /** Lets routines share this machine's arrays and each other's. It must come before anything has run. */
    public final void attach(Collection<Routine> others) {
        if (plan != null) {
            throw new IllegalStateException("routines must be attached before the machine first runs");
        }
        routines.addAll(others);
    }

    /** Runs an attached routine. */
    public final void execute(Routine routine) {
        if (plan == null) {
            plan = new Plan(device, routines);
        }
        plan.run(routine);
    }

    @Override
    public final int capacity() {
        return layout.capacity();
    }

    @Override
    public void share(SharedMatrices given) {
        double[] entries = given.table();
        MemorySegment.copy(entries, 0, shared.getSegment(), JAVA_DOUBLE, 0, entries.length);
        shared.set(entries.length, given.largest());
        shared.set(entries.length + 1, given.constant());
        execute(sharing);
    }

    @Override
    public final void write(int member, int vector, int row, double[] values, int at, int length) {
        (vector < BEST_X ? data : starts).write(member, vector, row, values, at, length);
    }

    @Override
    public final void receive(boolean warm) {
        execute(data.routine);
        if (warm) {
            execute(starts.routine);
        }
    }

    @Override
    public final void start(int members, boolean warm) {
        starting.orders.add(IntStream.range(0, members).toArray(), warm ? 1 : 0, 0, layout.width());
        run(starting);
    }

    @Override
    public final double figure(int member, int figure) {
        return last.figures.get(member * FIGURES + figure);
    }

    @Override
    public final void send() {
        execute(answers.routine);
    }

    @Override
    public final void read(int member, int vector, int row, double[] values, int at, int length) {
        answers.read(member, vector, row, values, at, length);
    }

    @Override
    public final void close() {
        if (plan != null) {
            plan.close();
        }
    }

    /** Runs a round on the members that have been added to its orders. */
    final void run(Round round) {
        round.orders.end();
        last = round;
        execute(round.routine);
    }

    final void appendJudge(Round round) {
        int ts = layout.tableStride();
        int tp = layout.tablePitch();
        round.routine.launch(
                layout.positions(),
                GROUP,
                id -> new TaskPackage(
                        id,
                        MemberKernels::judge,
                        CONTEXT,
                        w,
                        table,
                        round.orders.array,
                        round.figures,
                        s,
                        n,
                        rows,
                        ts,
                        tp));
    }

    private Round newRound() {
        Orders orders = new Orders(layout.positions());
        DoubleArray figures = new DoubleArray(layout.capacity() * FIGURES);
        return new Round(new Routine().upload(orders.array).download(figures), orders, figures);
    }
}
