package dev.squall.bench.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportsTest {
    private static final String PUBLIC = """
            set/A,squall,1,1.0e-09
            set/A,osqp,0.5,1.0e-07
            set/A,daqp,,missing
            set/B,squall,4,1.0e-09
            set/B,osqp,32,1.0e-07
            set/C,squall,16,1.0e-09
            set/C,osqp,3,wrong by 1.0e-02
            """;

    @Test
    void aRefusedAnswerHasNoTime(@TempDir Path folder) throws IOException {
        assertEquals(
                List.of(
                        "| case | squall | osqp |",
                        "| --- | --- | --- |",
                        "| set/A | 1 | 0.5 (0.5×) |",
                        "| set/B | 4 | 32 (8×) |",
                        "| set/C | 16 | failed |"),
                Tables.times(results(folder, PUBLIC)));
    }

    @Test
    void theSummaryComparesOnWhatBothSolved(@TempDir Path folder) throws IOException {
        assertEquals(
                List.of("| set | squall | 3 of 3 | 4 | 1 |  |", "| set | osqp | 2 of 3 | 4 | 2 | 1 of 2 |"),
                Tables.summary(results(folder, PUBLIC)).subList(2, 4));
    }

    @Test
    void aPeerCountsAtItsFastestVariant(@TempDir Path folder) throws IOException {
        Results results = results(folder, "c,squall,1,0\nc,squall-odd-even,2,0\nc,pardiso,5,0\nc,pardiso-md,3,0\n");
        assertEquals(List.of("squall", "pardiso"), results.families());
        assertEquals(3, results.speedUpOverBest("c", "pardiso"));
    }

    @Test
    void twoRunsInOneFileAreRefused(@TempDir Path folder) {
        assertThrows(IllegalArgumentException.class, () -> results(folder, PUBLIC + PUBLIC));
    }

    private static Results results(Path folder, String rows) throws IOException {
        return new Results(Files.writeString(folder.resolve("results.csv"), "case,solver,time_ms,error\n" + rows));
    }
}
