package dev.squall.engine;

/**
 * Something to solve on.
 *
 * @param id what settings call it: {@code cpu}, or a backend and an index such as {@code cuda:0}
 * @param memory its size in bytes
 */
public record Device(String id, String name, Backend backend, Kind kind, long memory) {
    /** What runs the arithmetic: the JVM, or one of TornadoVM's backends, fastest first. */
    public enum Backend {
        JAVA,
        CUDA,
        PTX,
        OPENCL
    }

    /** The hardware. An OpenCL device may be a CPU. */
    public enum Kind {
        CPU,
        GPU
    }
}
