/** The seam of a controller's step: from a state to an input, on a device that holds the condensed problem. */
@NullMarked
package dev.squall.engine.step;

import org.jspecify.annotations.NullMarked;
