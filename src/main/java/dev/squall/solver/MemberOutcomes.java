package dev.squall.solver;

import static java.util.Objects.requireNonNull;

import dev.squall.admm.BatchAdmm;
import dev.squall.qp.Method;
import dev.squall.qp.Qp;
import dev.squall.qp.Solution;
import dev.squall.qp.Status;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How each member's last solve ended: in the batch's ADMM, alone, or refused. Threads may write different members. */
final class MemberOutcomes {
    private final BatchData data;
    private final BatchAdmm admm;
    private final @Nullable Solution[] alone;
    private final @Nullable String[] refusals;

    /** The members whose answers must not start the next solve. */
    private final boolean[] spent;

    MemberOutcomes(BatchData data, BatchAdmm admm) {
        this.data = data;
        this.admm = admm;
        alone = new Solution[data.size];
        refusals = new String[data.size];
        spent = new boolean[data.size];
    }

    /** Notes that the caller has replaced every answer. */
    void clear() {
        Arrays.fill(spent, false);
    }

    void restart(int member) {
        spent[member] = true;
    }

    /** Forgets the last solve, and the answers that must not start the next. */
    void begin() {
        for (int member = 0; member < data.size; member++) {
            if (spent[member]) {
                data.clearAnswer(member);
            }
        }
        clear();
        Arrays.fill(alone, null);
        Arrays.fill(refusals, null);
    }

    void adopt(int member, Solution solution) {
        alone[member] = solution;
        data.place(solution.x(), data.x, member);
        data.place(solution.y(), data.y, member);
        data.place(solution.z(), data.z, member);
        admm.member(member).reset();
        spent[member] = !Solver.startsNext(solution.status());
    }

    void refuse(int member, String reason) {
        double none = Double.NaN;
        Solution.Summary summary =
                new Solution.Summary(Status.NUMERICAL_FAILURE, Method.ADMM, 0, none, none, none, none);
        adopt(member, new Solution(summary, new double[data.n], new double[data.m], new double[data.n], null));
        refusals[member] = reason;
    }

    Status status(int member) {
        Solution solution = alone[member];
        return solution == null ? requireNonNull(admm.member(member).status()) : solution.status();
    }

    int iterations(int member) {
        Solution solution = alone[member];
        return admm.member(member).iterations() + (solution == null ? 0 : solution.iterations());
    }

    Optional<String> refusal(int member) {
        return Optional.ofNullable(refusals[member]);
    }

    Solution solution(int member) {
        Solution single = alone[member];
        BatchAdmm.Member iterated = admm.member(member);
        double[] x = data.slice(data.x, member);
        Solution.Summary summary = new Solution.Summary(
                status(member),
                single == null ? Method.ADMM : single.summary().method(),
                iterations(member),
                single == null ? iterated.objective() : single.objective(),
                single == null
                        ? violation(data.problem(member), x)
                        : single.summary().primalResidual(),
                single == null ? iterated.dualResidual() : single.summary().dualResidual(),
                single == null ? iterated.gap() : single.summary().gap());
        double[] certificate = single == null ? null : single.certificate().orElse(null);
        return new Solution(summary, x, data.slice(data.y, member), data.slice(data.z, member), certificate);
    }

    private static double violation(Qp qp, double[] x) {
        double most = 0;
        double[] lower = qp.lb();
        double[] upper = qp.ub();
        for (int j = 0; j < x.length; j++) {
            most = Math.max(most, Math.max(lower[j] - x[j], x[j] - upper[j]));
        }
        lower = qp.l();
        upper = qp.u();
        for (int i = 0; i < lower.length; i++) {
            double value = 0;
            for (int k = 0; k < qp.a().stored(i); k++) {
                value += qp.a().value(i, k) * x[qp.a().column(i, k)];
            }
            most = qp.isSoft(i) ? most : Math.max(most, Math.max(lower[i] - value, value - upper[i]));
        }
        return most;
    }
}
