package dev.squall.io;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.squall.SharedData;
import dev.squall.qp.Qp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PublicProblemsTest {
    @TestFactory
    Stream<DynamicTest> everyFileIsReadAtItsPublishedSize() {
        List<SharedData.Problem> problems = new ArrayList<>(SharedData.marosMeszaros());
        problems.addAll(SharedData.mpcBenchmark());
        return SharedData.each(problems, problem -> {
            ProblemFile file = ProblemFile.read(problem.file());
            assertEquals(problem.variables(), file.qp().variables());
            assertEquals(problem.rows(), file.qp().rows());
            assertEquals(List.of(), file.warnings());
        });
    }

    /** The .mat files end with a row for each variable's bounds, may order the others differently, and carry round-off. */
    @ParameterizedTest
    @ValueSource(strings = {"CVXQP1_S", "DUAL1", "HS118", "HS21", "QAFIRO"})
    void matFilesAgreeWithTheirQpsFiles(String name) {
        Qp qps = ProblemFile.read(SharedData.path("maros-meszaros/" + name + ".QPS"))
                .qp();
        Qp mat = ProblemFile.read(SharedData.path("maros-meszaros/mat/" + name + ".mat"))
                .qp();

        assertArrayEquals(qps.p().toEjml().data, mat.p().toEjml().data);
        assertArrayEquals(qps.q(), mat.q(), 1e-12);
        assertEquals(qps.constant(), mat.constant(), 0);
        assertEquals(sortedRows(qps, qps.rows()), sortedRows(mat, qps.rows()));
        assertArrayEquals(qps.lb(), Arrays.copyOfRange(mat.l(), qps.rows(), mat.rows()));
        assertArrayEquals(qps.ub(), Arrays.copyOfRange(mat.u(), qps.rows(), mat.rows()));
    }

    private static List<String> sortedRows(Qp qp, int count) {
        List<String> rows = new ArrayList<>();
        double[] row = new double[qp.variables()];
        for (int i = 0; i < count; i++) {
            qp.a().copyRow(i, row, 0);
            rows.add(rounded(qp.l()[i]) + rounded(row) + rounded(qp.u()[i]));
        }
        return rows.stream().sorted().toList();
    }

    private static String rounded(double... values) {
        return Arrays.stream(values)
                .mapToObj(value -> Math.round(value * 1e9))
                .toList()
                .toString();
    }
}
