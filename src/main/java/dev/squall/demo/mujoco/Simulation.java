package dev.squall.demo.mujoco;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.ejml.data.DMatrixRMaj;

/** A MuJoCo model of one free-floating robot, and its state. For one thread at a time. */
public final class Simulation implements AutoCloseable {
    /** The robot's root: the first body after the world. */
    private static final int ROOT = 1;

    private static final int FREE_JOINT = 0;
    private static final int RUNGE_KUTTA = 1;
    private static final int LONGEST_MESSAGE = 1000;
    private static final double DIFFERENCE = 1e-6;

    /** A part of the state, with its bit of {@code mjtState}. */
    public enum Part {
        POSITION(1),
        VELOCITY(2),
        CONTROL(6),
        /** A force and a torque on each body. */
        WRENCHES(8);

        private final int flag;

        Part(int bit) {
            flag = 1 << bit;
        }
    }

    /** The derivatives of one step by the state, as displacement and velocity, and by the controls. */
    public record Transition(DMatrixRMaj byState, DMatrixRMaj byControl) {}

    private final Mujoco mujoco;
    private final Arena arena = Arena.ofShared();
    private final MemorySegment model;
    private final MemorySegment data;
    private final Listing listing;
    private final int freedoms;

    Simulation(Mujoco mujoco, Path file) {
        this.mujoco = mujoco;
        try {
            model = owned(compile(file), "mj_deleteModel");
            data = owned(mujoco.callForPointer("mj_makeData", model), "mj_deleteData");
            listing =
                    new Listing(printed((name, format) -> mujoco.call("mj_printFormattedModel", model, name, format)));
            requireOneRobot();
        } catch (RuntimeException e) {
            arena.close();
            throw e;
        }
        freedoms = size(Part.VELOCITY);
    }

    public Listing listing() {
        return listing;
    }

    /** Returns the seconds that one step takes. */
    public double timestep() {
        return listing.model().number("timestep");
    }

    public int size(Part part) {
        return mujoco.callForInt("mj_stateSize", model, part.flag);
    }

    public double[] get(Part part) {
        return result(size(part), values -> mujoco.call("mj_getState", model, data, values, part.flag));
    }

    public void set(Part part, double[] values) {
        try (Arena call = Arena.ofConfined()) {
            mujoco.call("mj_setState", model, data, copy(call, values, part), part.flag);
        }
    }

    /** Starts over from the first keyframe, or from the default pose if there is none. */
    public void reset() {
        mujoco.call("mj_resetDataKeyframe", model, data, 0);
    }

    /** Returns the position of the keyframe of this name, if there is one, and starts over from it. */
    public Optional<double[]> keyframe(String name) {
        try (Arena call = Arena.ofConfined()) {
            int kind = mujoco.callForInt("mju_str2Type", call.allocateFrom("key"));
            int id = mujoco.callForInt("mj_name2id", model, kind, call.allocateFrom(name));
            mujoco.call("mj_resetDataKeyframe", model, data, id);
            return id < 0 ? Optional.empty() : Optional.of(get(Part.POSITION));
        }
    }

    /** Starts over, at rest in a position. */
    public void rest(double[] position) {
        reset();
        set(Part.POSITION, position);
        set(Part.VELOCITY, new double[freedoms]);
    }

    public void step() {
        mujoco.call("mj_step", model, data);
    }

    /** Returns the displacement of the present position from another, with an entry for each degree of freedom. */
    public double[] displacementFrom(double[] position) {
        try (Arena call = Arena.ofConfined()) {
            MemorySegment from = copy(call, position, Part.POSITION);
            MemorySegment to = copy(call, get(Part.POSITION), Part.POSITION);
            return result(freedoms, change -> mujoco.call("mj_differentiatePos", model, change, 1.0, from, to));
        }
    }

    /** Linearises one step at the present state, by centred differences. */
    public Transition transition() {
        int states = 2 * freedoms;
        int controls = size(Part.CONTROL);
        try (Arena call = Arena.ofConfined()) {
            MemorySegment a = call.allocate(JAVA_DOUBLE, (long) states * states);
            MemorySegment b = call.allocate(JAVA_DOUBLE, (long) states * controls);
            mujoco.call("mjd_transitionFD", model, data, DIFFERENCE, true, a, b, NULL, NULL);
            return new Transition(
                    DMatrixRMaj.wrap(states, states, a.toArray(JAVA_DOUBLE)),
                    DMatrixRMaj.wrap(states, controls, b.toArray(JAVA_DOUBLE)));
        }
    }

