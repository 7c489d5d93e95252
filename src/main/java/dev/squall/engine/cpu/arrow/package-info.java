/** The block-arrow seam on the Vector API and threads. */
@NullMarked
package dev.squall.engine.cpu.arrow;

import org.jspecify.annotations.NullMarked;
