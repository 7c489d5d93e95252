package dev.squall.mpc;

import dev.squall.qp.Memory;
import org.jspecify.annotations.Nullable;

/** The condensed problems of one description at every state, as a batch needs them. */
final class Family {
    final Layout layout;
    final Lowering lowering;
    final Law law;
    final ParametricQp qp;

    /** Lays a description out, like an earlier family if there is one, and loads it. */
    Family(Description description, @Nullable Family earlier) {
        Arguments.require(description.scenarios.isEmpty(), "a batch of controllers takes no scenarios");
        layout = new Layout(description, earlier == null ? null : earlier.layout);
        double rows = layout.rows.size();
        Memory.requireMatrices(
                "a horizon of " + layout.horizon + " stages", rows + layout.variables(), layout.variables(), 4);
        lowering = new Lowering(layout);
        law = new Law(layout, lowering.stages);
        qp = new ParametricQp(layout, lowering.stages, law);
        load(description);
        // A Qp cannot hold bounds that have overflowed.
        Arguments.require(
                qp.moveTo(new double[layout.states]) != ParametricQp.Outlook.OVERFLOW,
                "the prediction overflows within " + layout.horizon + " stages");
    }

    /** Loads a description that the layout holds, with no disturbance, and tells whether the matrices have changed. */
    boolean load(Description next) {
        Lowering.Extent extent = lowering.lower(next);
        if (extent == Lowering.Extent.MODEL) {
            law.findGains();
        }
        if (extent != Lowering.Extent.VECTORS) {
            qp.matricesChanged();
        }
        retarget(next, new double[next.states]);
        return extent != Lowering.Extent.VECTORS;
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
