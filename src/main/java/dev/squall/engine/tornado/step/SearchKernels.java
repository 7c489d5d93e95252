package dev.squall.engine.tornado.step;

import static dev.squall.engine.tornado.step.State.DIRECTED;
import static dev.squall.engine.tornado.step.State.FINISHED;
import static dev.squall.engine.tornado.step.State.FRESH;
import static dev.squall.engine.tornado.step.State.LOWER;
import static dev.squall.engine.tornado.step.State.OPERAND;
import static dev.squall.engine.tornado.step.State.PRODUCT;
import static dev.squall.engine.tornado.step.State.SIDE;
import static dev.squall.engine.tornado.step.State.UPPER;
import static dev.squall.engine.tornado.step.State.VALUE;
import static dev.squall.engine.tornado.step.State.WEIGHT;
import static dev.squall.engine.tornado.step.State.Y;

import dev.squall.engine.step.Fit;
import dev.squall.qp.Validation;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/**
 * An active-set method on the multipliers, in one group, between one product and the next.
 *
 * <p>After a fresh product, of the multipliers themselves, it holds each row that has a multiplier or is violated.
 * Conjugate gradients then bring the held rows to their bounds. A multiplier that reaches zero ends a step and frees its
 * row, so the dual objective never worsens. When the held rows are met, or matter less than what is violated elsewhere,
 * the next product is fresh. Only a fresh one can pass.
 */
final class SearchKernels {
    static final int GROUP = 256;

    // Tallies: five sums, then three maxima.
    private static final int RESIDUAL = 0;
    private static final int ELSEWHERE = 1;
    private static final int GAP = 2;
    private static final int OBJECTIVE = 3;
    private static final int TERMS = 4;
    private static final int FEASIBILITY = 5;
    private static final int HELD_ERROR = 6;
    private static final int REACH = 7;
    private static final int TALLIES = 8;

    private static final int SIDE_OF_GROUP = 16;
    private static final int PITCH = GROUP + 1;

    /** The search stops short of the tolerance, which leaves room for the round-off that the host allows for. */
    private static final double PASS = 0.5;

    /** The error of a soft row that gives way. */
    private static final double HOPELESS = 1e30;

    private SearchKernels() {}

    /** Takes the settings and the state, and shifts the multipliers. One that would point at no bound is dropped. */
    static void begin(KernelContext context, double[] w, int[] list, DoubleArray inbox, int states, int s) {
        int thread = context.localIdx;
        for (int j = thread; j < State.SETTINGS + states; j += GROUP) {
            w[j < State.SETTINGS ? j : State.START * s + j - State.SETTINGS] = inbox.get(j);
        }
        int held = 0;
        for (int i = thread; i < s; i += GROUP) {
            double lower = w[State.BASE_LOWER * s + i];
            double upper = w[State.BASE_UPPER * s + i];
            double shifted = w[Y * s + (int) w[State.SOURCE * s + i]];
            double y = Math.abs(shifted > 0.0 ? upper : lower) < Validation.INFINITE_BOUND ? shifted : 0.0;
            w[OPERAND * s + i] = y;
            w[SIDE * s + i] = sign(y);
            held += (int) Math.abs(sign(y));
        }
        listHeld(context, w, list, s, s, held);
        if (thread == 0) {
            w[State.PHASE] = FRESH;
            w[State.ITERATIONS] = 0.0;
        }
    }

