package dev.squall.demo;

import dev.squall.mpc.Limit;
import dev.squall.mpc.LinearMpc;
import dev.squall.mpc.koopman.Vector3;
import java.util.List;
import java.util.stream.IntStream;

/** A target that moves along x at a steady speed, straight through pillars that stand alternately left and right of it. */
final class Slalom {
    static final double RADIUS = 0.5;
    static final List<Vector3> PILLARS =
            List.of(new Vector3(3, 0.2, 0), new Vector3(6, -0.2, 0), new Vector3(9, 0.2, 0));
    static final double SECONDS = 12;

    private static final Vector3 VELOCITY = Vector3.X;

    /** The price of a metre inside a pillar. It keeps a plan outside if any can be, and a step solvable if none can. */
    private static final double PRICE = 1e4;

    private Slalom() {}

    static Vector3 target(double time) {
        return VELOCITY.times(time);
    }

    /** Returns the distance from the nearest pillar, which is negative inside it. */
    static double clearance(Vector3 position) {
        return PILLARS.stream()
                .mapToDouble(centre -> Math.hypot(position.x() - centre.x(), position.y() - centre.y()) - RADIUS)
                .min()
                .orElseThrow();
    }

    /** Returns a problem of a {@link HoverModel} with the targets and the pillars that lie ahead of a time. */
    static LinearMpc ahead(LinearMpc problem, double time, double period) {
        double[][] targets = new double[problem.horizon() + 1][HoverModel.STATES];
        for (int stage = 0; stage < targets.length; stage++) {
            target(time + stage * period).copyTo(targets[stage], 0);
            VELOCITY.copyTo(targets[stage], HoverModel.VELOCITY);
        }
        List<Limit> pillars = IntStream.rangeClosed(1, problem.horizon())
                .mapToObj(stage -> halfSpaces(target(time + stage * period)))
                .toList();
        return problem.stateReference(targets).limit("pillar", pillars);
    }

    /** Keeps a position behind each pillar's tangent that faces the target, or the rim beside a target that is inside. */
    private static Limit halfSpaces(Vector3 target) {
        double[][] rows = new double[PILLARS.size()][HoverModel.STATES];
        double[] least = new double[rows.length];
        double[] most = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            Vector3 centre = PILLARS.get(i);
            double ahead = target.x() - centre.x();
            double aside = Math.sqrt(Math.max(RADIUS * RADIUS - ahead * ahead, centre.y() * centre.y()));
            Vector3 normal = new Vector3(ahead, -Math.copySign(aside, centre.y()), 0).direction();
            normal.copyTo(rows[i], 0);
            least[i] = normal.dot(centre) + RADIUS;
            most[i] = Double.POSITIVE_INFINITY;
        }
        return Limit.onStates(rows, least, most).soft(PRICE, 0);
    }
}
