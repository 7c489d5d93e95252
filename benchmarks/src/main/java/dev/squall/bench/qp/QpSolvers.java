package dev.squall.bench.qp;

import dev.squall.bench.harness.Bench;
import dev.squall.bench.harness.Contender;
import dev.squall.qp.Settings;
import java.util.ArrayList;
import java.util.List;

/** The solvers of quadratic programs that are compared. */
final class QpSolvers {
    private QpSolvers() {}

    /** Lists Squall and the peers that run on the CPU. */
    static List<Contender<QpTask>> withCpuPeers(Bench bench) {
        Settings settings = Settings.defaults().withDevice(bench.device()).withThreads(bench.threads());
        return List.of(
                new Contender<>("squall", bench.threads(), task -> new SquallQp(task, settings)),
                bench.peer("osqp", "cpu", 1, QpTask::send),
                bench.peer("daqp", "cpu", 1, QpTask::send),
                bench.peer("clarabel", "cpu", bench.threads(), QpTask::send),
                new Contender<>("ojalgo", bench.threads(), task -> new OjAlgo(task, bench.threads())));
    }

    static List<Contender<QpTask>> withAllPeers(Bench bench) {
        List<Contender<QpTask>> all = new ArrayList<>(withCpuPeers(bench));
        for (String onGpu : List.of("reluqp", "fame", "fame-single")) {
            all.add(bench.peer(onGpu, "gpu", 1, QpTask::send));
        }
        return all;
    }
}
