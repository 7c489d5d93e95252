/** Line plots, drawn without a display or installed fonts. */
@NullMarked
package dev.squall.demo.plot;

import org.jspecify.annotations.NullMarked;
