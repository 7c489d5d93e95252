package dev.squall.mpc;

/** The best path of one scenario without its limits. Its law is brought up to date only when it is asked for. */
final class Unlimited {
    private final Branch branch;
    private final Law law;
    private final Path path;
    private final double[] noDepartures;

    private boolean gainsKnown;
    private boolean feedforwardKnown;

    Unlimited(Branch branch) {
        this.branch = branch;
        law = new Law(branch.layout, branch.lowering.stages);
        path = new Path(branch.layout);
        noDepartures = new double[branch.layout.variables()];
    }

    /** Returns the one for a scenario whose matrices may have changed. */
    Unlimited of(Branch next) {
        gainsKnown = false;
        return next.equals(branch) ? this : new Unlimited(next);
    }

    void retarget() {
        feedforwardKnown = false;
    }

    /** Returns the path from a start, which the next call overwrites. Allocates nothing. */
    Path from(double[] start) {
        return follow(path, start);
    }

    Path copyFrom(double[] start) {
        return follow(new Path(branch.layout), start);
    }

    private Path follow(Path target, double[] start) {
        if (!gainsKnown) {
            law.findGains();
        }
        if (!gainsKnown || !feedforwardKnown) {
            law.findFeedforward();
        }
        gainsKnown = true;
        feedforwardKnown = true;
        return target.follow(branch.lowering.stages, law, start, noDepartures);
    }
}
