package dev.squall.demo.mujoco;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The native library. A function's C signature is that of the Java values it is first called with. */
@SuppressWarnings("restricted")
public final class Mujoco {
    /** Other releases number the parts of the state differently, or are not known to number them the same. */
    private static final int OLDEST = 3_006_000;

    private static final int FIRST_UNKNOWN = 3_013_000;
    private static final String REMEDY =
            "install it with 'micromamba create -p DIR -c conda-forge libmujoco=3.12'" + " and set MUJOCO_HOME to DIR";
    private static final ThreadLocal<@Nullable String> WARNING = new ThreadLocal<>();
    private static @Nullable Mujoco loaded;

    private final SymbolLookup symbols;
    private final Map<String, MethodHandle> functions = new ConcurrentHashMap<>();

    private Mujoco(SymbolLookup symbols) {
        this.symbols = symbols;
        requireKnown(callForInt("mj_version"));
        catchWarnings();
    }

    /**
     * Loads the library from {@code MUJOCO_HOME}, or else from the active conda environment. Call this before anything
     * that loads the system's C++ library, as a GPU driver does: conda-forge's MuJoCo needs its own, newer one.
     *
     * @throws MujocoException if it is not there, or is of an unknown version
     */
    public static synchronized Mujoco load() {
        if (loaded == null) {
            loaded = new Mujoco(find(System.getenv()));
        }
        return loaded;
    }

    /** Loads a model file, in its default pose. */
    public Simulation open(Path model) {
        return new Simulation(this, model);
    }

    static SymbolLookup find(Map<String, String> environment) {
        String home = environment.getOrDefault("MUJOCO_HOME", environment.getOrDefault("CONDA_PREFIX", ""));
        Path file = Path.of(home, "lib", System.mapLibraryName("mujoco")).toAbsolutePath();
        if (home.isEmpty() || !Files.exists(file)) {
            String missing = home.isEmpty() ? "MUJOCO_HOME is not set" : "there is no " + file;
            throw new MujocoException("a model file needs MuJoCo, but " + missing + ": " + REMEDY);
        }
        try {
            System.load(file.toString());
        } catch (UnsatisfiedLinkError e) {
            throw new MujocoException("MuJoCo cannot be loaded: " + e.getMessage(), e);
        }
        return SymbolLookup.loaderLookup();
    }

    static void requireKnown(int version) {
        if (version < OLDEST || version >= FIRST_UNKNOWN) {
            throw new MujocoException(
                    "MuJoCo 3.6 to 3.12 is needed, but this one reports version " + version + ": " + REMEDY);
        }
    }

    void call(String function, Object... arguments) {
        invoke(function, null, arguments);
    }

    int callForInt(String function, Object... arguments) {
        return (Integer) invoke(function, JAVA_INT, arguments);
    }

    MemorySegment callForPointer(String function, Object... arguments) {
        return (MemorySegment) invoke(function, ADDRESS, arguments);
    }

    private Object invoke(String function, @Nullable MemoryLayout result, Object[] arguments) {
        MethodHandle handle = functions.computeIfAbsent(function, _ -> link(function, result, arguments));
        Object value;
        try {
            value = (Object) handle.invokeExact(arguments);
        } catch (Throwable fault) {
            throw new IllegalStateException("the call of " + function + " failed", fault);
        }
        String warning = WARNING.get();
        if (warning != null) {
            WARNING.remove();
            throw new MujocoException("MuJoCo reports: " + warning);
        }
        return value;
    }

    private MethodHandle link(String function, @Nullable MemoryLayout result, Object[] arguments) {
        MemoryLayout[] parameters = Stream.of(arguments).map(Mujoco::layout).toArray(MemoryLayout[]::new);
        FunctionDescriptor signature =
                result == null ? FunctionDescriptor.ofVoid(parameters) : FunctionDescriptor.of(result, parameters);
        MethodHandle handle = Linker.nativeLinker().downcallHandle(symbols.findOrThrow(function), signature);
        return handle.asType(handle.type().generic()).asSpreader(Object[].class, arguments.length);
    }

    private static MemoryLayout layout(Object argument) {
        return switch (argument) {
            case MemorySegment _ -> ADDRESS;
            case Integer _ -> JAVA_INT;
            case Double _ -> JAVA_DOUBLE;
            case Boolean _ -> JAVA_BOOLEAN;
            default -> throw new IllegalArgumentException("no C type matches " + argument.getClass());
        };
    }

    /** Left alone, MuJoCo answers a diverging simulation by writing to standard output and a log, and starting over. */
    private void catchWarnings() {
        FunctionDescriptor signature = FunctionDescriptor.ofVoid(ADDRESS);
        try {
            MethodHandle warn = MethodHandles.lookup().findStatic(Mujoco.class, "warn", signature.toMethodType());
            symbols.findOrThrow("mju_user_warning")
                    .reinterpret(ADDRESS.byteSize())
                    .set(ADDRESS, 0, Linker.nativeLinker().upcallStub(warn, signature, Arena.global()));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    static void warn(MemorySegment message) {
        WARNING.set(message.reinterpret(Integer.MAX_VALUE).getString(0));
    }
}
