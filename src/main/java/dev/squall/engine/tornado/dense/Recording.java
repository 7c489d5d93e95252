package dev.squall.engine.tornado.dense;

import dev.squall.engine.tornado.Routine;

/** A program as launches, with its upload and its download. */
record Recording(Routine routine, Inbox inbox, Outbox outbox) {}
