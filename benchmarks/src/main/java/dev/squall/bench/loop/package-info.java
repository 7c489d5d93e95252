/** Closed loops: the suites {@code mpc} and {@code robots}. */
@NullMarked
package dev.squall.bench.loop;

import org.jspecify.annotations.NullMarked;
