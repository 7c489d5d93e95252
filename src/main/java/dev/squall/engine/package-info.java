/** The seams between algorithms and hardware, and the arithmetic that every backend shares. */
@NullMarked
package dev.squall.engine;

import org.jspecify.annotations.NullMarked;