    /** Returns the force on each degree of freedom that holds the robot at rest in a position, and leaves it there. */
    public double[] holdingForces(double[] position) {
        rest(position);
        mujoco.call("mj_inverse", model, data);
        return printed((name, format) -> mujoco.call("mj_printFormattedData", model, data, name, format)).stream()
                .dropWhile(line -> !line.startsWith("QFRC_INVERSE"))
                .skip(1)
                .limit(freedoms)
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    /** Returns the mass matrix at the present position times an acceleration. */
    public double[] massTimes(double[] acceleration) {
        mujoco.call("mj_fwdPosition", model, data);
        try (Arena call = Arena.ofConfined()) {
            MemorySegment vector = copy(call, acceleration, Part.VELOCITY);
            return result(freedoms, force -> mujoco.call("mj_mulM", model, data, force, vector));
        }
    }

    /** Returns the Jacobian of the whole robot's centre of mass. */
    public DMatrixRMaj centreJacobian() {
        return jacobian(rows -> mujoco.call("mj_jacSubtreeCom", model, data, rows, ROOT));
    }

    /** Returns the Jacobian of a geom's centre. */
    public DMatrixRMaj geomJacobian(int geom) {
        return jacobian(rows -> mujoco.call("mj_jacGeom", model, data, rows, NULL, geom));
    }

    @Override
    public void close() {
        arena.close();
    }

    private DMatrixRMaj jacobian(Consumer<MemorySegment> function) {
        mujoco.call("mj_kinematics", model, data);
        mujoco.call("mj_comPos", model, data);
        return DMatrixRMaj.wrap(3, freedoms, result(3 * freedoms, function));
    }

    private static double[] result(int length, Consumer<MemorySegment> function) {
        try (Arena call = Arena.ofConfined()) {
            MemorySegment values = call.allocate(JAVA_DOUBLE, length);
            function.accept(values);
            return values.toArray(JAVA_DOUBLE);
        }
    }

    private MemorySegment copy(Arena call, double[] values, Part like) {
        if (values.length != size(like)) {
            throw new IllegalArgumentException(like + " has " + size(like) + " entries, not " + values.length);
        }
        return call.allocateFrom(JAVA_DOUBLE, values);
    }

    /** Ties a pointer to this simulation, so that it is freed once and cannot be used afterwards. */
    @SuppressWarnings("restricted")
    private MemorySegment owned(MemorySegment pointer, String destructor) {
        return pointer.reinterpret(arena, freed -> mujoco.call(destructor, freed));
    }

    private MemorySegment compile(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new MujocoException("there is no such file");
        }
        MemorySegment message = arena.allocate(LONGEST_MESSAGE);
        MemorySegment compiled = mujoco.callForPointer(
                "mj_loadXML", arena.allocateFrom(file.toString()), NULL, message, LONGEST_MESSAGE);
        if (compiled.equals(NULL)) {
            throw new MujocoException(
                    "MuJoCo cannot load it: " + message.getString(0).strip());
        }
        return compiled;
    }

    /** Returns the lines that a function prints, given the name of a file and the format of a number. */
    private static List<String> printed(BiConsumer<MemorySegment, MemorySegment> function) {
        try (Arena call = Arena.ofConfined()) {
            Path file = Files.createTempFile("squall-mujoco", ".txt");
            try {
                function.accept(call.allocateFrom(file.toString()), call.allocateFrom("%.17g"));
                return Files.readAllLines(file, ISO_8859_1);
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** MuJoCo ends the process when it is asked for a derivative that it cannot take. */
    private void requireOneRobot() {
        Listing.Entry options = listing.model();
        boolean floats = listing.all("JOINT").stream()
                .limit(1)
                .anyMatch(joint -> joint.number("jnt_type") == FREE_JOINT && joint.number("jnt_bodyid") == ROOT);
        if (!floats) {
            throw new MujocoException("the model's first body must be the robot, on a free joint");
        }
        if (options.number("integrator") == RUNGE_KUTTA) {
            throw new MujocoException("MuJoCo cannot linearise the RK4 integrator: choose Euler or implicitfast");
        }
        if (options.has("na") || options.has("nhistory")) {
            throw new MujocoException("actuators with states of their own, and delays, are not supported");
        }
    }
}
