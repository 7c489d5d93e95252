package dev.squall.engine.tornado;

import dev.squall.engine.DeviceException;

/** Turns whatever TornadoVM throws into an error of one line. */
final class Faults {
    private Faults() {}

    static DeviceException unsupported(ReflectiveOperationException fault) {
        return of("this version of TornadoVM is not supported", fault);
    }

    static DeviceException of(String what, Throwable fault) {
        Throwable root = fault;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        String reason = root.getMessage() == null ? root.toString() : root.getMessage();
        String plain = reason.replaceAll("(?s)Stacktrace:.*|\\e\\[\\d+m", "").replaceAll("\\s+", " ");
        return new DeviceException(what + ": " + plain.strip(), fault);
    }
}
