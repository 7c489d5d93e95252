package dev.squall.engine.step;

/**
 * Solves, from one state p after another,
 *
 * <pre>
 * minimise ½·scale·z'z   subject to   lower ≤ Sp + Gz ≤ upper
 * </pre>
 *
 * where S and G come from running the stages. It works on the multipliers y, with {@code z = −G'y / scale}, and keeps
 * them between steps. It claims nothing: the host judges its {@link Fit}.
 */
public interface StepMachine extends AutoCloseable {
    /**
     * Stages a block of a stage's matrix, which is otherwise zero. With the state x, the inputs v and the variables z:
     *
     * <pre>
     * [ gain  departure ]    v  = −gain·x + departure·z
     * [ a     b         ]    x⁺ = a·x + b·v
     * [ c     d         ]    the rows are c·x + d·v
     * </pre>
     *
     * @param block holds its rows a pitch apart
     */
    void writeBlock(int stage, int top, int left, double[] block, int pitch, int rows, int columns);

    /** Sends the stages, and condenses them on the device. */
    void condense(double scale);

    /**
     * Stages vectors with an entry for each row, which travel with the next state.
     *
     * @param prices the multipliers at which soft rows give way, which ends a search
     * @param sources for each row, the one whose multiplier it takes when a step begins
     */
    void writeVectors(double[] lower, double[] upper, double[] prices, double[] sources, double[] multipliers);

    /**
     * Sends a state, forms the bounds, shifts the multipliers and iterates, in one execution.
     *
     * @param limit the most iterations of the whole step
     * @param brief whether to stop after the first iteration, which only tests the shifted multipliers
     */
    Fit begin(double[] state, double tolerance, int limit, boolean brief);

    /** Goes on with a step that has not finished, in one execution. */
    Fit resume();

    /** Reads the values of the inputs' rows, as the last execution left them. */
    void readInputs(double[] inputs);

    /** Reads the multipliers of the other rows. */
    void readMultipliers(double[] multipliers);

    @Override
    void close();
}
