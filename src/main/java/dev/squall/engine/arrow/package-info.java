/** The seam of the block-arrow Cholesky solver, and the elimination schedule that every backend follows. */
@NullMarked
package dev.squall.engine.arrow;

import org.jspecify.annotations.NullMarked;
