package dev.squall.engine.tornado;

import dev.squall.engine.Device;
import dev.squall.engine.DeviceException;
import dev.squall.engine.DeviceSource;
import java.util.List;

/** Offers TornadoVM's devices. It names no TornadoVM type, so it loads where TornadoVM is absent. */
public final class TornadoSource implements DeviceSource {
    /** The constructor for {@link java.util.ServiceLoader}. */
    public TornadoSource() {}

    @Override
    public List<Device> devices() {
        if (ModuleLayer.boot().findModule("tornado.runtime").isEmpty()) {
            throw new DeviceException("Java was started without TornadoVM: install it, and in your own program pass"
                    + " @$TORNADOVM_HOME/tornado-argfile and Squall's @tornado-config");
        }
        RequiredOptions.check(System.getProperties());
        try {
            return Accelerators.list();
        } catch (RuntimeException | Error e) { // TornadoVM starts in static initialisers, and loads native code.
            throw Faults.of("TornadoVM failed to start", e);
        }
    }

    @Override
    public List<Device> withoutDoubles() {
        return Accelerators.withoutDoubles();
    }

    @Override
    public long allocated(Device device) {
        return Accelerators.allocated(device);
    }
}
