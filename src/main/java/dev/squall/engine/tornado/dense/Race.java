package dev.squall.engine.tornado.dense;

import static java.util.Comparator.comparingDouble;

import dev.squall.engine.Calibration;
import dev.squall.engine.DenseShape;
import dev.squall.engine.DenseTrials.Timed;
import dev.squall.engine.Device;
import dev.squall.engine.Reg;
import dev.squall.engine.Rounds;
import dev.squall.engine.Stopwatch;
import dev.squall.engine.tornado.Plan;
import dev.squall.engine.tornado.Routine;
import dev.squall.engine.tornado.machine.Sizes;
import dev.squall.qp.Execution;
import dev.squall.qp.Mode;
import dev.squall.qp.Precision;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** Times a shape's iterations in each promising execution, on zeros. The rest of a block is alike in all, and predicted. */
final class Race {
    private static final Duration LENGTH = Duration.ofMillis(20);

    /** An execution that is predicted to be this much slower than another is not compiled. */
    private static final double HOPELESS = 1.5;

    /** Single precision takes more memory, so it is tried only if predicted to take at most this share of the time. */
    private static final double WORTH_ROUNDING = 0.9;

    /** The tests are three kernels, each of which waits for its loads about as long as for its launch. */
    private static final int LAUNCHES_OF_TESTS = 6;

    private final DenseShape shape;
    private final Calibration calibration;

    Race(DenseShape shape, Calibration calibration) {
        this.shape = shape;
        this.calibration = calibration;
    }

    Timed run(Device device) {
        List<Execution> entrants = entrants();
        Layout layout = Layout.of(shape, roomiest(entrants));
        TornadoDenseEngine.requireRoom(device, shape, layout);
        MatrixSteps steps = new MatrixSteps(layout);
        steps.w[Sizes.VARIABLES] = shape.variables();
        steps.w[Sizes.ROWS] = shape.rows();
        steps.w[Reg.STEPS] = layout.execution().blockLength();
        List<Routine> routines = entrants.stream().map(_ -> new Routine()).toList();
        for (int k = 0; k < entrants.size(); k++) {
            steps.iterations.iterate(routines.get(k), entrants.get(k));
        }
        double expected = entrants.stream()
                .mapToDouble(entrant -> opening(entrant) + entrant.blockLength() * predicted(entrant))
                .min()
                .orElseThrow();
        try (Plan plan = new Plan(device, routines)) {
            double[] nanos = Rounds.leastTimes(
                    routines.size(), k -> Stopwatch.leastNanos(() -> plan.run(routines.get(k)), LENGTH), expected);
            return IntStream.range(0, nanos.length)
                    .mapToObj(k -> new Timed(entrants.get(k), nanos[k]))
                    .min(comparingDouble(Timed::blockNanos))
                    .map(this::withTheRestOfItsBlock)
                    .orElseThrow();
        }
    }

    List<Execution> entrants() {
        List<Execution> all = Executions.all(shape);
        double best = all.stream().mapToDouble(this::predicted).min().orElseThrow();
        return all.stream()
                .filter(execution -> predicted(execution) <= HOPELESS * best)
                .filter(execution -> execution.precision() == Precision.DOUBLE
                        || shape.asked().precision() == Precision.SINGLE
                        || predicted(execution)
                                <= WORTH_ROUNDING * predicted(execution.withPrecision(Precision.DOUBLE)))
                .toList();
    }

    /** Returns an execution whose arrays serve them all. */
    private static Execution roomiest(List<Execution> entrants) {
        return entrants.stream()
                .max(comparingDouble(e -> e.precision() == Precision.SINGLE ? 2 : e.mode() == Mode.TWO_KERNELS ? 0 : 1))
                .orElseThrow();
    }

    /** Predicts an iteration. One work-group has a small share of the bandwidth, which its launch stands in for. */
    private double predicted(Execution execution) {
        int bytes = execution.precision() == Precision.SINGLE ? Float.BYTES : Double.BYTES;
        return calibration.nanos(execution.mode() == Mode.TWO_KERNELS ? 2 : 1, bytes * shape.entries(execution.mode()));
    }

    /** Predicts what a timed block costs beside its iterations: the visit, and the kernels that anchor the variables. */
    private double opening(Execution execution) {
        double anchoring = calibration.nanos(2, Double.BYTES * (double) shape.variables() * shape.rows());
        return calibration.visitNanos() + (shape.firstRow(execution.mode()) > 0 ? anchoring : 0);
    }

    /** Adds the two sweeps and the products of the tests. A prepared solver shortens its blocks, so they may be long. */
    private Timed withTheRestOfItsBlock(Timed iterations) {
        int asked = shape.asked().blockLength();
        return new Timed(
                iterations.execution().withBlockLength(asked > 0 ? asked : Execution.LONGEST_BLOCK),
                iterations.blockNanos() + calibration.nanos(LAUNCHES_OF_TESTS, Double.BYTES * shape.productEntries()));
    }
}
