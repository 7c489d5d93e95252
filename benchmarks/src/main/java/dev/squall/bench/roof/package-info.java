/** The suite that sets each family of kernels against what the hardware can do. */
@NullMarked
package dev.squall.bench.roof;

import org.jspecify.annotations.NullMarked;
