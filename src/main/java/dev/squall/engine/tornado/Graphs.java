package dev.squall.engine.tornado;

import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.FIRST_EXECUTION;

import dev.squall.engine.tornado.Routine.Part;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.ImmutableTaskGraph;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.WorkerGrid;

/**
 * Records the parts of routines as the task graphs of one plan, with their grids.
 *
 * <p>TornadoVM caches code by plan, graph name and task name. So all graphs have one name, and launches with the same
 * signature have the same task name: each is compiled once. Only a graph's last task is always compiled afresh.
 */
final class Graphs extends GridScheduler {
    private final String name;
    private final Map<List<Object>, String> taskNames = new HashMap<>();
    private final List<ImmutableTaskGraph> recorded = new ArrayList<>();
    private Runnable beforeLaunch = () -> {};

    /** Records graphs for the parts. The first allocates and fills the resident arrays, and the rest borrow them. */
    Graphs(String address, List<Part> parts) {
        name = "squall_" + address.replace(':', '_');
        // Without this, TornadoVM would first analyse every kernel for its default device.
        System.setProperty(name + ".device", address);
        Object[] resident = resident(parts).toArray();
        for (Part part : parts) {
            TaskGraph graph = new TaskGraph(name);
            if (recorded.isEmpty()) {
                graph.transferToDevice(EVERY_EXECUTION, resident).persistOnDevice(resident);
            } else {
                graph.consumeFromDevice(name, resident);
            }
            recorded.add(record(graph, part));
        }
    }

    ImmutableTaskGraph[] all() {
        return recorded.toArray(ImmutableTaskGraph[]::new);
    }

    /** Has an action run at least once before each launch, when TornadoVM asks for its grid. */
    void beforeEachLaunch(Runnable action) {
        beforeLaunch = action;
    }

    @Override
    public WorkerGrid get(String task) {
        beforeLaunch.run();
        return super.get(task);
    }

    /** Names one task only. TornadoVM compares each name here with each task's whenever a graph is selected. */
    @Override
    public Set<String> keySet() {
        return Set.of(name + "." + lastTask(0));
    }

    private ImmutableTaskGraph record(TaskGraph graph, Part part) {
        // The context has a buffer too, which is freed only if it is declared.
        graph.transferToDevice(FIRST_EXECUTION, Routine.CONTEXT, part.receipt());
        graph.transferToDevice(EVERY_EXECUTION, part.uploads().toArray());
        for (int i = 0; i < part.launches().size(); i++) {
            Launch launch = part.launches().get(i);
            String task = i == part.launches().size() - 1
                    ? lastTask(recorded.size())
                    : taskNames.computeIfAbsent(launch.signature(), signature -> "t" + taskNames.size());
            graph.addTask(launch.task().apply(task));
            addWorkerGrid(name + "." + task, launch.grid());
        }
        Internals.countDistinctTasks(graph);
        return graph.transferToHost(EVERY_EXECUTION, part.downloads().toArray()).snapshot();
    }

    private static String lastTask(int graph) {
        return "last" + graph;
    }

    private static Set<Object> resident(List<Part> parts) {
        Set<Object> resident = new LinkedHashSet<>();
        Set<Object> transferred = new LinkedHashSet<>();
        for (Part part : parts) {
            transferred.addAll(part.uploads());
            transferred.addAll(part.downloads());
            part.launches().stream()
                    .flatMap(launch -> launch.arrays().stream())
                    .filter(array ->
                            !part.uploads().contains(array) && !part.downloads().contains(array))
                    .forEach(resident::add);
        }
        if (resident.stream().anyMatch(transferred::contains)) {
            throw new IllegalArgumentException("an array cannot be resident in one routine and transferred in another");
        }
        return resident;
    }
}
