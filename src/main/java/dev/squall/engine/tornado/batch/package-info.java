/** Batch machines as kernels, in the Java that {@link dev.squall.engine.tornado.dense} describes. Sizes are compiled in. */
@NullMarked
package dev.squall.engine.tornado.batch;

import org.jspecify.annotations.NullMarked;
