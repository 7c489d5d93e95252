package dev.squall.qp;

/** When to spend one factorisation on making a solved point exact. The result is kept only if it is better. */
public enum Polishing {
    /** After a cold solve, unless the solver has been prepared for a control loop. */
    AUTO,
    ALWAYS,
    NEVER
}
