package dev.squall.mpc;

/**
 * One stage of a linear-quadratic problem, with state x and free inputs v, of which there may be none:
 *
 * <pre>
 * dynamics   x⁺ = a·x + b·v + offset
 * cost       ½x'·q·x + v'·s·x + ½v'·r·v + stateGradient'x + inputGradient'v
 * rows       lower ≤ c·x + d·v ≤ upper
 * </pre>
 *
 * The last stage of a horizon has no inputs, and its dynamics are unused.
 */
final class Stage {
    // These and q are the model's own blocks, unless the state has been extended.
    Block a;
    Block b;
    final double[] offset;

    Block q;
    final Block s;
    final Block r;
    final double[] stateGradient;
    final double[] inputGradient;

    final Block c;
    final Block d;
    final double[] lower;
    final double[] upper;

    /** Which inputs a hard row fixes by itself, and at what values. The others have 0. */
    final boolean[] fixed;

    final double[] fixedAt;

    Stage(int states, int inputs, int rows) {
        a = new Block(states, states);
        b = new Block(states, inputs);
        offset = new double[states];
        q = new Block(states, states);
        s = new Block(inputs, states);
        r = new Block(inputs, inputs);
        stateGradient = new double[states];
        inputGradient = new double[inputs];
        c = new Block(rows, states);
        d = new Block(rows, inputs);
        lower = new double[rows];
        upper = new double[rows];
        fixed = new boolean[inputs];
        fixedAt = new double[inputs];
    }

    int inputs() {
        return b.columns;
    }
}
