package dev.squall.bench.roof;

import dev.squall.bench.harness.Wire;

/**
 * The least that a call has to do.
 *
 * @param bytes what it reads and writes, if nothing is read twice within one pass over a matrix
 * @param footprint the distinct bytes among them, which decide the level of memory that holds them
 * @param operations its additions and multiplications
 */
record Work(double bytes, double footprint, double operations) {
    /** Returns the work of some products of a matrix and a vector. */
    static Work passes(int count, double entries, int entryBytes) {
        return new Work(count * entries * entryBytes, entries * entryBytes, 2.0 * count * entries);
    }

    /** Returns this work followed by a smaller one. */
    Work then(Work other) {
        return new Work(bytes + other.bytes, footprint, operations + other.operations);
    }

    void send(Wire wire) {
        wire.send(bytes, footprint, operations);
    }
}
