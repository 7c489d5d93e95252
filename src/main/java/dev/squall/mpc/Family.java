package dev.squall.mpc;

import dev.squall.qp.Memory;
import org.jspecify.annotations.Nullable;

/** The condensed problems of one description at every state. */
final class Family {
    final Layout layout;
    final Lowering lowering;
    final Law law;
    final ParametricQp qp;

    /** Loads a description that the layout holds. */
    Family(Description description, Layout layout, double[] disturbance) {
        double rows = layout.rows.size();
        Memory.requireMatrices(
                "a horizon of " + layout.horizon + " stages", rows + layout.variables(), layout.variables(), 4);
        this.layout = layout;
        lowering = new Lowering(layout);
        law = new Law(layout, lowering.stages);
        qp = new ParametricQp(layout, lowering.stages, law);
        load(description, disturbance);
    }

    /** Returns that of a batch, laid out like an earlier one if there is one, and with its bounds at the state 0. */
    static Family ofBatch(Description description, @Nullable Family earlier) {
        Arguments.require(description.scenarios.isEmpty(), "a batch of controllers takes no scenarios");
        Layout layout = new Layout(description, earlier == null ? null : earlier.layout);
        Family family = new Family(description, layout, new double[description.states]);
        // A Qp cannot hold bounds that have overflowed.
        Arguments.require(
                family.qp.moveTo(new double[layout.states]) != ParametricQp.Outlook.OVERFLOW,
                "the prediction overflows within " + layout.horizon + " stages");
        return family;
    }

    /** Loads a description that the layout holds, and tells what has changed. */
    Lowering.Extent load(Description next, double[] disturbance) {
        Lowering.Extent extent = lowering.lower(next);
        if (extent == Lowering.Extent.MODEL) {
            law.findGains();
        }
        if (extent != Lowering.Extent.VECTORS) {
            qp.matricesChanged();
        }
        retarget(next, disturbance);
        return extent;
    }

    void retarget(Description description, double[] disturbance) {
        lowering.lowerTargets(description, disturbance);
        law.findFeedforward();
        qp.vectorsChanged();
    }

    Path follow(double[] start, double[] departures) {
        return new Path(layout).follow(lowering.stages, law, start, departures);
    }
}
