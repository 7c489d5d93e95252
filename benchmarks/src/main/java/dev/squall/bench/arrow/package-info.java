/** The suite that factors and solves block-arrow systems. */
@NullMarked
package dev.squall.bench.arrow;

import org.jspecify.annotations.NullMarked;
