/** Tree machines on the CPU: sparse panels for the products, and the block-arrow solver for K. */
@NullMarked
package dev.squall.engine.cpu.tree;

import org.jspecify.annotations.NullMarked;
