/** The seams on the Vector API and threads. */
@NullMarked
package dev.squall.engine.cpu;

import org.jspecify.annotations.NullMarked;
