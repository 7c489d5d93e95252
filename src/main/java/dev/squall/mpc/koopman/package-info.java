/** Quadrotor control through a Koopman lift, which makes the dynamics linear but for the input matrix. */
@NullMarked
package dev.squall.mpc.koopman;

import org.jspecify.annotations.NullMarked;
