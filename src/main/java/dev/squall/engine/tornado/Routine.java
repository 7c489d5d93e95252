package dev.squall.engine.tornado;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * Kernels that a {@link Plan} runs in order, between two visits to the host.
 *
 * <pre>
 * new Routine().upload(in).launch(groups, 256, id -> new TaskPackage(id, Kernels::add, CONTEXT, in, sum, n))
 * </pre>
 *
 * <p>An array that is uploaded or downloaded belongs to this routine: what its kernels leave in it on the device, no other
 * routine sees. Any other array is resident: the plan holds one copy on the device for all routines. Scalars and array
 * lengths are compiled into a kernel, so launches that differ only in which arrays they take cost one compilation.
 */
public final class Routine {
    /** The first argument of every kernel. */
    public static final KernelContext CONTEXT = new KernelContext();

    /** The size of a task graph's description in TornadoVM, less room for the launch that counts the run. */
    private static final int GRAPH_BYTES = 8192 - 64;

    private static final int GRAPH_TASKS = 255;

    /** What one task graph holds. Its last launch counts the run in the receipt. */
    record Part(List<Launch> launches, List<Object> uploads, List<Object> downloads, DoubleArray receipt) {}

    private final List<Launch> launches = new ArrayList<>();
    private final Set<Object> uploads = new LinkedHashSet<>();
    private final Set<Object> downloads = new LinkedHashSet<>();
    private @Nullable DoubleArray receipt;

    /** Starts an empty routine. */
    public Routine() {}

    /** Appends a kernel on a one-dimensional grid. No array may be passed to it twice. */
    public Routine launch(int groups, int groupSize, Function<String, TaskPackage> task) {
        Launch launch = new Launch(groups, groupSize, task);
        if (Set.copyOf(launch.arrays()).size() < launch.arrays().size()) {
            throw new IllegalArgumentException("a kernel cannot take the same array twice");
        }
        launches.add(launch);
        return this;
    }

    /** Copies an array that the kernels read to the device before each run. */
    public Routine upload(TornadoNativeArray array) {
        uploads.add(array);
        return this;
    }

    /** Copies an array that the last kernels write to the host after each run. */
    public Routine download(TornadoNativeArray array) {
        downloads.add(array);
        return this;
    }

    /**
     * Downloads an array on which one thread of the last kernel calls {@link #countRun}. That saves the launch and the
     * download with which the routine would otherwise prove that it ran.
     */
    public Routine downloadCounted(DoubleArray array) {
        receipt = array;
        return download(array);
    }

    /** Counts a run in entry 0, in a kernel. CUDA only prints a launch that it rejects; the count reveals it. */
    public static void countRun(DoubleArray receipt) {
        receipt.set(0, receipt.get(0) + 1.0);
    }

    /** Splits the routine into task graphs that TornadoVM can hold, the last as long as possible. */
    List<Part> parts() {
        List<Part> parts = new ArrayList<>();
        for (int end = launches.size(); end > 0; ) {
            int start = end;
            int bytes = 0;
            while (start > 0
                    && end - start < GRAPH_TASKS
                    && bytes + launches.get(start - 1).bytes() <= GRAPH_BYTES) {
                start--;
                bytes += launches.get(start).bytes();
            }
            parts.addFirst(part(launches.subList(start, end), parts.isEmpty()));
            end = start;
        }
        return parts;
    }

    private Part part(List<Launch> some, boolean last) {
        List<Object> arrays = some.stream()
                .flatMap(launch -> launch.arrays().stream())
                .distinct()
                .toList();
        List<Object> up = arrays.stream().filter(uploads::contains).toList();
        List<Object> down = arrays.stream().filter(downloads::contains).toList();
        if (!last && !down.isEmpty()) {
            throw new IllegalArgumentException("a long routine can download only what its last kernels write");
        }
        if (last && receipt != null) {
            return new Part(List.copyOf(some), up, down, receipt);
        }
        DoubleArray own = new DoubleArray(1);
        List<Launch> counted = new ArrayList<>(some);
        counted.add(new Launch(1, 1, id -> new TaskPackage(id, Routine::countRun, own)));
        List<Object> withReceipt = new ArrayList<>(down);
        withReceipt.add(own);
        return new Part(counted, up, withReceipt, own);
    }
}
