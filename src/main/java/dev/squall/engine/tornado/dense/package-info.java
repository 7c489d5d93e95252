/**
 * Dense machines as kernels.
 *
 * <p>Kernels see matrices padded with zeros to the sizes {@code pn} and {@code pm} of a {@link Layout}, which are compiled
 * into them, and read the true sizes from the state. They are written in the Java that TornadoVM compiles correctly: no
 * early returns, {@code &&} or {@code ||}, no barrier inside a branch, and no local array passed to a method.
 * A load never moves above a store, so loops that copy first load everything into a private array.
 */
@NullMarked
package dev.squall.engine.tornado.dense;

import org.jspecify.annotations.NullMarked;
