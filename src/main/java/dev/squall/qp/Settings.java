package dev.squall.qp;

import java.time.Duration;
import java.time.temporal.ChronoUnit;

/**
 * How to solve. Start from {@link #defaults()}.
 *
 * @param tolerance the ε at which a status is claimed
 * @param device {@code auto}, {@code cpu}, {@code gpu} or a device's id; one that is named is used, or setup fails
 * @param threads the most CPU threads to use; the result does not depend on it
 * @param iterationLimit the most iterations of one solve, of both methods together
 * @param timeLimit a solve returns its best point once another block of iterations would end after this time
 */
public record Settings(
        double tolerance,
        Method method,
        String device,
        int threads,
        int iterationLimit,
        Duration timeLimit,
        Execution execution,
        Polishing polishing) {

    public Settings {
        if (!(tolerance > 0 && tolerance < 1)) {
            throw new IllegalArgumentException("the tolerance must lie between 0 and 1, but is " + tolerance);
        }
        if (threads < 1) {
            throw new IllegalArgumentException("the number of threads must be at least 1, but is " + threads);
        }
        if (iterationLimit < 1) {
            throw new IllegalArgumentException("the iteration limit must be at least 1, but is " + iterationLimit);
        }
        if (timeLimit.isNegative()) {
            throw new IllegalArgumentException("the time limit must not be negative, but is " + timeLimit);
        }
    }

    /** Returns a tolerance of 1e-6, every core, 10,000 iterations, no time limit and automatic choices. */
    public static Settings defaults() {
        int cores = Runtime.getRuntime().availableProcessors();
        return new Settings(
                1e-6,
                Method.AUTO,
                "auto",
                cores,
                10_000,
                ChronoUnit.FOREVER.getDuration(),
                Execution.AUTO,
                Polishing.AUTO);
    }

    public Settings withTolerance(double tolerance) {
        return new Settings(tolerance, method, device, threads, iterationLimit, timeLimit, execution, polishing);
    }

    public Settings withMethod(Method method) {
        return new Settings(tolerance, method, device, threads, iterationLimit, timeLimit, execution, polishing);
    }

    public Settings withDevice(String device) {
        return new Settings(tolerance, method, device, threads, iterationLimit, timeLimit, execution, polishing);
    }

    public Settings withThreads(int threads) {
        return new Settings(tolerance, method, device, threads, iterationLimit, timeLimit, execution, polishing);
    }

    public Settings withIterationLimit(int iterationLimit) {
        return new Settings(tolerance, method, device, threads, iterationLimit, timeLimit, execution, polishing);
    }

    public Settings withTimeLimit(Duration timeLimit) {
        return new Settings(tolerance, method, device, threads, iterationLimit, timeLimit, execution, polishing);
    }

    public Settings withMode(Mode mode) {
        return withExecution(execution.withMode(mode));
    }

    public Settings withExecution(Execution execution) {
        return new Settings(tolerance, method, device, threads, iterationLimit, timeLimit, execution, polishing);
    }

    public Settings withPolishing(Polishing polishing) {
        return new Settings(tolerance, method, device, threads, iterationLimit, timeLimit, execution, polishing);
    }
}
