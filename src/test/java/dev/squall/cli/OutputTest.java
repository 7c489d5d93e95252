package dev.squall.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.qp.Method;
import dev.squall.qp.Status;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class OutputTest {
    @Test
    void whatJsonCannotWriteBecomesNull() {
        JsonLine line = new JsonLine("unset")
                .put("status", Status.TIME_LIMIT)
                .put("objective", Double.NEGATIVE_INFINITY)
                .put("x", new double[] {Double.NaN, 0.1});
        assertEquals("{\"unset\":null,\"status\":\"time_limit\",\"objective\":null,\"x\":[null,0.1]}", line.toString());
    }

    @Test
    void theMedianIgnoresASlowFirstRun() {
        assertEquals(2, Answer.median(List.of(90.0, 1.0, 2.0), time -> time));
        assertEquals(2.5, Answer.median(List.of(90.0, 1.0, 2.0, 3.0), time -> time));
    }

    @Test
    void anUnfinishedOutputLeavesTheOldFileAndNothingElse(@TempDir Path folder) throws IOException {
        Path results = Files.writeString(folder.resolve("results"), "old");
        try (OutputFile file = new OutputFile(results, List.of())) {
            file.writer().append("half").flush();
        }
        assertEquals("old", Files.readString(results));
        try (Stream<Path> files = Files.list(folder)) {
            assertEquals(List.of(results), files.toList());
        }
    }

    @Test
    @Timeout(60)
    void aLongRunReportsItsProgress() throws InterruptedException {
        StringWriter err = new StringWriter();
        try (Progress progress = new Progress(new PrintWriter(err), Duration.ofMillis(1))) {
            progress.begin("file 1 of 2, a.qps");
            progress.onProgress(Method.ADMM, 50, 0.025);
            while (!err.toString().contains("error")) {
                Thread.sleep(1);
            }
        }
        assertTrue(err.toString().contains(" s: file 1 of 2, a.qps: admm iteration 50, error 2.5e-02"), err.toString());
    }
}
