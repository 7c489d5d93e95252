package dev.squall.engine.tornado;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import uk.ac.manchester.tornado.api.WorkerGrid;
import uk.ac.manchester.tornado.api.WorkerGrid1D;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** A kernel with its arguments and its grid. Tasks get their names from the plan. */
record Launch(int groups, int groupSize, Function<String, TaskPackage> task) {
    /** Returns the arguments that live in device memory. */
    List<Object> arrays() {
        return parameters().stream().skip(1).filter(Launch::isArray).toList();
    }

    /** Returns all that the compiler builds into the code. Launches with equal signatures can share it. */
    List<Object> signature() {
        List<Object> signature = new ArrayList<>(List.of(groups, groupSize));
        for (Object parameter : parameters()) {
            signature.add(isArray(parameter) ? List.of(parameter.getClass(), length(parameter)) : parameter);
        }
        return signature;
    }

    /** Returns how many bytes this takes in a task graph's description. */
    int bytes() {
        return 10 + 5 * parameters().size();
    }

    WorkerGrid grid() {
        WorkerGrid grid = new WorkerGrid1D(Math.multiplyExact(groups, groupSize));
        grid.setLocalWork(groupSize, 1, 1);
        return grid;
    }

    /** Returns the kernel, then its arguments. */
    private List<Object> parameters() {
        return Arrays.asList(task.apply("").getTaskParameters());
    }

    private static boolean isArray(Object argument) {
        return argument instanceof TornadoNativeArray || argument.getClass().isArray();
    }

    private static int length(Object array) {
        return array instanceof TornadoNativeArray offHeap ? offHeap.getSize() : Array.getLength(array);
    }
}
