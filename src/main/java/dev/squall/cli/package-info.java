/** The {@code squall} command. Each subcommand is one class, listed in {@link dev.squall.cli.Main}. */
@NullMarked
package dev.squall.cli;

import org.jspecify.annotations.NullMarked;
