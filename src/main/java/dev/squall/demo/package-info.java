/** Closed loops on simulated robots: a quadrotor that flies a lemniscate, and a humanoid that recovers from a push. */
@NullMarked
package dev.squall.demo;

import org.jspecify.annotations.NullMarked;
