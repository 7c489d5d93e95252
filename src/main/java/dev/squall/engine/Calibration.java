package dev.squall.engine;

/**
 * What a device charges for work.
 *
 * @param visitNanos for an upload, a launch and a download, with the host waiting
 * @param launchNanos for each further launch
 * @param bytesPerNano how fast a kernel reads an array that no cache holds
 */
public record Calibration(double visitNanos, double launchNanos, double bytesPerNano) {
    /** Predicts the time of launches that read this much, within a visit. */
    public double nanos(int launches, double bytes) {
        return launches * launchNanos + bytes / bytesPerNano;
    }
}
