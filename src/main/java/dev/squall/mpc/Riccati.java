package dev.squall.mpc;

/**
 * The cost of repeating one stage without its rows, found by doubling: each round doubles the number of stages that it
 * covers, so modes close to the unit circle need tens of rounds instead of millions.
 *
 * @param converged whether the cost is that of an endless horizon, which solves the algebraic Riccati equation
 */
record Riccati(Block cost, boolean converged) {
    private static final int MOST_ROUNDS = 44;
    private static final double SETTLED = 1e-12;

    /** Doubling inverts the input weight, so one that is singular is raised by this share of the inputs' effect. */
    private static final double LEAST_INPUT_WEIGHT = 1e-9;

    /** A loop is unstable if it gains this much within 2 to the power of {@link #SQUARINGS} stages. */
    private static final double EXPLOSION = 1e100;

    private static final int SQUARINGS = 24;

    /** A weight sees every mode if none of its eigenvalues is below this share of its largest entry. */
    private static final double SEEN = 1e-6;

    /**
     * Returns the endless cost or, if that is infinite, the cost of at least {@code stages} stages. The cheapest law may
     * ignore an unstable mode that has no weight, so the cost is that of the cheapest stable one where there is any.
     */
    static Riccati solve(Stage stage, int stages) {
        Block r = invertibleInputWeight(stage);
        Block decoupling = Factors.solve(r, stage.s);
        Block a = stage.a.copy().addProduct(-1, stage.b, decoupling);
        Block reach = Block.product(stage.b, Factors.solve(r, stage.b.transposed()));
        Block cost = stage.q.copy().addTransposedProduct(-1, stage.s, decoupling);
        Riccati least = doubled(a, reach, cost, new Block(a.rows, a.rows), stages);
        if (reach.largest() == 0 || Factors.positiveDefinite(cost, -SEEN * cost.largest()) || !explodes(a)) {
            return least;
        }
        // From zero, an unweighted unstable mode is ignored or found through round-off, so start where it is seen.
        boolean steadyAlready = least.stabilises(a, reach);
        Block start = least.converged && steadyAlready
                ? least.cost
                : new Block(a.rows, a.rows).addIdentity(Math.max(cost.largest(), 1 / reach.largest()), 0, 0, a.rows);
        Riccati stable = doubledFrom(start, a, reach, cost, stages);
        return stable.converged || (!steadyAlready && stable.stabilises(a, reach)) ? stable : least;
    }

    private boolean stabilises(Block a, Block reach) {
        return !explodes(Block.product(closing(reach, cost), a));
    }

    /** Doubles towards a terminal weight, by restating the stage as a change to that weight and its closed loop. */
    private static Riccati doubledFrom(Block start, Block a, Block reach, Block cost, int stages) {
        Block closing = closing(reach, start);
        Block closed = Block.product(closing, a);
        Block change = cost.copy()
                .addTransposedProduct(1, a, Block.product(start, closed))
                .add(-1, start, 0, 0);
        return doubled(closed, Block.product(closing, reach), change, start, stages);
    }

    /** Doubles a stage whose cost is counted from {@code start}. */
    private static Riccati doubled(Block a, Block firstReach, Block cost, Block start, int stages) {
        Block reach = firstReach.copy();
        Block finite = cost;
        Block lastGrowth = new Block(a.rows, a.rows);
        for (int round = 0; round < MOST_ROUNDS && Double.isFinite(cost.largest()); round++) {
            Block closing = closing(reach, cost);
            Block closed = Block.product(closing, a);
            Block growth = new Block(a.rows, a.rows).addTransposedProduct(1, a, Block.product(cost, closed));
            Block further = Block.product(Block.product(a, Block.product(closing, reach)), a.transposed());
            reach.add(1, further, 0, 0).symmetrise();
            Block twice = Block.product(a, closed);
            boolean repeats = alike(a, twice) && settled(further, reach);
            a = twice;
            cost = cost.copy().add(1, growth, 0, 0).symmetrise();
            Block whole = start.copy().add(1, cost, 0, 0);
            if (settled(growth, start.copy().add(1, whole, 0, 0))) {
                return new Riccati(whole, true);
            }
            if (1L << round < stages) {
                finite = cost;
            } else if (repeats && alike(lastGrowth.add(1, lastGrowth, 0, 0), growth)) {
                // The inputs have done all they can, and every further stage costs the same, as under gravity.
                break;
            }
            lastGrowth = growth;
        }
        return new Riccati(start.copy().add(1, finite, 0, 0), false);
    }

    /** Returns what turns the model into the closed loop that is best for this cost. */
    private static Block closing(Block reach, Block cost) {
        return Factors.solve(Block.identity(cost.rows).addProduct(1, reach, cost), Block.identity(cost.rows));
    }

    private static boolean explodes(Block loop) {
        Block power = loop;
        for (int round = 0; round < SQUARINGS && power.rows * power.largest() >= 1; round++) {
            power = Block.product(power, power);
            if (!(power.largest() < EXPLOSION)) {
                return true;
            }
        }
        return false;
    }

    /** Judges each state on its own scale, so that a lightly weighted slow mode is not cut short. */
    private static boolean settled(Block growth, Block cost) {
        double floor = SETTLED * cost.largest();
        boolean settled = Double.isFinite(floor);
        for (int i = 0; i < cost.rows; i++) {
            settled &= Math.abs(growth.get(i, i)) <= SETTLED * Math.max(cost.get(i, i), floor);
        }
        return settled;
    }

    private static boolean alike(Block a, Block b) {
        return a.copy().add(-1, b, 0, 0).largest() <= SETTLED * a.largest();
    }

    private static Block invertibleInputWeight(Stage stage) {
        Block r = stage.r.copy();
        if (Factors.positiveDefinite(r, -SETTLED * r.largest())) {
            return r;
        }
        double effect = stage.q.largest() * stage.b.largest() * stage.b.largest();
        double scale = r.largest() > 0 ? r.largest() : effect;
        return r.addIdentity(scale > 0 ? LEAST_INPUT_WEIGHT * scale : 1, 0, 0, r.rows);
    }
}
