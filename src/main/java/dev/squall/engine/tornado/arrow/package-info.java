/**
 * The block-arrow Cholesky solver as TornadoVM kernels.
 *
 * <p>Blocks are cut into square tiles. The host works out once, for one scenario, which tile products the schedule
 * needs and which of them can go at the same time, and writes that down as scripts. Three small kernels follow the
 * scripts, so one factor kernel and one solve kernel serve every shape and every schedule.
 */
@NullMarked
package dev.squall.engine.tornado.arrow;

import org.jspecify.annotations.NullMarked;
