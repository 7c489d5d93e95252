package dev.squall.bench.roof;

import dev.squall.bench.harness.Bench;
import dev.squall.bench.harness.Contender;
import dev.squall.bench.harness.Judge;
import dev.squall.bench.harness.Result;
import dev.squall.bench.harness.Row;
import dev.squall.bench.harness.Session;
import dev.squall.bench.harness.Step;
import dev.squall.bench.harness.Timing;
import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import dev.squall.qp.Precision;
import java.util.List;
import java.util.function.Supplier;

/** Times each family of kernels beside the time in which a vendor's BLAS does as much work. */
public final class RooflineSuite {
    private final Bench bench;
    private final Families families;
    private final Contender<Kernels> blas;

    public RooflineSuite(Bench bench) {
        this.bench = bench;
        Device device = Devices.choose(bench.device(), true);
        families = new Families(device, bench.threads());
        boolean gpu = device.kind() == Device.Kind.GPU;
        blas = bench.peer(
                gpu ? "cublas" : "blas",
                gpu ? "gpu" : "cpu",
                bench.threads(),
                (kernels, wire) -> kernels.work().send(wire));
    }

    public void run() {
        int n = bench.quick() ? 200 : 1400;
        int scenarios = bench.quick() ? 20 : 100;
        int stages = bench.quick() ? 20 : 160;
        String tree = scenarios + "x" + stages;
        compare("admm-double-n=" + n, () -> families.admm(n, Precision.DOUBLE));
        compare("admm-single-n=" + n, () -> families.admm(n, Precision.SINGLE));
        compare("cholesky-n=" + n, () -> families.cholesky(n));
        compare("arrow-factor-" + tree, () -> families.arrow(scenarios, stages, false));
        compare("arrow-solve-" + tree, () -> families.arrow(scenarios, stages, true));
        compare("tree-tests-" + tree, () -> families.treeTests(scenarios, stages));
        int members = bench.quick() ? 64 : 1024;
        compare("batch-n=400-B=" + members, () -> families.batch(400, members));
    }

    private void compare(String name, Supplier<Kernels> family) {
        if (!bench.wants(name)) {
            return;
        }
        try (Kernels kernels = family.get()) {
            Contender<Kernels> squall = new Contender<>("squall", bench.threads(), same -> same);
            bench.compare(name, List.of(squall, blas), solver -> time(name, solver, kernels));
        }
    }

    private Result time(String name, Contender<Kernels> solver, Kernels kernels) {
        Session session = solver.open(kernels);
        Judge noAnswers = new Judge(_ -> 0, 0);
        Timing timing = bench.effort().measure(session, Step.SOLVE, noAnswers);
        double nanos = 1e6 * timing.ms();
        bench.note("%s, %s: %s GB/s, %s GFLOP/s"
                .formatted(
                        name,
                        solver.name(),
                        Row.rounded(kernels.work().bytes() / nanos, 3),
                        Row.rounded(kernels.work().operations() / nanos, 3)));
        return Result.of(session, Double.NaN, timing, noAnswers);
    }
}
