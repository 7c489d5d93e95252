/** What all suites share: choosing cases and solvers, timing, checking answers, and driving peers. */
@NullMarked
package dev.squall.bench.harness;

import org.jspecify.annotations.NullMarked;
