package dev.squall.engine;

/** The time that a piece of work has left. */
public final class Deadline {
    private long started;
    private long allowed;
    private long lastAsked;
    private boolean asked;
    private boolean near;

    public void start(long nanos) {
        started = System.nanoTime();
        allowed = nanos;
        asked = false;
        near = false;
    }

    public long nanosLeft() {
        return allowed - (System.nanoTime() - started);
    }

    /** Tells whether as much work again as since the last call would end too late. A yes is final. */
    public boolean isNear() {
        long now = System.nanoTime();
        long stride = asked ? now - lastAsked : 0;
        asked = true;
        lastAsked = now;
        near |= now - started + stride >= allowed;
        return near;
    }
}
