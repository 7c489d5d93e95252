/** File formats. {@link dev.squall.io.ProblemFile} reads a problem from any of them. */
@NullMarked
package dev.squall.io;

import org.jspecify.annotations.NullMarked;
