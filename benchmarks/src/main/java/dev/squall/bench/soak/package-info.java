/** Long runs that look for leaks, false statuses and slow steps. */
@NullMarked
package dev.squall.bench.soak;

import org.jspecify.annotations.NullMarked;
