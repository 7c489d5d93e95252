package dev.squall.mpc.koopman;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.demo.RigidBodyQuadrotor;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LiftTest {
    private static final Airframe X2 = RigidBodyQuadrotor.X2;
    private static final Lift LIFT = new Lift(X2);

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void theMotionComesBackFromItsLift(int seed) {
        Motion motion = tumbling(new Random(seed), 2);
        assertArrayEquals(entries(motion), entries(Lift.motion(Lift.of(motion))), 1e-13);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void theLiftedModelFollowsTheNonlinearPlant(int seed) {
        Random random = new Random(seed);
        Motion motion = tumbling(random, 2);
        double[] commands = random.doubles(4, 0, 13).toArray();
        double[] slope = plantSlope(motion, commands);
        double[] drift = Lift.of(motion);
        Lift.drift(drift);
        double[] response = LIFT.response(motion, X2.wrench(commands));
        double[] remainder = LIFT.remainder(motion);
        double[] model = IntStream.range(0, Lift.STATES)
                .mapToDouble(i -> drift[i] + response[i] + remainder[i])
                .toArray();
        assertArrayEquals(slope, model, 1e-3);
    }

    @Test
    void theSeriesAreThoseOfTheExponential() {
        double[] v = new Random(4).doubles(Lift.STATES).toArray();
        assertArrayEquals(Lift.drifted(v, 2), Lift.drifted(Lift.drifted(v, 0.5), 1.5), 1e-12);
        double[] drifted = Lift.drifted(v, 2);
        double[] change = IntStream.range(0, Lift.STATES)
                .mapToDouble(i -> drifted[i] - v[i])
                .toArray();
        double[] held = Lift.held(v, 2);
        Lift.drift(held);
        assertArrayEquals(change, held, 1e-12);
    }

    @Test
    void aSetpointsWrenchKeepsThePlantOnItsPath() {
        RigidBodyQuadrotor plant = new RigidBodyQuadrotor(X2);
        plant.place(circling(0).motion());
        for (int step = 0; step < 1000; step++) {
            plant.fly(X2.commands(circling((step + 0.5) * 1e-3).wrench()), 1e-3);
        }
        assertArrayEquals(entries(circling(1).motion()), entries(plant.motion()), 1e-4);
        assertTrue(plant.motion().rate().length() > 0.5);
    }

    private static Setpoint circling(double time) {
        return Setpoint.on(t -> new Vector3(Math.cos(2 * t), Math.sin(2 * t), t * t), time, X2);
    }

    private static double[] plantSlope(Motion motion, double[] commands) {
        double seconds = 1e-8;
        RigidBodyQuadrotor plant = new RigidBodyQuadrotor(X2);
        plant.place(motion);
        plant.fly(commands, seconds);
        double[] before = Lift.of(motion);
        double[] after = Lift.of(plant.motion());
        return IntStream.range(0, Lift.STATES)
                .mapToDouble(i -> (after[i] - before[i]) / seconds)
                .toArray();
    }

    private static Motion tumbling(Random random, double size) {
        Vector3 up = vector(random, 1).direction();
        Vector3 left = up.cross(vector(random, 1)).direction();
        return new Motion(
                vector(random, size),
                vector(random, size),
                new Matrix3(left.cross(up), left, up),
                vector(random, size));
    }

    private static Vector3 vector(Random random, double size) {
        return Vector3.at(random.doubles(3, -size, size).toArray(), 0);
    }

    private static double[] entries(Motion motion) {
        double[] entries = new double[18];
        new Matrix3(motion.position(), motion.velocity(), motion.rate()).copyTo(entries, 0);
        motion.rotation().copyTo(entries, 9);
        return entries;
    }
}