    /** Takes the last product and writes the next operand. Once the search has finished, its loops are empty. */
    static void advance(KernelContext context, double[] w, int[] list, int s) {
        double[] tallies = context.allocateDoubleLocalArray(TALLIES * PITCH);
        int thread = context.localIdx;
        int phase = (int) w[State.PHASE];
        int end = s * (1 - phase / FINISHED);
        int isDirected = phase & DIRECTED;
        double directed = isDirected;
        double tolerance = w[State.TOLERANCE];
        double scale = w[State.SCALE];
        double before = w[State.RESIDUAL];
        double iterations = w[State.ITERATIONS] + 1.0;
        double limit = w[State.LIMIT];

        double curvature = 0.0;
        double pace = 0.0;
        for (int i = thread; i < s * isDirected; i += GROUP) {
            double operand = w[OPERAND * s + i];
            curvature += operand * w[PRODUCT * s + i];
            pace = Math.max(pace, pace(w[Y * s + i], operand, w[SIDE * s + i], w[LOWER * s + i], w[UPPER * s + i]));
        }
        double natural = reduce(context, RESIDUAL, curvature) / before;
        double forced = reduce(context, REACH, pace);
        double blocks = directed * below(natural, forced);
        double length = phase == DIRECTED ? 1.0 / Math.max(natural, forced) : 1.0;

        double residual = 0.0;
        double elsewhere = 0.0;
        double gap = 0.0;
        double objective = 0.0;
        double terms = 0.0;
        double feasibility = 0.0;
        double heldError = 0.0;
        double reach = 0.0;
        int held = 0;
        for (int i = thread; i < end; i += GROUP) {
            double lower = w[LOWER * s + i];
            double upper = w[UPPER * s + i];
            double size = w[State.SIZE * s + i];
            double weight = w[WEIGHT * s + i];
            double rowLength = w[State.LENGTH * s + i];
            double price = w[State.PRICE * s + i];
            double lastSide = w[SIDE * s + i];
            double lastY = kept(directed, w[Y * s + i]);
            double operand = w[OPERAND * s + i];
            double stays = 1.0 - blocks * (1 - below(pace(lastY, operand, lastSide, lower, upper), forced));
            double y = stays * (lastY + length * operand);
            double value = kept(directed, w[VALUE * s + i]) - length * w[PRODUCT * s + i];
            double nearest = Math.min(Math.max(value, lower), upper);
            double joins = Fit.error(value, nearest, size) > Fit.MARGIN * tolerance ? value - nearest : 0.0;
            double side = phase == DIRECTED ? stays * lastSide : sign(y == 0.0 ? joins : y);
            double bound = side > 0.0 ? upper : side < 0.0 ? lower : nearest;
            double holds = Math.abs(side);
            double excess = (value - bound) * (value - bound) * weight;
            double error = Fit.error(value, bound, size);
            residual += holds * excess;
            elsewhere += (1.0 - holds) * excess;
            gap += y * (bound - value);
            objective -= 0.5 * y * value;
            terms += Math.abs(y) * rowLength;
            feasibility = Math.max(feasibility, Fit.givesWay(y, price) ? HOPELESS : error);
            heldError = Math.max(heldError, holds * error);
            reach = Math.max(reach, rowLength / Math.max(size, Math.abs(bound)));
            held += (int) holds;
            w[Y * s + i] = y;
            w[VALUE * s + i] = value;
            w[SIDE * s + i] = side;
            w[PRODUCT * s + i] = holds * (value - bound) * weight;
        }
        tallies[RESIDUAL * PITCH + thread] = residual;
        tallies[ELSEWHERE * PITCH + thread] = elsewhere;
        tallies[GAP * PITCH + thread] = gap;
        tallies[OBJECTIVE * PITCH + thread] = objective;
        tallies[TERMS * PITCH + thread] = terms;
        tallies[FEASIBILITY * PITCH + thread] = feasibility;
        tallies[HELD_ERROR * PITCH + thread] = heldError;
        tallies[REACH * PITCH + thread] = reach;
        context.localBarrier();
        int tally = thread % TALLIES;
        int first = tally * PITCH + thread / TALLIES % SIDE_OF_GROUP;
        if (thread < TALLIES * SIDE_OF_GROUP) {
            double result = tallies[first];
            for (int k = 1; k < SIDE_OF_GROUP; k++) {
                result = combine(tally, result, tallies[first + k * SIDE_OF_GROUP]);
            }
            tallies[first] = result;
        }
        context.localBarrier();
        if (thread < TALLIES) {
            double result = tallies[first];
            for (int k = 1; k < SIDE_OF_GROUP; k++) {
                result = combine(tally, result, tallies[first + k]);
            }
            tallies[first] = result;
        }
        context.localBarrier();

        double now = tallies[RESIDUAL * PITCH];
        double worst = tallies[FEASIBILITY * PITCH];
        double gapError = Math.abs(tallies[GAP * PITCH]) / Math.max(scale, tallies[OBJECTIVE * PITCH]);
        int unsettled = 1 - below(Math.max(worst, gapError), PASS * tolerance);
        int afterFresh = unsettled * below(worst, HOPELESS) * below(0.0, now) * below(iterations, limit);
        int staysDirected = below(Fit.MARGIN * tolerance, tallies[HELD_ERROR * PITCH])
                * below(tallies[ELSEWHERE * PITCH], now)
                * below(iterations + 1.0, limit);
        int next = isDirected * staysDirected + (1 - isDirected) * (FINISHED - afterFresh);
        double memory = kept(directed - blocks, now / before);
        for (int i = thread; i < end * (next & DIRECTED); i += GROUP) {
            w[OPERAND * s + i] = w[PRODUCT * s + i] + memory * w[OPERAND * s + i];
        }
        for (int i = thread; i < end * (1 - Math.min(next, 1)); i += GROUP) {
            w[OPERAND * s + i] = signed(w[Y * s + i], w[SIDE * s + i], w[LOWER * s + i], w[UPPER * s + i]);
        }
        listHeld(context, w, list, s, end * (1 - isDirected) * (next & DIRECTED), held);
        if (thread < end / s) {
            // A maximum can hide a NaN, so these sums, which every row enters, are added in.
            w[State.FEASIBILITY] = worst + 0.0 * (now + tallies[ELSEWHERE * PITCH]);
            w[State.GAP] = tallies[GAP * PITCH];
            w[State.OBJECTIVE] = tallies[OBJECTIVE * PITCH];
            w[State.TERMS] = tallies[TERMS * PITCH];
            w[State.REACH] = tallies[REACH * PITCH];
            w[State.RESIDUAL] = now;
            w[State.ITERATIONS] = iterations;
            w[State.PHASE] = next;
            if (next == FINISHED) {
                w[State.COUNT] = 0.0;
            }
        }
    }

