package dev.squall.engine.tornado.arrow;

import java.util.List;

/**
 * A visit in a kernel's encoding.
 *
 * @param steps they do not depend on each other. Each is the orders that one slot carries out in consecutive rounds.
 */
record Task(Visit visit, List<List<int[]>> steps) {}
