package dev.squall.engine.tornado;

import java.lang.reflect.Field;
import java.util.List;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;

/** The private fields of TornadoVM that Squall must reach, in packages that it leaves open. */
final class Internals {
    private Internals() {}

    /** Returns the list to which a plan appends at every execution, and which it never empties. */
    static List<?> results(TornadoExecutionPlan plan) {
        try {
            return (List<?>) field(plan, "planResults").get(plan);
        } catch (ReflectiveOperationException e) {
            throw Faults.unsupported(e);
        }
    }

    /** Lets a graph launch one task many times. It keeps such a task once, but would count and index it every time. */
    static void countDistinctTasks(TaskGraph graph) {
        try {
            Object implementation = field(graph, "taskGraphImpl").get(graph);
            Object context = field(implementation, "executionContext").get(implementation);
            List<?> tasks = (List<?>) field(context, "tasks").get(context);
            field(context, "nextTask").setInt(context, tasks.size());
        } catch (ReflectiveOperationException e) {
            throw Faults.unsupported(e);
        }
    }

    private static Field field(Object owner, String name) throws NoSuchFieldException {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
