package dev.squall.engine.search;

import java.util.stream.IntStream;

/**
 * How each row is held during an active-set search. As its multiplier grows, a row is first free, then held at a bound.
 * A soft one reaches its price, where the multiplier rests, and beyond that it yields like a spring. A hard equality is
 * fixed from the start, and its multiplier takes either sign.
 */
final class Holds {
    private enum Phase {
        FREE,
        HELD,
        AT_PRICE,
        YIELDING,
        FIXED
    }

    private final double[] lower;
    private final double[] upper;
    private final double[] y;
    private final double[] price;

    /** How far a row yields for each unit of its multiplier beyond the price. Infinite if it costs no more than that. */
    private final double[] give;

    private final Phase[] phase;

    /** 1 for a row that is held from above, -1 from below, and 0 for a free one. */
    private final int[] side;

    Holds(LeastDistance qp, double[] y) {
        lower = qp.lower();
        upper = qp.upper();
        this.y = y;
        price = IntStream.range(0, y.length).mapToDouble(qp::linearWeight).toArray();
        give = IntStream.range(0, y.length)
                .mapToDouble(row -> 1 / qp.quadraticWeight(row))
                .toArray();
        phase = new Phase[y.length];
        side = new int[y.length];
    }

    boolean anySoft() {
        return IntStream.range(0, y.length).anyMatch(row -> Double.isFinite(price[row]));
    }

    /** Reads each row's phase from its multiplier, which is dropped if it points at no bound. */
    void adopt() {
        for (int row = 0; row < y.length; row++) {
            side[row] = (int) Math.signum(y[row]);
            double beyond = Math.abs(y[row]) - price[row];
            if (lower[row] == upper[row] && Double.isInfinite(price[row])) {
                phase[row] = Phase.FIXED;
                side[row] = 1;
            } else if (side[row] == 0 || Double.isInfinite(bound(row))) {
                release(row);
            } else if (beyond < 0) {
                phase[row] = Phase.HELD;
            } else if (beyond > 0 && Double.isFinite(give[row])) {
                phase[row] = Phase.YIELDING;
            } else {
                rest(row);
            }
        }
    }

    /** Rounds the multiplier of a row that is clear of its bound by a margin to zero, or to a price that it cannot pass. */
    void settle(int row, double value, double margin) {
        double beyond = y[row] > 0 ? value - upper[row] : lower[row] - value;
        if (beyond < -margin) {
            y[row] = 0;
        } else if (beyond > margin && Double.isFinite(price[row]) && Double.isInfinite(give[row])) {
            y[row] = Math.signum(y[row]) * price[row];
        }
    }

    int side(int row) {
        return side[row];
    }

    boolean isFixed(int row) {
        return phase[row] == Phase.FIXED;
    }

    boolean isAtPrice(int row) {
        return phase[row] == Phase.AT_PRICE;
    }

    /** Tells whether a row's multiplier is an unknown. */
    boolean isWorking(int row) {
        return side[row] != 0 && !isAtPrice(row);
    }

    /** Returns how many rows' multipliers are unknowns. */
    int working() {
        int count = 0;
        for (int row = 0; row < y.length; row++) {
            count += isWorking(row) ? 1 : 0;
        }
        return count;
    }

    double bound(int row) {
        return side[row] > 0 ? upper[row] : lower[row];
    }

    /** A working row's value is {@code anchor + give · multiplier}. */
    double give(int row) {
        return phase[row] == Phase.YIELDING ? give[row] : 0;
    }

    double anchor(int row) {
        return phase[row] == Phase.YIELDING ? bound(row) - side[row] * price[row] * give[row] : bound(row);
    }

    /** Returns the excess over its bound that a row's multiplier pays for, with the sign of its side. */
    double slack(int row, double value) {
        if (phase[row] == Phase.YIELDING) {
            return (y[row] - side[row] * price[row]) * give[row];
        }
        boolean paid = isAtPrice(row) && Double.isInfinite(give[row]) && side[row] * (value - bound(row)) > 0;
        return paid ? value - bound(row) : 0;
    }

    /** Makes a row that is not met at this value a working one, and returns the sign of its multiplier's change. */
    int engage(int row, double value) {
        if (side[row] == 0) {
            side[row] = value > upper[row] ? 1 : -1;
            phase[row] = price[row] > 0 ? Phase.HELD : Phase.YIELDING;
            return side[row];
        }
        boolean beyond = side[row] * (value - bound(row)) > 0;
        phase[row] = beyond ? Phase.YIELDING : Phase.HELD;
        return beyond ? side[row] : -side[row];
    }

    /** Returns the multiple of a change of its multiplier that a working row can take within its phase. */
    double room(int row, double change) {
        if (change == 0 || isFixed(row)) {
            return Double.POSITIVE_INFINITY;
        }
        boolean yielding = phase[row] == Phase.YIELDING;
        double least = yielding ? price[row] : 0;
        double most = yielding ? Double.POSITIVE_INFINITY : price[row];
        return Math.max(0, (side[row] * (side[row] * change > 0 ? most : least) - y[row]) / change);
    }

    /** Stops a row that such a change has brought to the end of its room. */
    void stop(int row, double change) {
        if (side[row] * change > 0 || (phase[row] == Phase.YIELDING && price[row] > 0)) {
            rest(row);
        } else {
            release(row);
        }
    }

    void release(int row) {
        phase[row] = Phase.FREE;
        side[row] = 0;
        y[row] = 0;
    }

    private void rest(int row) {
        phase[row] = Phase.AT_PRICE;
        y[row] = side[row] * price[row];
    }
}
