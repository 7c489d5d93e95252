package dev.squall.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.squall.solver.Solver;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.MethodRefEntry;
import java.lang.invoke.MethodType;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** TornadoVM puts its own, older EJML first, where a newer method fails only when it is called. */
class OlderEjmlTest {
    private final List<MemberRefEntry> calls = new ArrayList<>();

    @Test
    void hasEveryMethodThatSquallAndItsBenchmarksCall() throws Exception {
        Path jars = Path.of(System.getenv().getOrDefault("TORNADOVM_HOME", "none"), "share/java/tornado");
        assumeTrue(Files.isDirectory(jars), "TORNADOVM_HOME names no TornadoVM");
        List<URL> ejml = new ArrayList<>();
        try (DirectoryStream<Path> found = Files.newDirectoryStream(jars, "ejml-*.jar")) {
            for (Path jar : found) {
                ejml.add(jar.toUri().toURL());
            }
        }
        try (FileSystem squall = FileSystems.newFileSystem(home(Solver.class));
                URLClassLoader older = new URLClassLoader(ejml.toArray(URL[]::new), null)) {
            collect(squall.getPath("dev"));
            collect(home(Main.class));
            assertFalse(calls.isEmpty());
            assertEquals(
                    List.of(),
                    calls.stream().filter(call -> !links(call, older)).toList());
        }
    }

    private static Path home(Class<?> type) throws Exception {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    private void collect(Path root) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".class")).toList()) {
                ClassFile.of().parse(file).constantPool().forEach(entry -> {
                    if (entry instanceof MethodRefEntry call
                            && call.owner().asInternalName().startsWith("org/ejml/")) {
                        calls.add(call);
                    }
                });
            }
        }
    }

    private static boolean links(MemberRefEntry call, ClassLoader loader) {
        try {
            Class<?> owner = loader.loadClass(call.owner().asInternalName().replace('/', '.'));
            MethodType type = MethodType.fromMethodDescriptorString(call.type().stringValue(), loader);
            return call.name().equalsString("<init>")
                    ? owner.getConstructor(type.parameterArray()) != null
                    : owner.getMethod(call.name().stringValue(), type.parameterArray())
                                    .getReturnType()
                            == type.returnType();
        } catch (ReflectiveOperationException | TypeNotPresentException _) {
            return false;
        }
    }
}
