/** The command line of the benchmarks. */
@NullMarked
package dev.squall.bench;

import org.jspecify.annotations.NullMarked;
