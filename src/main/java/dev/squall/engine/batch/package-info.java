/** The seam for many problems of one shape, and the arithmetic on their rows that every backend shares. */
@NullMarked
package dev.squall.engine.batch;

import org.jspecify.annotations.NullMarked;
