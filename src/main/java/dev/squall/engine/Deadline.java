package dev.squall.engine;

/** The time that a piece of work has left. */
public final class Deadline {
    private long started;
    private long allowed;
    private long lastAsked;
    private boolean asked;
    private boolean near;

    public void start(long nanos) {
        allowed = nanos;
        started = now();
        asked = false;
        near = false;
    }

    public long nanosLeft() {
        return allowed - (now() - started);
    }

    /** Tells whether as much work again as since the last call would end too late. A yes is final. */
    public boolean isNear() {
        long now = now();
        long stride = asked ? now - lastAsked : 0;
        asked = true;
        lastAsked = now;
        near |= now - started + stride >= allowed;
        return near;
    }

    /** Without a limit time stands still, since reading the clock is a few hundredths of a small solve. */
    private long now() {
        return allowed == Long.MAX_VALUE ? 0 : System.nanoTime();
    }
}
