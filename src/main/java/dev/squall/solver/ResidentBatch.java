package dev.squall.solver;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.squall.admm.BatchAdmm;
import dev.squall.engine.Deadline;
import dev.squall.engine.batch.BatchMachine;
import dev.squall.engine.batch.SharedMatrices;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import java.util.Objects;

/**
 * Solves the members of a machine whose data and answers stay on its device. No other method can take a member over there.
 * Applications have no need of it.
 */
public final class ResidentBatch {
    private final BatchMachine machine;
    private final Settings settings;
    private final BatchAdmm admm;
    private final Deadline deadline = new Deadline();

    /** Gives the machine the template's matrices. */
    public ResidentBatch(BatchMachine machine, Qp template, Settings settings) {
        this.machine = machine;
        this.settings = settings;
        admm = new BatchAdmm(machine.capacity(), settings);
        machine.share(new SharedMatrices(template, new BatchData(template, 1, false).rowKinds(), settings.threads()));
    }

    /** Finds the best first penalty by trial on the data that the machine holds, which overwrites its best points. */
    public void prepare() {
        admm.prepare(machine, machine.capacity());
    }

    /** Solves every member, and returns how many are {@code SOLVED}. */
    public int solve(boolean warm) {
        for (int member = 0; member < machine.capacity(); member++) {
            if (!warm || status(member) != Status.SOLVED) {
                admm.member(member).reset();
            }
        }
        deadline.start(NANOSECONDS.convert(settings.timeLimit()));
        admm.solve(machine, 0, machine.capacity(), warm, deadline);
        int solved = 0;
        for (int member = 0; member < machine.capacity(); member++) {
            solved += status(member) == Status.SOLVED ? 1 : 0;
        }
        return solved;
    }

    /** Returns how a member's solve ended. One that ADMM gave up on has reached its iteration limit. */
    public Status status(int member) {
        BatchAdmm.Member solved = admm.member(member);
        return Objects.requireNonNullElse(
                solved.status(), solved.hasPoint() ? Status.ITERATION_LIMIT : Status.NUMERICAL_FAILURE);
    }

    public int iterations(int member) {
        return admm.member(member).iterations();
    }
}
