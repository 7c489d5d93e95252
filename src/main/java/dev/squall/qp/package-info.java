/** Values: problems, settings, solutions and what their statuses mean. */
@NullMarked
package dev.squall.qp;

import org.jspecify.annotations.NullMarked;
