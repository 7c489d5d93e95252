package dev.squall.bench.roof;

import dev.squall.bench.harness.Judge;
import dev.squall.bench.harness.Session;
import dev.squall.bench.harness.Step;
import dev.squall.bench.harness.Stopwatch;
import dev.squall.engine.Device;

/** A call that spends its time in one family of kernels, on data that is on the device already. */
record Kernels(Device on, Work work, Runnable call, Runnable release) implements Session {
    @Override
    public double[] time(Step step, int calls, Judge judge) {
        return Stopwatch.time(calls, call);
    }

    @Override
    public String device() {
        return on.id();
    }

    @Override
    public void close() {
        release.run();
    }
}
