/** Devices, and execution plans on them, through TornadoVM. */
@NullMarked
package dev.squall.engine.tornado;

import org.jspecify.annotations.NullMarked;
