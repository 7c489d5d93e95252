package dev.squall.engine.tornado.dense;

import dev.squall.engine.tornado.Routine;
import dev.squall.engine.tornado.machine.Inbox;
import dev.squall.engine.tornado.machine.Outbox;

/** A program as launches, with its upload and its download. */
record Recording(Routine routine, Inbox inbox, Outbox outbox) {}
