/** What the machines of every structure share on a device: sweeps, mailboxes, ADMM's row update and reuse. */
@NullMarked
package dev.squall.engine.tornado.machine;

import org.jspecify.annotations.NullMarked;
