package dev.squall.engine.tornado.step;

import static dev.squall.engine.tornado.Routine.CONTEXT;

import dev.squall.engine.Device;
import dev.squall.engine.tornado.Plan;
import dev.squall.engine.tornado.Routine;
import dev.squall.engine.tornado.dense.TileProduct;
import dev.squall.engine.tornado.machine.WorkspacePool;
import java.util.ArrayList;
import java.util.List;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/** The device memory and compiled code of one layout. It outlives the machines that borrow it. */
final class StepWorkspace implements WorkspacePool.Item {
    /** The iterations of one execution that is not brief. Each that is not needed still costs two launches. */
    private static final int BLOCK = 16;

    /** A routine, and where it leaves its results. */
    private record Visit(Routine routine, DoubleArray outbox) {}

    final DoubleArray stages;
    final DoubleArray vectors;
    final DoubleArray inbox;

    private final StepLayout layout;
    private final int states;
    private final int depth;
    private final int s;
    private final double[] w;
    private final double[] columns;
    private final int[] list;
    private final Routine condensing;
    private final List<Visit> openings;
    private final Visit sequel;
    private final Plan plan;

    StepWorkspace(Device device, StepLayout layout) {
        this.layout = layout;
        states = layout.states();
        depth = layout.depth();
        s = layout.stride();
        stages = new DoubleArray((int) layout.stagesLength());
        vectors = new DoubleArray(State.RECEIVED * s);
        inbox = new DoubleArray(State.SETTINGS + states);
        w = new double[State.START * s + states];
        columns = new double[(int) layout.columnsLength()];
        list = new int[s + SearchKernels.GROUP];
        condensing = condensing();
        openings = List.of(opening(false, BLOCK), opening(false, 1), opening(true, BLOCK), opening(true, 1));
        sequel = iterate(new Routine(), BLOCK, 0);
        List<Routine> routines = new ArrayList<>(List.of(condensing, sequel.routine));
        openings.forEach(visit -> routines.add(visit.routine));
        plan = new Plan(device, routines);
        try {
            condense();
            openings.forEach(this::run);
            resume();
        } catch (RuntimeException e) {
            plan.close();
            throw e;
        }
    }

    void condense() {
        plan.run(condensing);
    }

    /** Begins a step, and returns its outbox. */
    DoubleArray begin(boolean withVectors, boolean brief) {
        return run(openings.get((withVectors ? 2 : 0) + (brief ? 1 : 0)));
    }

    DoubleArray resume() {
        return run(sequel);
    }

    @Override
    public Plan plan() {
        return plan;
    }

    @Override
    public StepLayout layout() {
        return layout;
    }

    private DoubleArray run(Visit visit) {
        plan.run(visit.routine);
        return visit.outbox;
    }

    private Routine condensing() {
        double[] carried = new double[2 * states * layout.causes()];
        double[] maps = new double[layout.stages() * layout.width() * layout.height()];
        int tiles = s / TileProduct.TILE;
        return new Routine()
                .upload(stages)
                .launch(
                        layout.stages() * layout.width(),
                        CondenseKernels.GROUP,
                        id -> new TaskPackage(
                                id,
                                CondenseKernels::close,
                                CONTEXT,
                                stages,
                                maps,
                                states,
                                layout.inputs(),
                                layout.stages(),
                                layout.height()))
                .launch(
                        layout.causes(),
                        CondenseKernels.GROUP,
                        id -> new TaskPackage(
                                id,
                                CondenseKernels::respond,
                                CONTEXT,
                                stages,
                                maps,
                                columns,
                                carried,
                                states,
                                layout.stages(),
                                layout.height(),
                                layout.width(),
                                s))
                .launch(
                        tiles * tiles,
                        TileProduct.GROUP,
                        id -> new TaskPackage(
                                id, CondenseKernels::correlate, CONTEXT, stages, columns, w, states, depth, s))
                .launch(
                        s / CondenseKernels.GROUP,
                        CondenseKernels.GROUP,
                        id -> new TaskPackage(
                                id, CondenseKernels::measure, CONTEXT, stages, columns, w, states, depth, s));
    }

    private Visit opening(boolean withVectors, int iterations) {
        Routine routine = new Routine().upload(inbox);
        if (withVectors) {
            routine.upload(vectors)
                    .launch(
                            s / MailKernels.GROUP,
                            MailKernels.GROUP,
                            id -> new TaskPackage(id, MailKernels::receive, CONTEXT, w, vectors, s));
        }
        routine.launch(
                1,
                SearchKernels.GROUP,
                id -> new TaskPackage(id, SearchKernels::begin, CONTEXT, w, list, inbox, states, s));
        return iterate(routine, iterations, 1);
    }

    private Visit iterate(Routine routine, int iterations, int opens) {
        for (int k = 0; k < iterations; k++) {
            int opening = k == 0 ? opens : 0;
            routine.launch(
                    s / ProductKernel.ROWS,
                    ProductKernel.GROUP,
                    id -> new TaskPackage(
                            id, ProductKernel::multiply, CONTEXT, w, columns, list, states, depth, s, opening));
            routine.launch(
                    1, SearchKernels.GROUP, id -> new TaskPackage(id, SearchKernels::advance, CONTEXT, w, list, s));
        }
        DoubleArray outbox = new DoubleArray(State.REPORTED + s);
        routine.launch(
                s / MailKernels.GROUP,
                MailKernels.GROUP,
                id -> new TaskPackage(id, MailKernels::send, CONTEXT, w, outbox, layout.inputs(), s));
        return new Visit(routine.downloadCounted(outbox), outbox);
    }
}
