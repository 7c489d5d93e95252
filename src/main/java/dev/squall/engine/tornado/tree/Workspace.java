package dev.squall.engine.tornado.tree;

import dev.squall.engine.Device;
import dev.squall.engine.Op;
import dev.squall.engine.Program;
import dev.squall.engine.Reg;
import dev.squall.engine.Stripes;
import dev.squall.engine.tornado.Plan;
import dev.squall.engine.tornado.Routine;
import dev.squall.engine.tornado.machine.Inbox;
import dev.squall.engine.tornado.machine.WorkspacePool;
import dev.squall.engine.tornado.tree.Recorder.Recording;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The device memory and compiled code of one layout. It outlives the machines that borrow it. */
final class Workspace implements WorkspacePool.Item {
    /** A program as one routine, or as one before its iterations and one after. */
    private record Course(Recording first, @Nullable Recording afterIterations, boolean factors, boolean inverts) {}

    /** The registers of the machine that has borrowed this. */
    private double[] registers = {};

    private final Layout layout;
    private final Inbox inbox;
    private final Ferry ferry;
    private final Iterations iterations;
    private final Map<Program, Course> courses = new EnumMap<>(Program.class);
    private final Consumer<Recording> runner = this::run;
    private final Plan plan;

    Workspace(Device device, Layout layout) {
        this.layout = layout;
        MatrixSteps steps = new MatrixSteps(device, layout);
        Recorder recorder = new Recorder(layout, steps);
        inbox = recorder.inbox;
        ferry = new Ferry(layout.capacity(), steps.w, steps.table, steps.values);
        iterations = new Iterations(recorder, steps);
        for (Program program : Program.PORTABLE) {
            courses.put(program, record(program.steps(), recorder, steps));
        }
        List<Routine> routines = new ArrayList<>(ferry.routines());
        routines.addAll(recorder.routines());
        plan = new Plan(device, routines);
    }

    void load(Image image, Stripes stripes) {
        iterations.forgetFactor();
        ferry.write(plan, stripes, image);
    }

    void write(int vector, double[] values, Stripes stripes) {
        ferry.write(plan, stripes, vector * layout.stride(), values, layout.rows());
    }

    void read(int vector, double[] values, Stripes stripes) {
        ferry.read(plan, stripes, vector * layout.stride(), values, layout.rows());
    }

    /** Runs a program with these input registers, and sets the output ones. */
    void run(Program program, double[] registers) {
        Course course = Objects.requireNonNull(courses.get(program));
        use(registers);
        run(course.first);
        if (course.inverts) {
            iterations.factored((int) registers[Reg.SLOT]);
        } else if (course.factors) {
            iterations.forgetFactor();
        }
        if (course.afterIterations != null) {
            int steps = iterations.run(registers, runner);
            run(course.afterIterations);
            registers[Reg.STEPS_DONE] = steps;
        }
    }

    /** Runs every routine once. */
    void compile(double[] registers, Stripes stripes) {
        for (Program program : Program.PORTABLE) {
            run(program, registers);
        }
        iterations.recordings().forEach(runner);
        iterations.forgetFactor();
        read(0, new double[layout.rows()], stripes);
    }

    @Override
    public Plan plan() {
        return plan;
    }

    @Override
    public Layout layout() {
        return layout;
    }

    private void use(double[] current) {
        registers = current;
        inbox.writeHeader(registers, layout.variables(), layout.rows());
    }

    private void run(Recording recording) {
        plan.run(recording.routine());
        recording.readRegisters(registers);
    }

    private static Course record(List<Op> ops, Recorder recorder, MatrixSteps steps) {
        int split = ops.indexOf(new Op.Iterate());
        return new Course(
                recorder.record(split < 0 ? ops : ops.subList(0, split)),
                split < 0 ? null : recorder.record(steps::finishIterations, ops.subList(split + 1, ops.size())),
                ops.stream().anyMatch(Op.Factor.class::isInstance),
                ops.contains(new Op.Invert()));
    }
}
