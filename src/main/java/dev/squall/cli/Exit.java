package dev.squall.cli;

/** How a command ends. Of several outcomes, the one with the highest status counts. */
enum Exit {
    SUCCESS(0),
    NOT_SOLVED(1),
    BAD_INPUT(2);

    private final int status;

    Exit(int status) {
        this.status = status;
    }

    static Exit of(boolean solved) {
        return solved ? SUCCESS : NOT_SOLVED;
    }

    int status() {
        return status;
    }
}
