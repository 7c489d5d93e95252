package dev.squall.solver;

import static dev.squall.engine.batch.MemberRules.BEST_X;
import static dev.squall.engine.batch.MemberRules.BEST_Y;
import static dev.squall.engine.batch.MemberRules.LOWER;
import static dev.squall.engine.batch.MemberRules.Q;
import static dev.squall.engine.batch.MemberRules.UPPER;

import dev.squall.admm.BatchAdmm;
import dev.squall.engine.Deadline;
import dev.squall.engine.batch.BatchMachine;
import dev.squall.engine.batch.BatchShape;
import dev.squall.engine.batch.SharedMatrices;
import java.util.Arrays;

/** Takes a batch's data through a machine, in as many pieces as that needs. */
final class BatchSession implements AutoCloseable {
    private final BatchData data;
    private final BatchShape shape;
    private final BatchMachine machine;
    private final Workers workers;
    private final int threads;

    private int[] kinds = {};

    /** Whether the machine holds every member's present matrices. */
    private boolean matricesLoaded;

    BatchSession(BatchData data, BatchShape shape, BatchMachine machine, Workers workers, int threads) {
        this.data = data;
        this.shape = shape;
        this.machine = machine;
        this.workers = workers;
        this.threads = threads;
    }

    BatchShape shape() {
        return shape;
    }

    void matricesChanged() {
        matricesLoaded = false;
        kinds = data.ownMatrices ? kinds : new int[0];
    }

    /** Finds the penalty that suits the first members. */
    void prepare(BatchAdmm admm) {
        share();
        load(0, machine.capacity(), true);
        admm.prepare(machine, machine.capacity());
    }

    /** Runs ADMM on every member, and leaves their best points in the data. */
    void solve(BatchAdmm admm, boolean warm, Deadline deadline) {
        share();
        for (int first = 0; first < data.size; first += machine.capacity()) {
            int count = Math.min(machine.capacity(), data.size - first);
            load(first, count, warm);
            admm.solve(machine, first, count, warm, deadline);
            fetch(first, count);
        }
    }

    @Override
    public void close() {
        machine.close();
    }

    private void share() {
        int[] now = data.ownMatrices ? new int[shape.rows()] : data.rowKinds();
        if (!Arrays.equals(now, kinds)) {
            machine.share(new SharedMatrices(data.template, now, threads));
            kinds = now;
        }
    }

    private void load(int first, int count, boolean warm) {
        int n = data.n;
        int m = data.m;
        if (data.ownMatrices && !matricesLoaded) {
            workers.forEach(
                    count,
                    n * (n + m),
                    k -> machine.writeMatrices(k, data.p, (first + k) * n * n, data.a, (first + k) * m * n));
            machine.receiveMatrices();
            matricesLoaded = count == data.size;
        }
        workers.forEach(count, 3 * (n + m), k -> {
            machine.write(k, Q, 0, data.q, (first + k) * n, n);
            write(k, LOWER, first + k, data.lb, data.l);
            write(k, UPPER, first + k, data.ub, data.u);
            if (warm) {
                machine.write(k, BEST_X, 0, data.x, (first + k) * n, n);
                write(k, BEST_Y, first + k, data.z, data.y);
            }
        });
        machine.receive(warm);
    }

    private void write(int place, int vector, int member, double[] ofVariables, double[] ofRows) {
        if (shape.firstRow() == 0) {
            machine.write(place, vector, 0, ofVariables, member * data.n, data.n);
        }
        machine.write(place, vector, data.n, ofRows, member * data.m, data.m);
    }

    private void fetch(int first, int count) {
        int n = data.n;
        machine.send();
        workers.forEach(count, 2 * n + data.m, k -> {
            machine.read(k, BEST_X, 0, data.x, (first + k) * n, n);
            machine.read(k, BEST_Y, n, data.y, (first + k) * data.m, data.m);
            if (shape.firstRow() == 0) {
                machine.read(k, BEST_Y, 0, data.z, (first + k) * n, n);
            } else {
                Arrays.fill(data.z, (first + k) * n, (first + k + 1) * n, 0);
            }
        });
    }
}
