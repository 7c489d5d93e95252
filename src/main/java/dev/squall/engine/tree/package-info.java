/** The seam for quadratic programs whose variables form a scenario tree. */
@NullMarked
package dev.squall.engine.tree;

import org.jspecify.annotations.NullMarked;
