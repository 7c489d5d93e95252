package dev.squall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.squall.io.ModelFile;
import dev.squall.io.ProblemFile;
import dev.squall.qp.InvalidProblemException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.List;
import java.util.function.Consumer;

/** A file that appears whole or not at all. It is written under another name, and renamed by {@link #commit}. */
final class OutputFile implements AutoCloseable {
    private final Path target;
    private final Path draft;
    private final OutputStream stream;
    private final PrintWriter writer;

    /** Throws at once if the file cannot be written, or if writing it would destroy an input or any other problem. */
    OutputFile(Path file, List<String> inputs) throws IOException {
        boolean replaces = Files.exists(file);
        if (replaces) {
            requireReplaceable(file, inputs);
        }
        target = replaces ? file.toRealPath() : file.toAbsolutePath();
        draft = target.resolveSibling(".squall-" + ProcessHandle.current().pid() + "-" + System.nanoTime());
        try {
            stream = Files.newOutputStream(draft, CREATE_NEW);
        } catch (IOException e) {
            throw new IOException(file + ": cannot be written: its folder is missing or read-only", e);
        }
        writer = new PrintWriter(stream, false, UTF_8);
        draft.toFile().deleteOnExit();
        PosixFileAttributeView permissions = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
        if (replaces && permissions != null) {
            permissions.setPermissions(Files.getPosixFilePermissions(target));
        }
    }

    OutputStream stream() {
        return stream;
    }

    PrintWriter writer() {
        return writer;
    }

    void commit() throws IOException {
        writer.close();
        if (writer.checkError()) {
            throw new IOException(target + ": cannot be written: the disk may be full");
        }
        Files.move(draft, target, ATOMIC_MOVE);
    }

    @Override
    public void close() throws IOException {
        writer.close();
        Files.deleteIfExists(draft);
    }

    private static void requireReplaceable(Path file, List<String> inputs) throws IOException {
        if (!Files.isRegularFile(file) || !Files.isWritable(file)) {
            throw new IOException(file + ": cannot be written: it is read-only or not a plain file");
        }
        for (String input : inputs) {
            if (Files.exists(Path.of(input)) && Files.isSameFile(file, Path.of(input))) {
                throw new IOException(file + ": is an input, so the results cannot replace it");
            }
        }
        if (holdsProblem(file)) {
            throw new IOException(file + ": holds a problem, so the results cannot replace it");
        }
    }

    /** Catches {@code --out *.qps}, where the shell makes the first problem the output. JSON may be either. */
    private static boolean holdsProblem(Path file) {
        if (file.toString().matches("(?is).*\\.(qps|mps|gz|mat|npz)")) {
            return true;
        }
        return file.toString().matches("(?is).*\\.json")
                && (isRead(file, ProblemFile::read) || isRead(file, ModelFile::read));
    }

    private static boolean isRead(Path file, Consumer<Path> reader) {
        try {
            reader.accept(file);
            return true;
        } catch (InvalidProblemException _) {
            return false;
        }
    }
}
