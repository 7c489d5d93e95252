package dev.squall.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The manual's programs, compiled and run as a user would. */
class ExampleTest {
    @Test
    void thePendulumEndsUpright() throws IOException {
        String last = run("Pendulum.java", "--add-modules", "jdk.incubator.vector")
                .lines()
                .toList()
                .getLast();
        assertEquals(0, Double.parseDouble(last.replace(" rad from upright", "")), 1e-6);
    }

    @Test
    void theCartComesToRest() throws IOException {
        String output = run("project/src/main/java/Cart.java", "--add-modules", "jdk.incubator.vector");
        assertTrue(output.matches("(?s).*0[.,]000 m from the target, on cpu\\s*"), output);
    }

    @Test
    void theWeightsAreRecovered() throws IOException {
        String last = run("RecoverWeights.java", "--add-modules", "jdk.incubator.vector")
                .lines()
                .toList()
                .getLast();
        double[] weights = Stream.of(last.replaceAll("[^0-9.,]", "").split(","))
                .mapToDouble(Double::parseDouble)
                .toArray();
        assertArrayEquals(new double[] {10, 2}, weights, 1e-4);
    }

    @Test
    void aMissingVectorApiIsNamed() throws IOException {
        String output = run("Pendulum.java");
        assertTrue(output.contains("start Java with --add-modules jdk.incubator.vector"), output);
    }

    private static String run(String example, String... options) throws IOException {
        List<String> command = new ArrayList<>(List.of(options));
        command.addFirst(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), "docs/examples/" + example));
        Process java = new ProcessBuilder(command).redirectErrorStream(true).start();
        return new String(java.getInputStream().readAllBytes(), UTF_8);
    }
}
