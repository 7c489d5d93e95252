package dev.squall.admm;

import static dev.squall.admm.OperatorBank.DECADE;
import static dev.squall.engine.batch.BatchMachine.STEPS;

import dev.squall.engine.Deadline;
import dev.squall.engine.MemberJudge;
import dev.squall.engine.batch.BatchMachine;
import dev.squall.engine.batch.BatchMachine.Cohort;
import dev.squall.engine.batch.MemberRules;
import dev.squall.qp.Method;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import dev.squall.qp.StoppingRule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Takes ADMM's decisions for each member of a batch. After every block it drops the members that are done and regroups
 * the others by penalty, so a member's iterations depend on nothing but its own data.
 */
public final class BatchAdmm {
    private static final int TRIAL_MEMBERS = 64;
    private static final double CLEAR_WIN = 0.95;

    /** A member's pace misleads while its penalty is still moving, so it runs this share of the patience in any case. */
    private static final double GRACE = 0.25;

    /** One member's decisions, and how its last solve ended. */
    public static final class Member {
        private final Course course = new Course();

        private @Nullable Status status;
        private int iterations;
        private double error;
        private double objective;
        private double dualResidual;
        private double gap;

        /** Returns null if ADMM gave up, or if the data is not clearly valid. */
        public @Nullable Status status() {
            return status;
        }

        public int iterations() {
            return iterations;
        }

        /** Tells whether the data was valid and some point finite. Only then do the figures below mean anything. */
        public boolean hasPoint() {
            return error < MemberJudge.FAILED;
        }

        public double objective() {
            return objective;
        }

        public double dualResidual() {
            return dualResidual;
        }

        public double gap() {
            return gap;
        }

        /** Drops the adapted penalty. */
        public void reset() {
            course.penalty.reset();
        }
    }

    private final Settings settings;
    private final Member[] members;

    public BatchAdmm(int size, Settings settings) {
        this.settings = settings;
        members = new Member[size];
        Arrays.setAll(members, _ -> new Member());
        settleOn(0);
    }

    public Member member(int index) {
        return members[index];
    }

    /** Finds by trial, on some of the members that the machine holds, the penalty that cold solves start from. */
    public void prepare(BatchMachine machine, int count) {
        int sample = Math.min(count, TRIAL_MEMBERS);
        int home = 0;
        double least = trial(machine, sample, home);
        for (int move : new int[] {DECADE, -DECADE, DECADE / 2, -DECADE / 2}) {
            while (Math.abs(home + move) < PenaltyRule.REACH) {
                double score = trial(machine, sample, home + move);
                if (!(score < CLEAR_WIN * least)) {
                    break;
                }
                least = score;
                home += move;
            }
        }
        settleOn(home);
    }

    /** Solves {@code count} members, which the machine holds from its first place on and this from {@code first} on. */
    public void solve(BatchMachine machine, int first, int count, boolean warm, Deadline deadline) {
        for (int k = first; k < first + count; k++) {
            members[k].course.begin(settings.tolerance());
            members[k].iterations = 0;
            members[k].error = Double.POSITIVE_INFINITY;
        }
        machine.start(count, warm);
        int[] running = IntStream.range(0, count).toArray();
        for (int left = count, steps = 0; ; steps = STEPS) {
            boolean late = deadline.isNear();
            int kept = 0;
            for (int k = 0; k < left; k++) {
                if (goesOn(members[first + running[k]], machine, running[k], steps, late)) {
                    running[kept++] = running[k];
                }
            }
            left = kept;
            if (left == 0) {
                return;
            }
            machine.run(cohorts(first, running, left));
        }
    }

    private boolean goesOn(Member member, BatchMachine machine, int place, int steps, boolean late) {
        double error = machine.figure(place, MemberRules.ERROR);
        member.iterations += steps;
        if (error < member.error) {
            member.error = error;
            member.objective = machine.figure(place, MemberRules.OBJECTIVE);
            member.dualResidual = machine.figure(place, MemberRules.DUAL_RESIDUAL);
            member.gap = machine.figure(place, MemberRules.GAP);
        }
        member.status = null;
        if (!(error < MemberJudge.FAILED)) {
            return false;
        }
        boolean spent = member.iterations > settings.iterationLimit() - STEPS;
        member.status = StoppingRule.ending(error, settings.tolerance(), spent, late);
        if (member.status != null || steps == 0) {
            return member.status == null;
        }
        member.course.afterBlock(member.iterations, steps, error, machine.figure(place, MemberRules.IMBALANCE));
        int patience = machine.patience();
        return settings.method() == Method.ADMM
                ? member.course.idle() < patience
                : member.iterations < GRACE * patience || !member.course.outlasts(patience);
    }

    private List<Cohort> cohorts(int first, int[] running, int count) {
        int[] sizes = new int[2 * PenaltyRule.REACH + 1];
        for (int k = 0; k < count; k++) {
            sizes[members[first + running[k]].course.penalty.level() + PenaltyRule.REACH]++;
        }
        int[][] places = new int[sizes.length][];
        List<Cohort> cohorts = new ArrayList<>();
        for (int index = 0; index < sizes.length; index++) {
            if (sizes[index] > 0) {
                places[index] = new int[sizes[index]];
                cohorts.add(new Cohort(OperatorBank.factor(index - PenaltyRule.REACH), places[index]));
            }
        }
        for (int k = count - 1; k >= 0; k--) {
            int index = members[first + running[k]].course.penalty.level() + PenaltyRule.REACH;
            places[index][--sizes[index]] = running[k];
        }
        return cohorts;
    }

    /** Returns the iterations that a start from this level takes. A member that is not solved counts for the most. */
    private double trial(BatchMachine machine, int count, int level) {
        settleOn(level);
        Deadline never = new Deadline();
        never.start(Long.MAX_VALUE);
        solve(machine, 0, count, false, never);
        return Arrays.stream(members, 0, count)
                .mapToDouble(member -> member.status == Status.SOLVED ? member.iterations : machine.patience())
                .sum();
    }

    private void settleOn(int level) {
        for (Member member : members) {
            member.course.penalty.settleOn(level);
        }
    }
}
