/** Tables and plots made from a suite's output. */
@NullMarked
package dev.squall.bench.report;

import org.jspecify.annotations.NullMarked;
