package dev.squall.engine;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Threads that share loops a few microseconds long. Workers start on first use, spin briefly between loops and then
 * sleep. The caller claims parts like any worker, so it never waits for one to wake. Nothing is allocated per loop.
 */
public final class Team implements AutoCloseable {
    private static final long SPIN_NANOS = 200_000;
    private static final int SPINS_BEFORE_YIELD = 2_000;

    private final int size;
    private final AtomicInteger unfinished = new AtomicInteger();
    private final AtomicInteger sleepers = new AtomicInteger();

    /** The loop's length in the high half, and its next unclaimed part in the low half. */
    private final AtomicLong claims = new AtomicLong();

    private Thread[] workers = new Thread[0];
    private volatile IntConsumer body = _ -> {};
    private volatile @Nullable Throwable failure;
    private volatile boolean closed;

    /** Makes a team of this many threads, the caller's included, but of no more than there are cores. */
    public Team(int threads) {
        size = Math.min(threads, Runtime.getRuntime().availableProcessors());
    }

    public int size() {
        return size;
    }

    /** Calls {@code part} for 0 to {@code parts - 1}, started in that order, and returns when all are done. */
    public void run(int parts, IntConsumer part) {
        if (size == 1 || parts <= 1) {
            runAlone(parts, part);
            return;
        }
        body = part;
        unfinished.set(parts);
        claims.set((long) parts << Integer.SIZE);
        wake();
        work();
        for (int spins = 0; unfinished.get() > 0; spins++) {
            pause(spins);
        }
        Throwable thrown = failure;
        if (thrown != null) {
            failure = null;
            throw new IllegalStateException("a worker thread failed", thrown);
        }
    }

    /** Like {@link #run(int, IntConsumer)}, but stays on the caller's thread unless sharing is worth its cost. */
    public void run(int parts, boolean worthSharing, IntConsumer part) {
        if (worthSharing) {
            run(parts, part);
        } else {
            runAlone(parts, part);
        }
    }

    @Override
    public void close() {
        closed = true;
        for (Thread worker : workers) {
            LockSupport.unpark(worker);
        }
    }

    private static void runAlone(int parts, IntConsumer part) {
        for (int i = 0; i < parts; i++) {
            part.accept(i);
        }
    }

    private void wake() {
        if (workers.length == 0) {
            workers = new Thread[size - 1];
            for (int i = 0; i < workers.length; i++) {
                workers[i] = Thread.ofPlatform().daemon().name("squall-worker").start(this::serve);
            }
        } else if (sleepers.get() > 0) {
            for (Thread worker : workers) {
                LockSupport.unpark(worker);
            }
        }
    }

    private void serve() {
        while (!closed) {
            work();
            long idleSince = System.nanoTime();
            for (int spins = 0; !hasWork(claims.get()) && !closed; spins++) {
                if (System.nanoTime() - idleSince < SPIN_NANOS) {
                    pause(spins);
                } else {
                    sleep();
                }
            }
        }
    }

    private void sleep() {
        sleepers.incrementAndGet();
        if (!hasWork(claims.get()) && !closed) {
            LockSupport.park(this);
        }
        sleepers.decrementAndGet();
    }

    private void work() {
        for (long claim = claims.get(); hasWork(claim); claim = claims.get()) {
            if (claims.compareAndSet(claim, claim + 1)) {
                try {
                    // The loop cannot end, and so its body cannot change, before this part is counted.
                    body.accept((int) claim);
                } catch (RuntimeException | Error e) {
                    failure = e;
                } finally {
                    unfinished.decrementAndGet();
                }
            }
        }
    }

    private static boolean hasWork(long claim) {
        return (int) claim < (int) (claim >>> Integer.SIZE);
    }

    /** Waits a moment for another thread, after this many such waits. */
    @SuppressWarnings("ThreadPriorityCheck") // On a busy machine the thread we wait for may need this core.
    public static void pause(int spins) {
        if (spins < SPINS_BEFORE_YIELD) {
            Thread.onSpinWait();
        } else {
            Thread.yield();
        }
    }
}
