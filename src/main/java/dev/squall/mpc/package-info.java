/**
 * Model predictive control. A {@link dev.squall.mpc.LinearMpc} describes a problem in the model's terms, and a
 * {@link dev.squall.mpc.Controller} solves it at every step.
 *
 * <p>Inside, the description is lowered to linear-quadratic stages. A backward Riccati pass gives their unconstrained
 * law, and condensing around that law leaves a QP whose bounds alone depend on the state.
 */
@NullMarked
package dev.squall.mpc;

import org.jspecify.annotations.NullMarked;
