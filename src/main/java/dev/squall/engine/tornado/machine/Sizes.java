package dev.squall.engine.tornado.machine;

import dev.squall.engine.Reg;

/** Where the state on a device holds the true n and N: after the registers. */
public final class Sizes {
    public static final int VARIABLES = Reg.COUNT;
    public static final int ROWS = Reg.COUNT + 1;

    private Sizes() {}
}
