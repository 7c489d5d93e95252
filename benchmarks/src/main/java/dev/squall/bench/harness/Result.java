package dev.squall.bench.harness;

/**
 * What one solver did on one case.
 *
 * @param error how far off the worst answer was, or NaN if the solver gave no solution
 * @param accepted whether that is within the suite's limit
 */
public record Result(String device, double setupMs, Timing timing, double error, boolean accepted) {
    /** Takes the device from a session, and the error and the verdict from a judge. */
    public static Result of(Session session, double setupMs, Timing timing, Judge judge) {
        return new Result(session.device(), setupMs, timing, judge.worst(), judge.satisfied());
    }
}
