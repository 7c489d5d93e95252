/** The suites that solve whole quadratic programs. */
@NullMarked
package dev.squall.bench.qp;

import org.jspecify.annotations.NullMarked;
