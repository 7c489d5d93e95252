package dev.squall.engine.cpu;

import static dev.squall.engine.cpu.PanelKernels.HEIGHT;
import static java.util.Objects.requireNonNull;

import dev.squall.engine.Team;
import dev.squall.engine.batch.BatchMachine;
import dev.squall.engine.batch.BatchShape;
import dev.squall.engine.batch.MemberRules;
import dev.squall.engine.batch.OperatorSlots;
import dev.squall.engine.batch.SharedMatrices;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Members that share their matrices. Each thread takes a {@link MemberTile tile} of them through a whole block. */
final class CpuBatchMachine implements BatchMachine {
    private record Job(Cohort cohort, int from, int slot) {}

    /** With fewer iterated rows, rounding a tile takes as long as it saves. */
    private static final int ROWS_WORTH_ROUNDING = 96;

    private final BatchShape shape;
    private final int capacity;
    private final Team team;
    private final MemberStates states;
    private final MemberTile[] tiles;
    private final PanelMatrix[] operators = new PanelMatrix[OperatorSlots.COUNT];
    private final @Nullable RoundedStrips[] rounded = new RoundedStrips[OperatorSlots.COUNT];
    private final OperatorSlots slots = new OperatorSlots(this::store);

    /** P above A, and A' behind n columns of zeros: both multiply a member's vectors as they stand. */
    private final PanelMatrix stacked;

    private final PanelMatrix transposed;

    private @Nullable SharedMatrices matrices;

    CpuBatchMachine(BatchShape shape, int capacity, int threads) {
        this.shape = shape;
        this.capacity = capacity;
        team = new Team(threads);
        states = new MemberStates(shape, capacity);
        stacked = new PanelMatrix(shape.rows(), shape.variables());
        transposed = new PanelMatrix(shape.variables(), shape.rows());
        tiles = new MemberTile[Math.min(team.size(), capacity)];
        Arrays.setAll(tiles, _ -> new MemberTile(shape, states, stacked, transposed));
    }

    @Override
    public int capacity() {
        return capacity;
    }

    @Override
    public int patience() {
        return Math.clamp(6L * shape.variables(), 40 * STEPS, 4000);
    }

    @Override
    public void share(SharedMatrices shared) {
        matrices = shared;
        slots.invalidate();
        states.share(shared);
        int n = shape.variables();
        double[] entries = shared.stacked();
        fill(stacked, entries, n);
        double[] flipped = new double[n * shape.rows()];
        for (int at = n * n; at < entries.length; at++) {
            flipped[at % n * shape.rows() + at / n] = entries[at];
        }
        fill(transposed, flipped, shape.rows());
    }

    @Override
    public void write(int member, int vector, int row, double[] values, int at, int length) {
        System.arraycopy(values, at, states.w, states.at(vector, member) + row, length);
    }

    @Override
    public void receive(boolean warm) {
        // What is written goes straight to its place.
    }

    @Override
    public void start(int members, boolean warm) {
        int[] all = IntStream.range(0, members).toArray();
        share(Math.ceilDiv(members, HEIGHT), (tile, job) -> tile.start(all, job * HEIGHT, warm));
    }

    @Override
    public void run(List<Cohort> cohorts) {
        for (List<Cohort> pass : OperatorSlots.passes(cohorts)) {
            List<Job> jobs = new ArrayList<>();
            for (Cohort cohort : pass) {
                int slot = slots.select(requireNonNull(matrices), cohort.rho());
                for (int from = 0; from < cohort.members().length; from += HEIGHT) {
                    jobs.add(new Job(cohort, from, slot));
                }
            }
            share(jobs.size(), (tile, index) -> {
                Job job = jobs.get(index);
                tile.run(job.cohort.members(), job.from, job.cohort.rho(), operators[job.slot], rounded[job.slot]);
            });
        }
    }

    @Override
    public double figure(int member, int figure) {
        return states.figures[member * MemberRules.FIGURES + figure];
    }

    @Override
    public void send() {
        // The best points are read in their place.
    }

    @Override
    public void read(int member, int vector, int row, double[] values, int at, int length) {
        System.arraycopy(states.w, states.at(vector, member) + row, values, at, length);
    }

    @Override
    public void close() {
        team.close();
    }

    private void share(int jobs, ObjIntConsumer<MemberTile> work) {
        AtomicInteger next = new AtomicInteger();
        team.run(Math.min(jobs, tiles.length), thread -> {
            for (int job = next.getAndIncrement(); job < jobs; job = next.getAndIncrement()) {
                work.accept(tiles[thread], job);
            }
        });
    }

    private void store(double[] operator, int slot) {
        operators[slot] = new PanelMatrix(shape.rows(), shape.rows());
        fill(operators[slot], operator, shape.rows());
        if (shape.rows() - shape.firstRow() >= ROWS_WORTH_ROUNDING) {
            rounded[slot] = new RoundedStrips(operators[slot], shape.firstRow());
        }
    }

    private static void fill(PanelMatrix target, double[] byRows, int length) {
        for (int panel = 0; panel < target.panels(); panel++) {
            int from = panel * HEIGHT * length;
            target.setPanel(panel, Arrays.copyOfRange(byRows, from, from + HEIGHT * length), length);
        }
    }
}
