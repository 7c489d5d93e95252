/** The decisions of the methods that factor at each step: the proximal interior-point method, pivoting and polishing. */
@NullMarked
package dev.squall.ipm;

import org.jspecify.annotations.NullMarked;
