package dev.squall.manual;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A block of Java on a page, as a class. A block with imports must stand alone; any other may use the names of its
 * page's {@link Context}.
 *
 * @param output the text block that follows at once, which is what it must print
 */
record Sample(String name, String source, Optional<String> output) {
    private static final Pattern BLOCK = Pattern.compile("(?s)```java\n(.*?)```(?:\\s*```text\n(.*?)```)?");

    private static final String USUAL_IMPORTS = Stream.of(
                    "dev.squall.qp.*",
                    "dev.squall.solver.*",
                    "dev.squall.mpc.*",
                    "dev.squall.mpc.koopman.*",
                    "dev.squall.io.*",
                    "dev.squall.engine.arrow.*",
                    "java.nio.file.Path",
                    "java.time.*",
                    "java.util.*",
                    "org.ejml.data.*")
            .map(name -> "import " + name + ";")
            .collect(joining());

    static List<Sample> on(Path page) throws IOException {
        String text = Files.readString(page);
        String title = page.getFileName().toString().replace(".md", "");
        return BLOCK.matcher(text)
                .results()
                .map(block -> {
                    long line = text.substring(0, block.start()).lines().count() + 1;
                    String name = title.replace('-', '_') + "_line_" + line;
                    return new Sample(name, source(name, title, block.group(1)), Optional.ofNullable(block.group(2)));
                })
                .toList();
    }

    private static String source(String name, String page, String code) {
        String imports = code.lines().filter(line -> line.startsWith("import ")).collect(joining());
        String body = code.replaceAll("(?m)^import .*", "").replace("while (running)", "while (running())");
        Class<?> context = imports.isEmpty() ? Context.of(page) : Context.class;
        return (imports.isEmpty() ? USUAL_IMPORTS : imports)
                + "public class " + name + " extends " + context.getCanonicalName()
                + " { public void run() throws Exception {\n" + body + "}}";
    }
}
