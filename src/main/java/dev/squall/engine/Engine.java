package dev.squall.engine;

/** A service that implements one seam on some devices. It must load even where its runtime is absent. */
public interface Engine {
    /** Tells whether this engine runs on the device. Starts nothing. */
    boolean drives(Device device);
}
