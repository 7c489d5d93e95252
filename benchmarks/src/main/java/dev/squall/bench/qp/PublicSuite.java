package dev.squall.bench.qp;

import dev.squall.bench.harness.Bench;
import dev.squall.bench.harness.Contender;
import dev.squall.bench.harness.Csv;
import dev.squall.io.ProblemFile;
import dev.squall.qp.Qp;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.commons.csv.CSVRecord;
import org.ejml.data.DMatrixRMaj;

/** Times setup and solve on public problems, and compares each objective with the published optimum. */
public final class PublicSuite {
    private static final List<DataSet> DATA_SETS =
            List.of(new DataSet("maros-meszaros", ".QPS"), new DataSet("mpc-qpbenchmark", ".npz"));
    private static final List<Double> TOLERANCES = List.of(1e-6, 1e-7, 1e-8, 1e-9);
    private static final double ALLOWED_ERROR = 1e-5;
    private static final int QUICK_VARIABLES = 20;

    /** A folder of problem files, with an {@code optimal.csv} that gives each one's name, n and objective. */
    private record DataSet(String folder, String extension) {}

    private PublicSuite() {}

    public static void run(Bench bench, Path data, Duration timeLimit) {
        List<Contender<QpTask>> solvers = QpSolvers.withCpuPeers(bench);
        Matching matching = new Matching(TOLERANCES, ALLOWED_ERROR, timeLimit, bench.effort());
        for (DataSet set : DATA_SETS) {
            Path folder = data.resolve(set.folder());
            List<CSVRecord> problems = Csv.read(folder.resolve("optimal.csv"));
            for (CSVRecord problem : bench.quick() ? firstSmall(problems) : problems) {
                String name = set.folder() + "/" + problem.get("name");
                if (bench.wants(name)) {
                    Qp qp = ProblemFile.read(folder.resolve(problem.get("name") + set.extension()))
                            .qp();
                    Instance instance = withOptimum(qp, Double.parseDouble(problem.get("objective")));
                    bench.compare(name, solvers, solver -> matching.once(solver, instance));
                }
            }
        }
    }

    /** Returns the problem with its error |f − f*| / max(1, |f*|). */
    static Instance withOptimum(Qp qp, double optimum) {
        DMatrixRMaj p = qp.p().toEjml();
        double[] q = qp.q();
        return new Instance(qp, x -> {
            double[] px = Products.times(p, x);
            double objective = qp.constant();
            for (int j = 0; j < x.length; j++) {
                objective += x[j] * (px[j] / 2 + q[j]);
            }
            return Math.abs(objective - optimum) / Math.max(1, Math.abs(optimum));
        });
    }

    private static List<CSVRecord> firstSmall(List<CSVRecord> problems) {
        return problems.stream()
                .filter(problem -> Integer.parseInt(problem.get("n")) <= QUICK_VARIABLES)
                .limit(1)
                .toList();
    }
}
