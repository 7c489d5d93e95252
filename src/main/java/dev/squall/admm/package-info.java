/** The decisions of ADMM: penalties, operators, probing and when to give up. */
@NullMarked
package dev.squall.admm;

import org.jspecify.annotations.NullMarked;
