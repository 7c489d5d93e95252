package dev.squall.engine.tornado;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.List;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.common.TornadoDevice;

/**
 * What Squall needs of TornadoVM beyond its API: private fields in packages that it leaves open, and public methods of
 * its backends, which are optional modules.
 */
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

    /** Returns the bytes that TornadoVM would still allocate on a device, by its own account. */
    static long allowance(TornadoDevice device) {
        Object provider = call(device.getDeviceContext(), "getBufferProvider");
        try {
            return field(provider.getClass().getSuperclass(), "currentMemoryAvailable")
                    .getLong(provider);
        } catch (ReflectiveOperationException e) {
            throw Faults.unsupported(e);
        }
    }

    /**
     * Cleans up after a plan failed to record a CUDA graph, before that plan is closed. The cuda backend keeps the writes
     * that it put off during the recording in a list for the whole device, and every later recording would fail on them.
     * Only a recording that succeeds empties the list, so an empty one is made.
     */
    static void abandonRecording(TornadoDevice device, long plan) {
        Object context = device.getDeviceContext();
        if (!(Boolean) call(context, "isStreamCapturing", plan)) {
            call(context, "beginExecutionGraphCapture", plan);
        }
        call(context, "destroyExecutionGraph", (Long) call(context, "endExecutionGraphCaptureAndInstantiate", plan));
    }

    /** Calls a public method of a backend by its name. */
    static Object call(Object target, String method, Long... arguments) {
        Class<?>[] types = new Class<?>[arguments.length];
        Arrays.fill(types, long.class);
        try {
            return target.getClass().getMethod(method, types).invoke(target, (Object[]) arguments);
        } catch (InvocationTargetException e) {
            throw Faults.of("TornadoVM's " + method + " failed", e);
        } catch (ReflectiveOperationException e) {
            throw Faults.unsupported(e);
        }
    }

    private static Field field(Object owner, String name) throws NoSuchFieldException {
        return field(owner.getClass(), name);
    }

    private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
        Field field = owner.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
