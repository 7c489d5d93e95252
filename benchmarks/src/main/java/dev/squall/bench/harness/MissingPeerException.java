package dev.squall.bench.harness;

/** A peer is not installed, or lacks the hardware it needs. */
final class MissingPeerException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    MissingPeerException(String reason) {
        super(reason);
    }
}
