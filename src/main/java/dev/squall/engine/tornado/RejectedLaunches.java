package dev.squall.engine.tornado;

import uk.ac.manchester.tornado.api.common.Event;
import uk.ac.manchester.tornado.api.common.TornadoDevice;

/**
 * Finds launches that OpenCL rejected. TornadoVM only prints the error and goes on to the next kernel, so the run is
 * still counted. The one trace is a null event in the plan's ring of recent events.
 */
final class RejectedLaunches {
    private final int ringSize = Integer.getInteger("tornado.max.events", 0);
    private final TornadoDevice device;
    private final long plan;
    private boolean found;

    RejectedLaunches(TornadoDevice device, long plan) {
        this.device = device;
        this.plan = plan;
    }

    /** Looks through the ring, which must be done before it has gone round. */
    void search() {
        for (int slot = 0; slot < ringSize && !found; slot++) {
            Event event;
            try {
                event = device.resolveEvent(plan, slot);
            } catch (NullPointerException _) { // The ring has not been filled this far.
                return;
            }
            found = (Long) Internals.call(event, "getOclEventID") == 0;
        }
    }

    boolean found() {
        return found;
    }
}
