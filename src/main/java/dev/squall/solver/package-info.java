/** What users call for QPs, batches, gradients and block-arrow systems. */
@NullMarked
package dev.squall.solver;

import org.jspecify.annotations.NullMarked;
