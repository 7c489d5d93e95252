package dev.squall.engine.batch;

/**
 * A controller as a device needs it to pose and conclude the steps of a batch. The start s is the model's state, followed
 * by the input before if {@code states} is larger. The first input follows from s and the variables z, by a stage's
 * <em>law</em>: a row {@code [on s, on the stage's z, constant]} for each input.
 *
 * @param concluding the first law; the inputs' lower and upper bounds and rates; then for each variable and row the one
 *     whose value it takes when time moves on
 * @param posing if the members share the model, the columns of S and then the lower and upper bounds of {@code Ss + Gz}.
 *     Otherwise, for each stage 0…N and one more its first variable and first row; for each stage its law and then its cost
 *     {@code [Hessian, gradient]} on {@code [s; u]}; and for each row {@code [on s, on u, lower, upper]}
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record LoopTables(int modelStates, int states, int inputs, int horizon, double[] concluding, double[] posing) {
    /** Returns the entries of one member's model {@code [A B c]}. */
    public int modelLength() {
        return modelStates * (modelStates + inputs + 1);
    }
}
