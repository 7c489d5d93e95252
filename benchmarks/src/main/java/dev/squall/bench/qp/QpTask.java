package dev.squall.bench.qp;

import dev.squall.bench.harness.Wire;
import dev.squall.qp.Qp;
import java.time.Duration;

/** A problem, with the tolerance to ask a solver for and the time that it may take. */
record QpTask(Qp qp, double tolerance, Duration timeLimit) {
    void send(Wire wire) {
        wire.send(tolerance, timeLimit.toMillis() / 1e3);
        wire.send(qp.p().toEjml().data);
        wire.send(qp.q());
        wire.send(qp.a().toEjml().data);
        wire.send(qp.l());
        wire.send(qp.u());
        wire.send(qp.lb());
        wire.send(qp.ub());
    }
}
