package dev.squall.bench.harness;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;

/** A line of a suite's output. A time that was not measured is NaN, and is printed as nothing. */
public record Row(
        String suite,
        String name,
        String solver,
        String device,
        int threads,
        double setupMs,
        double timeMs,
        double p99Ms,
        String error) {

    static final List<String> COLUMNS =
            List.of("suite", "case", "solver", "device", "threads", "setup_ms", "time_ms", "p99_ms", "error");

    static Row of(String suite, String name, Contender<?> contender, Result result) {
        return new Row(
                suite,
                name,
                contender.name(),
                result.device(),
                contender.threads(),
                result.setupMs(),
                result.timing().ms(),
                result.timing().p99Ms(),
                error(result));
    }

    private static String error(Result result) {
        if (Double.isNaN(result.error())) {
            return "unsolved";
        }
        return String.format(Locale.ROOT, result.accepted() ? "%.1e" : "wrong by %.1e", result.error());
    }

    static Row missing(String suite, String name, Contender<?> contender) {
        double none = Double.NaN;
        return new Row(suite, name, contender.name(), "", contender.threads(), none, none, none, "missing");
    }

    /** Returns a number rounded to some significant digits, without an exponent. */
    public static String rounded(double value, int digits) {
        return Double.isNaN(value)
                ? ""
                : new BigDecimal(value, new MathContext(digits))
                        .stripTrailingZeros()
                        .toPlainString();
    }

    Object[] cells() {
        return new Object[] {
            suite, name, solver, device, threads, rounded(setupMs, 4), rounded(timeMs, 4), rounded(p99Ms, 4), error
        };
    }
}
