package dev.squall.engine.tree;

import dev.squall.engine.Machine;
import dev.squall.qp.Matrix;

/**
 * A machine whose K is a block-arrow matrix for any penalties. No inverse is ever formed: an operator is K's factor, and
 * {@link dev.squall.engine.Op.Iterate} solves with it, over all rows.
 */
public interface TreeMachine extends Machine {
    /**
     * Takes P, and as C the listed rows of A. Both must fit the shape as {@link TreePattern} says, and are fastest with
     * the rows of each scenario and stage together. Factors and operators are stale afterwards; vectors are kept.
     */
    void load(Matrix p, Matrix a, int[] rows);
}
