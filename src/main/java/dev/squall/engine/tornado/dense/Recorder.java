package dev.squall.engine.tornado.dense;

import static dev.squall.engine.tornado.Routine.CONTEXT;
import static dev.squall.engine.tornado.machine.SweepKernel.NO_MAIL;

import dev.squall.engine.Op;
import dev.squall.engine.Program;
import dev.squall.engine.tornado.Routine;
import dev.squall.engine.tornado.machine.Inbox;
import dev.squall.engine.tornado.machine.Outbox;
import dev.squall.engine.tornado.machine.SweepKernel;
import dev.squall.engine.tornado.machine.VectorList;
import dev.squall.qp.Execution;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/** Turns programs into launches. A program's first sweep also receives, and its last also sends. */
final class Recorder {
    private static final Op.Sweep NO_RULE = new Op.Sweep(Op.NONE);

    private final Layout layout;
    private final MatrixSteps steps;
    private final Map<List<Integer>, Inbox> inboxes = new HashMap<>();

    // What a sweep takes in place of a box that it does not touch.
    private final DoubleArray noInbox = new DoubleArray(1);
    private final DoubleArray noOutbox = new DoubleArray(1);

    Recorder(Layout layout, MatrixSteps steps) {
        this.layout = layout;
        this.steps = steps;
    }

    /** Returns the inboxes so far. Programs that receive the same vectors share one. */
    Collection<Inbox> inboxes() {
        return inboxes.values();
    }

    Recording record(Program program, Execution execution) {
        List<Op> ops = new ArrayList<>(program.steps());
        List<Integer> received = List.of();
        List<Integer> sent = List.of();
        if (ops.getLast() instanceof Op.Send send) {
            sent = send.vectors();
            ops.removeLast();
        }
        if (!ops.isEmpty() && ops.getFirst() instanceof Op.Receive receive) {
            received = receive.vectors();
            ops.removeFirst();
        }
        if (ops.isEmpty() || !(ops.getFirst() instanceof Op.Sweep)) {
            ops.addFirst(NO_RULE);
        }
        if (!(ops.getLast() instanceof Op.Sweep)) {
            ops.addLast(NO_RULE);
        }
        return record(ops, received, sent, execution);
    }

    private Recording record(List<Op> ops, List<Integer> received, List<Integer> sent, Execution execution) {
        List<Op.Sweep> sweeps = ops.stream()
                .filter(Op.Sweep.class::isInstance)
                .map(Op.Sweep.class::cast)
                .toList();
        Inbox inbox = inboxes.computeIfAbsent(received, vectors -> new Inbox(vectors, layout.rows()));
        Outbox outbox = new Outbox(sent, sweeps, layout.rows());
        Routine routine = new Routine().upload(inbox.array).downloadCounted(outbox.array);
        Recording recording = new Recording(routine, inbox, outbox);
        int swept = 0;
        for (int k = 0; k < ops.size(); k++) {
            boolean inverts = k + 1 < ops.size() && ops.get(k + 1) instanceof Op.Invert;
            boolean factored = k > 0 && ops.get(k - 1) instanceof Op.Factor;
            switch (ops.get(k)) {
                case Op.Sweep sweep ->
                    sweep(recording, sweep, swept++, k == 0 ? received : null, k == ops.size() - 1 ? sent : null);
                case Op.Multiply multiply -> steps.multiply(routine, multiply);
                case Op.Factor factor when inverts -> steps.factorAndInvert(routine, factor);
                case Op.Factor factor -> steps.factor(routine, factor);
                case Op.Invert _ when factored -> {}
                case Op.Solve solve -> steps.solve(routine, solve);
                case Op.Iterate _ -> steps.iterations.iterate(routine, execution);
                case Op.Receive _, Op.Send _, Op.Invert _ ->
                    throw new IllegalArgumentException("a program must receive first, send last, and invert"
                            + " right after it factors, but has the steps " + ops);
            }
        }
        return recording;
    }

    private void sweep(
            Recording recording,
            Op.Sweep sweep,
            int index,
            @Nullable List<Integer> received,
            @Nullable List<Integer> sent) {
        int tallies = Outbox.tallies(sweep);
        DoubleArray in = received == null ? noInbox : recording.inbox().array;
        DoubleArray out = sent == null && tallies == 0 ? noOutbox : recording.outbox().array;
        int talliesAt = tallies == 0 ? 0 : recording.outbox().talliesAt(index);
        recording
                .routine()
                .launch(
                        layout.rows() / SweepKernel.GROUP,
                        SweepKernel.GROUP,
                        id -> new TaskPackage(
                                id,
                                SweepKernel::sweep,
                                CONTEXT,
                                steps.w,
                                in,
                                out,
                                layout.rows(),
                                layout.stride(),
                                pack(received),
                                count(received),
                                sweep.rule(),
                                sweep.maxima(),
                                tallies,
                                talliesAt,
                                pack(sent),
                                count(sent)));
    }

    private static int count(@Nullable List<Integer> vectors) {
        return vectors == null ? NO_MAIL : vectors.size();
    }

    private static long pack(@Nullable List<Integer> vectors) {
        return vectors == null ? 0 : VectorList.pack(vectors);
    }
}
