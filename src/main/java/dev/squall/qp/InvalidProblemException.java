package dev.squall.qp;

/** Data that cannot be solved as given. The message names the entry and the cause. */
public class InvalidProblemException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    public InvalidProblemException(String message) {
        super(message);
    }
}
