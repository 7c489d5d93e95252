/** The decisions of the proximal interior-point method and of polishing. */
@NullMarked
package dev.squall.ipm;

import org.jspecify.annotations.NullMarked;
