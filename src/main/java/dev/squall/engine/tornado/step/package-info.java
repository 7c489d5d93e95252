/** A controller's step as kernels, written within the limits that the dense kernels' package lists. No choice may
 * decide where a loop ends: TornadoVM drops what follows such a loop. */
@NullMarked
package dev.squall.engine.tornado.step;

import org.jspecify.annotations.NullMarked;
