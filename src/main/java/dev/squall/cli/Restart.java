package dev.squall.cli;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.squall.engine.Devices;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Asks for the command to be run again under TornadoVM. TornadoVM's options turn class-data sharing off and double the
 * time of a small command, so the launcher leaves them out at first. This is an error so that it passes every handler.
 */
final class Restart extends Error {
    private static final long serialVersionUID = 1;

    /** The launcher, if it has found a TornadoVM and has not yet used it. */
    private static final @Nullable String LAUNCHER = System.getProperty("squall.restart");

    private Restart() {}

    /** Makes the first search for a GPU throw. A command must print no result before it has chosen its device. */
    static void whenDevicesAreSought() {
        Devices.beforeSearch(Restart::now);
    }

    /** Throws, unless TornadoVM is already in use or is not installed. */
    static void now() {
        if (LAUNCHER != null) {
            throw new Restart();
        }
    }

    /** Replaces this process, so that signals and the exit status need no passing on. Returns only if that fails. */
    @SuppressWarnings("restricted")
    IOException execute(String... arguments) {
        List<String> command = new ArrayList<>(List.of("/usr/bin/env", "SQUALL_RESTARTED=1", "bash"));
        command.add(String.valueOf(LAUNCHER));
        command.addAll(List.of(arguments));
        Charset charset = Charset.forName(System.getProperty("sun.jnu.encoding"));
        Linker linker = Linker.nativeLinker();
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment words = arena.allocate(ADDRESS, command.size() + 1);
            for (int i = 0; i < command.size(); i++) {
                byte[] word = command.get(i).getBytes(charset);
                words.setAtIndex(ADDRESS, i, arena.allocateFrom(JAVA_BYTE, Arrays.copyOf(word, word.length + 1)));
            }
            linker.downcallHandle(
                            linker.defaultLookup().findOrThrow("execv"),
                            FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS))
                    .invoke(words.get(ADDRESS, 0), words);
        } catch (Throwable fault) {
            addSuppressed(fault);
        }
        return new IOException("cannot restart under TornadoVM; set SQUALL_RESTARTED=1 to start under it", this);
    }
}