    /** Lists the held rows, of which this thread has {@code held}, unless {@code end} is 0. Every thread must call it. */
    private static void listHeld(KernelContext context, double[] w, int[] list, int s, int end, int held) {
        int[] counts = context.allocateIntLocalArray(GROUP + SIDE_OF_GROUP);
        int thread = context.localIdx;
        counts[thread] = held;
        context.localBarrier();
        int at = 0;
        for (int k = thread - thread % SIDE_OF_GROUP; k < Math.min(thread, end); k++) {
            at += counts[k];
        }
        if (thread % SIDE_OF_GROUP == SIDE_OF_GROUP - 1) {
            counts[GROUP + thread / SIDE_OF_GROUP] = at + held;
        }
        context.localBarrier();
        int total = 0;
        for (int k = 0; k < Math.min(SIDE_OF_GROUP, end); k++) {
            int count = counts[GROUP + k];
            at += k < thread / SIDE_OF_GROUP ? count : 0;
            total += count;
        }
        for (int i = thread; i < end; i += GROUP) {
            if (w[SIDE * s + i] != 0.0) {
                list[at] = i;
                at++;
            }
        }
        if (end > 0) {
            // Row 0 is an input's, and is never held.
            list[total + thread] = 0;
            if (thread == 0) {
                w[State.COUNT] = total;
            }
        }
    }

    /** Combines all threads' shares as a tally does, in a fixed order. Every thread must call it. */
    private static double reduce(KernelContext context, int tally, double share) {
        double[] shares = context.allocateDoubleLocalArray(GROUP + SIDE_OF_GROUP);
        int thread = context.localIdx;
        shares[thread] = share;
        context.localBarrier();
        if (thread < SIDE_OF_GROUP) {
            double part = 0.0;
            for (int k = 0; k < SIDE_OF_GROUP; k++) {
                part = combine(tally, part, shares[k * SIDE_OF_GROUP + thread]);
            }
            shares[GROUP + thread] = part;
        }
        context.localBarrier();
        double total = 0.0;
        for (int k = 0; k < SIDE_OF_GROUP; k++) {
            total = combine(tally, total, shares[GROUP + k]);
        }
        return total;
    }

    /** Returns the reciprocal of the step along a direction that brings a multiplier to zero, or 0 if none need stop it. */
    private static double pace(double y, double direction, double side, double lower, double upper) {
        return direction * side * below(lower, upper) < 0.0 ? Math.abs(direction / y) : 0.0;
    }

    /** Returns a multiplier, or 0 if it pulls its row away from the bound at which it is held. */
    private static double signed(double y, double side, double lower, double upper) {
        return y * side * below(lower, upper) < 0.0 ? 0.0 : y;
    }

    /** Returns an old value during conjugate gradients, and otherwise 0 even if it is NaN. */
    private static double kept(double directed, double value) {
        return directed > 0.0 ? value : 0.0;
    }

    private static double combine(int tally, double a, double b) {
        return tally < FEASIBILITY ? a + b : Math.max(a, b);
    }

    private static double sign(double value) {
        return value > 0.0 ? 1.0 : value < 0.0 ? -1.0 : 0.0;
    }

    private static int below(double a, double b) {
        return a < b ? 1 : 0;
    }
}
