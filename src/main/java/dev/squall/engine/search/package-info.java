/** The dual active-set method of the CPU, for controllers and for prepared solvers. */
@NullMarked
package dev.squall.engine.search;

import org.jspecify.annotations.NullMarked;
