/**
 * Tree machines as kernels: sparse rows for the products, strips for assembly, and the block-arrow solver for K.
 *
 * <p>The host packs the matrices into one array of numbers and one of addresses, so new matrices need no new code. The
 * kernels keep to the Java that {@link dev.squall.engine.tornado.dense} describes.
 */
@NullMarked
package dev.squall.engine.tornado.tree;

import org.jspecify.annotations.NullMarked;
