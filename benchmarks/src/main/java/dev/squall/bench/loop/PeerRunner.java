package dev.squall.bench.loop;

import dev.squall.bench.harness.Contender;
import dev.squall.bench.harness.Judge;
import dev.squall.bench.harness.Session;
import dev.squall.bench.harness.Step;
import dev.squall.bench.qp.QpTask;
import dev.squall.mpc.Condensed;
import dev.squall.qp.Matrix;
import dev.squall.qp.Qp;
import java.time.Duration;
import java.util.Arrays;

/**
 * A solver of quadratic programs in a closed loop. Squall forms each problem and shifts the warm start, which is not
 * timed, and the peer's answer drives the plant.
 */
final class PeerRunner extends Runner {
    private static final Duration TIME_LIMIT = Duration.ofSeconds(10);

    private final Loop loop;
    private final Exact exact;
    private final Session peer;
    private final double setupMs;

    /** The rows that the peer holds. */
    private Matrix rows;

    /** The variables, then the multipliers. */
    private double[] answer = {};

    private final Judge keeper = new Judge(
            given -> {
                answer = given;
                return 0;
            },
            0);

    /** Takes the loop with the exact settings. */
    PeerRunner(Contender<QpTask> solver, Loop loop, Exact exact, double tolerance) {
        this.loop = loop;
        this.exact = exact;
        Qp first = firstThatCounts(loop, exact);
        rows = first.a();
        peer = solver.open(new QpTask(first, tolerance, TIME_LIMIT));
        setupMs = peer.time(Step.SETUP, 1, keeper)[0];
    }

    @Override
    double run(double[] millis) {
        double[] input = loop.restart();
        double cost = 0;
        double[] x = new double[rows.columns()];
        double[] y = new double[rows.rows()];
        for (int step = 0; step < millis.length; step++) {
            Condensed problem = Exact.solve(loop, step, input);
            if (exact.counted().get(step) || !Exact.zeroIsFeasible(problem.qp())) {
                millis[step] = advance(problem.qp(), problem.shiftVariables(x), problem.shiftRows(y));
                if (!keeper.satisfied() || !Arrays.stream(answer).allMatch(Double::isFinite)) {
                    return Double.NaN;
                }
                x = Arrays.copyOf(answer, x.length);
                y = Arrays.copyOfRange(answer, x.length, answer.length);
            } else {
                Arrays.fill(x, 0);
                Arrays.fill(y, 0);
            }
            cost += loop.apply(step, problem.input(x));
        }
        return cost;
    }

    @Override
    int steps() {
        return loop.steps();
    }

    @Override
    double setupMs() {
        return setupMs;
    }

    @Override
    public String device() {
        return peer.device();
    }

    /** A solver that is set up on a problem with no active limit may skip work that later steps need. */
    private static Qp firstThatCounts(Loop loop, Exact exact) {
        double[] input = loop.restart();
        int first = exact.counted().nextSetBit(0);
        for (int step = 0; step < first; step++) {
            Exact.solve(loop, step, input);
            loop.apply(step, input);
        }
        return Exact.solve(loop, first, input).qp();
    }

    private double advance(Qp qp, double[] x, double[] y) {
        double[] changed = rows.equals(qp.a()) ? new double[0] : qp.a().toEjml().data;
        rows = qp.a();
        peer.update(wire -> {
            for (double[] array : new double[][] {changed, qp.l(), qp.u(), x, y}) {
                wire.send(array);
            }
        });
        return peer.time(Step.ADVANCE, 1, keeper)[0];
    }
}
