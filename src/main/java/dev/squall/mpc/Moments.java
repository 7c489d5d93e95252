package dev.squall.mpc;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * The derivative of {@link Riccati}. A gradient with respect to its cost is read as the second moment of the first state,
 * and the moments of {@code [state; input]}, summed along the best path, are the gradient with respect to the weights.
 */
final class Moments {
    private static final int MOST_ROUNDS = 44;
    private static final double SETTLED = 1e-14;

    private Moments() {}

    /** Sums for ever, by doubling, under the law of the endless cost. */
    static Block endless(Stage stage, Block cost, Block first) {
        Block signals = signals(stage, cost);
        Block closed = closed(stage, signals);
        Block sum = first.copy();
        for (int round = 0; round < MOST_ROUNDS; round++) {
            Block later = carried(closed, sum);
            sum.add(1, later, 0, 0);
            if (!(later.largest() > SETTLED * sum.largest())) {
                break;
            }
            closed = Block.product(closed, closed);
        }
        return carried(signals, sum);
    }

    /** Sums over this many stages, rounded up to a power of two. */
    static Block finite(Stage stage, int stages, Block first) {
        int states = first.rows;
        Block weight = new Block(states + stage.inputs(), states + stage.inputs())
                .place(stage.q, 0, 0)
                .place(stage.s, states, 0)
                .place(stage.s.transposed(), 0, states)
                .place(stage.r, states, states);
        Deque<Block> laws = new ArrayDeque<>();
        Block cost = new Block(states, states);
        while (laws.size() < stages || Integer.bitCount(laws.size()) > 1) {
            Block signals = signals(stage, cost);
            cost = carried(signals.transposed(), weight)
                    .add(1, carried(closed(stage, signals).transposed(), cost), 0, 0);
            laws.push(signals);
        }
        Block sum = new Block(weight.rows, weight.rows);
        Block moment = first;
        for (Block signals : laws) {
            sum.add(1, carried(signals, moment), 0, 0);
            moment = carried(closed(stage, signals), moment);
        }
        return sum;
    }

    /** Returns the map from the state to itself above the input that is best ahead of this cost. */
    private static Block signals(Stage stage, Block cost) {
        Block ahead = Block.product(stage.b.transposed(), cost);
        Block gain = Block.product(
                Factors.pseudoInverse(stage.r.copy().addProduct(1, ahead, stage.b)),
                stage.s.copy().addProduct(1, ahead, stage.a));
        return new Block(cost.rows + gain.rows, cost.rows)
                .addIdentity(1, 0, 0, cost.rows)
                .add(-1, gain, cost.rows, 0);
    }

    private static Block closed(Stage stage, Block signals) {
        return stage.a.copy().addProduct(1, stage.b, signals.part(signals.columns, 0, stage.inputs(), signals.columns));
    }

    /** Returns {@code map · moment · map'}. */
    private static Block carried(Block map, Block moment) {
        return Block.product(Block.product(map, moment), map.transposed()).symmetrise();
    }
}
