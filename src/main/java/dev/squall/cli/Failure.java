package dev.squall.cli;

import dev.squall.demo.mujoco.MujocoException;
import dev.squall.engine.DeviceException;
import dev.squall.qp.InvalidProblemException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;

/** What went wrong, as the user hears of it: a message in place of a stack trace, and an exit status. */
record Failure(String message, Exit exit) {
    static Failure of(Throwable fault) {
        String message = String.valueOf(fault.getMessage());
        return switch (fault) {
            case InvalidProblemException _,
                    InvalidPathException _,
                    DeviceException _,
                    MujocoException _,
                    IOException _ -> new Failure(message, Exit.BAD_INPUT);
            case OutOfMemoryError _ -> new Failure("the problem does not fit in memory: " + message, Exit.BAD_INPUT);
            default -> new Failure("internal error: " + fault, Exit.NOT_SOLVED);
        };
    }

    /** Prints the message and returns the exit status. */
    int tell(PrintWriter err) {
        Words.tell(err, message);
        return exit.status();
    }

    /** Returns this failure with a message that starts with the file's name. */
    Failure in(String file) {
        return message.startsWith(file + ": ") ? this : new Failure(file + ": " + message, exit);
    }
}
