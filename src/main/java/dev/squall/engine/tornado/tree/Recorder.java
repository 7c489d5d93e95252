package dev.squall.engine.tornado.tree;

import static dev.squall.engine.tornado.Routine.CONTEXT;
import static dev.squall.engine.tornado.machine.SweepKernel.NO_MAIL;

import dev.squall.engine.Op;
import dev.squall.engine.Reg;
import dev.squall.engine.Vec;
import dev.squall.engine.tornado.Routine;
import dev.squall.engine.tornado.machine.Inbox;
import dev.squall.engine.tornado.machine.Outbox;
import dev.squall.engine.tornado.machine.SweepKernel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/** Turns steps into routines that take the input registers first and report the output registers last. */
final class Recorder {
    /** A routine and its download. */
    record Recording(Routine routine, Outbox outbox) {
        void readRegisters(double[] registers) {
            outbox.readRegisters(registers);
            registers[Reg.FAILED] = Double.isNaN(registers[Reg.FAILED]) ? 1 : 0;
        }
    }

    /** Reduces what the last iteration tallied: the register is positive while any row moves. */
    static final Op.Sweep MOVEMENT = new Op.Sweep(Op.NONE, Reg.STEPS_DONE, 1, 0);

    private static final Op.Sweep NO_RULE = new Op.Sweep(Op.NONE);

    /** The registers of every routine. */
    final Inbox inbox = new Inbox(List.of(), 0);

    private final MatrixSteps steps;
    private final int s;
    private final int groups;
    private final int paddedGroups;
    private final List<Routine> routines = new ArrayList<>();
    private final DoubleArray noInbox = new DoubleArray(1);

    /** Each group's tallies, by how many they are, so that the padding stays zero. */
    private final Map<Integer, DoubleArray> partials = new HashMap<>();

    Recorder(Layout layout, MatrixSteps steps) {
        this.steps = steps;
        s = layout.stride();
        groups = layout.capacity() / SweepKernel.GROUP;
        paddedGroups = Math.ceilDiv(groups, ReportKernel.GROUP) * ReportKernel.GROUP;
    }

    /** Returns the routines so far. */
    List<Routine> routines() {
        return routines;
    }

    /** Records steps that include no {@link Op.Iterate}, and at most one sweep that reduces. */
    Recording record(List<Op> ops) {
        return record(_ -> {}, ops);
    }

    /** Records some launches, and then steps. */
    Recording record(Consumer<Routine> first, List<Op> ops) {
        Routine routine = new Routine().upload(inbox.array);
        // One group takes the registers, because thousands would queue for their cache line.
        sweep(routine, NO_RULE, 1, inbox.array, 0);
        first.accept(routine);
        List<Op.Sweep> reductions = new ArrayList<>();
        for (int k = 0; k < ops.size(); k++) {
            Op next = k + 1 < ops.size() ? ops.get(k + 1) : NO_RULE;
            switch (ops.get(k)) {
                case Op.Receive _, Op.Send _ -> {}
                case Op.Sweep sweep -> {
                    sweep(routine, sweep, groups, noInbox, NO_MAIL);
                    if (Outbox.tallies(sweep) > 0) {
                        reductions.add(sweep);
                    }
                }
                case Op.Multiply sum
                when next instanceof Op.Multiply terms && MatrixSteps.measures(sum, terms) -> {
                    steps.multiplyAndMeasure(routine, sum, terms);
                    k++;
                }
                case Op.Multiply multiply -> steps.multiply(routine, multiply);
                case Op.Factor factor -> steps.factor(routine, factor, Vec.PENALTY);
                case Op.Solve solve -> steps.solve(routine, solve);
                case Op.Invert _ -> steps.keepPenalties(routine);
                case Op.Iterate _ -> throw new IllegalArgumentException("the host counts iterations: " + ops);
            }
        }
        if (reductions.size() > 1) {
            throw new IllegalArgumentException("a program may reduce only once, but has the steps " + ops);
        }
        return report(routine, reductions.isEmpty() ? NO_RULE : reductions.getFirst());
    }

    private Recording report(Routine routine, Op.Sweep sweep) {
        int tallies = Outbox.tallies(sweep);
        Outbox outbox = new Outbox(List.of(), List.of(sweep), SweepKernel.GROUP);
        DoubleArray shares = partials(tallies);
        routine.launch(
                        Math.max(tallies, 1),
                        tallies == 0 ? 1 : ReportKernel.GROUP,
                        id -> new TaskPackage(
                                id,
                                ReportKernel::report,
                                CONTEXT,
                                shares,
                                steps.verdict,
                                outbox.array,
                                paddedGroups,
                                sweep.maxima(),
                                tallies))
                .downloadCounted(outbox.array);
        routines.add(routine);
        return new Recording(routine, outbox);
    }

    private void sweep(Routine routine, Op.Sweep sweep, int launched, DoubleArray in, int received) {
        int tallies = Outbox.tallies(sweep);
        DoubleArray shares = partials(tallies);
        routine.launch(
                launched,
                SweepKernel.GROUP,
                id -> new TaskPackage(
                        id,
                        SweepKernel::sweep,
                        CONTEXT,
                        steps.w,
                        in,
                        shares,
                        0,
                        s,
                        0L,
                        received,
                        sweep.rule(),
                        sweep.maxima(),
                        tallies,
                        0,
                        0L,
                        NO_MAIL));
    }

    private DoubleArray partials(int tallies) {
        return partials.computeIfAbsent(tallies, _ -> new DoubleArray(Math.max(1, tallies * paddedGroups)));
    }
}
