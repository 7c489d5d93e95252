package dev.squall.engine;

/** The time that a piece of work has left. */
public final class Deadline {
    private long started;
    private long allowed;
    private long lastAsked;
    private boolean asked;

    public void start(long nanos) {
        started = System.nanoTime();
        allowed = nanos;
        asked = false;
    }

    public long nanosLeft() {
        return allowed - (System.nanoTime() - started);
    }

    /** Tells whether as much work again as since the last call would end too late. */
    public boolean isNear() {
        long now = System.nanoTime();
        long stride = asked ? now - lastAsked : 0;
        asked = true;
        lastAsked = now;
        return now - started + stride >= allowed;
    }
}
