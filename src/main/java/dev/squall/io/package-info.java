/** File formats. {@link dev.squall.io.ProblemFile} reads a QP, and {@link dev.squall.io.ModelFile} a model. */
@NullMarked
package dev.squall.io;

import org.jspecify.annotations.NullMarked;
