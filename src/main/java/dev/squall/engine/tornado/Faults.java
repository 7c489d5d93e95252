package dev.squall.engine.tornado;

import dev.squall.engine.DeviceException;
import java.util.regex.Pattern;

/** Turns whatever TornadoVM throws into an error of one line. */
final class Faults {
    /** Stack traces, colours and TornadoVM's own jargon. */
    private static final Pattern NOISE =
            Pattern.compile("(?s)Stacktrace:.*|\\e\\[\\d+m|\\[ERROR]|Bailout is disabled\\.\\s*Reason:");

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
        String plain = NOISE.matcher(reason).replaceAll("").replaceAll("\\s+", " ");
        return new DeviceException(what + ": " + plain.strip(), fault);
    }

    /** Cleans up after a fault and returns it, so that a second fault cannot hide the cause. */
    static <F extends RuntimeException> F afterCleaningUp(F fault, Runnable cleanUp) {
        try {
            cleanUp.run();
        } catch (RuntimeException e) {
            fault.addSuppressed(e);
        }
        return fault;
    }
}
