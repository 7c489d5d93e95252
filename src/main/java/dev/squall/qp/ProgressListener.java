package dev.squall.qp;

/** Hears of a running solve, on the solving thread, after each block of ADMM iterations or interior-point step. */
@FunctionalInterface
public interface ProgressListener {
    /** Reports the smallest tolerance, {@code error}, at which the current point would count as solved. */
    void onProgress(Method method, int iterations, double error);
}
