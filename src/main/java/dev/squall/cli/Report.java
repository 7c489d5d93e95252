package dev.squall.cli;

/** Receives the outcome of each file as soon as it is known. */
interface Report {
    void answered(String file, Answer answer);

    void failed(String file, Failure failure);
}
