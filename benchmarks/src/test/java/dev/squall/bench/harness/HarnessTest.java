package dev.squall.bench.harness;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HarnessTest {
    private final StringWriter csv = new StringWriter();
    private final Bench bench =
            new Bench("dense", new Options(), new PrintWriter(csv), new PrintWriter(Writer.nullWriter()));

    @Test
    void theStopwatchRunsEachCallBetweenItsFixturesOnThisThread() {
        List<Object> seen = new ArrayList<>();
        double[] times =
                Stopwatch.time(2, () -> seen.add("<"), () -> seen.add(Thread.currentThread()), () -> seen.add(">"));
        assertEquals(2, times.length);
        assertEquals(List.of("<", Thread.currentThread(), ">", "<", Thread.currentThread(), ">"), seen);
    }

    @Test
    void aTimingIsTheMedianAndThe99thPercentile() {
        assertEquals(
                new Timing(100.5, 198),
                Timing.of(IntStream.range(0, 200).mapToDouble(i -> 200 - i).toArray()));
    }

    @Test
    void oneBadAnswerIsNeverForgotten() {
        for (double bad : new double[] {2, Double.NaN}) {
            Judge judge = new Judge(answer -> answer[0], 1);
            judge.check(new double[] {0.5});
            assertTrue(judge.satisfied());
            judge.check(new double[] {bad});
            judge.check(new double[] {0.5});
            assertFalse(judge.satisfied());
        }
    }

    @Test
    void onlySquallsWrongAnswersFailTheRun() {
        report("osqp", Double.NaN);
        assertTrue(bench.passed());
        report("squall", 0.02);
        assertFalse(bench.passed());
        assertEquals(
                List.of(
                        "suite,case,solver,device,threads,setup_ms,time_ms,p99_ms,error",
                        "dense,n=20,osqp,cpu,1,12350,0.1235,2,unsolved",
                        "dense,n=20,squall,cpu,1,12350,0.1235,2,wrong by 2.0e-02"),
                csv.toString().lines().toList());
    }

    @Test
    void aPeerThatIsNotInstalledIsListedAsMissing() {
        Contender<String> absent = new Contender<>("osqp", 1, _ -> {
            throw new MissingPeerException("not here");
        });
        bench.compare(
                List.of("n=20"), List.of(absent), peer -> Map.of(peer.open("").device(), result(0)));
        assertEquals(
                "dense,n=20,osqp,,1,,,,missing", csv.toString().lines().toList().getLast());
    }

    @Test
    void aRunWithoutRowsIsRefused() {
        assertThrows(IllegalArgumentException.class, bench::passed);
    }

    private void report(String solver, double error) {
        Contender<String> contender = new Contender<>(solver, 1, _ -> {
            throw new AssertionError();
        });
        bench.compare(List.of("n=20"), List.of(contender), _ -> Map.of("n=20", result(error)));
    }

    private static Result result(double error) {
        return new Result("cpu", 12345.6, new Timing(0.123456, 2), error, false);
    }
}
