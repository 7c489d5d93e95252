package dev.squall.bench.harness;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Another solver, run by a driver in a process of its own, which starts on first use and ends with this one. The
 * driver times its own calls; {@code peers/serve.py} describes the protocol.
 */
final class Peer {
    private final ProcessBuilder command;
    private final String device;
    private @Nullable Wire wire;
    private @Nullable String obstacle;

    Peer(String python, Path drivers, String name, String device, int threads) {
        this.device = device;
        command = new ProcessBuilder(python, "-B", drivers.resolve("serve.py").toString(), name)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        for (String library : new String[] {"OMP", "MKL", "OPENBLAS", "RAYON"}) {
            command.environment().put(library + "_NUM_THREADS", Integer.toString(threads));
        }
    }

    /** Loads the problem that {@code problem} sends, in place of the last one. */
    Session open(Consumer<Wire> problem) {
        Wire driver = started();
        driver.sendText("load");
        problem.accept(driver);
        return new Loaded(driver, device);
    }

    private Wire started() {
        if (wire == null && obstacle == null) {
            try {
                Process process = command.start();
                wire = new Wire(process.getInputStream(), process.getOutputStream());
                String greeting = wire.receiveText();
                obstacle = greeting.equals("ready") ? null : greeting;
            } catch (IOException e) {
                obstacle = String.valueOf(e.getMessage());
            }
        }
        if (obstacle != null) {
            throw new MissingPeerException(obstacle);
        }
        return requireNonNull(wire);
    }

    record Loaded(Wire driver, String device) implements Session {
        @Override
        public void update(Consumer<Wire> changes) {
            driver.sendText("update");
            changes.accept(driver);
        }

        @Override
        public double[] time(Step step, int calls, Judge judge) {
            driver.sendText(step.name().toLowerCase(Locale.ROOT));
            driver.send(calls);
            for (String kind = driver.receiveText(); !kind.equals("times"); kind = driver.receiveText()) {
                if (kind.equals("answer")) {
                    judge.check(driver.receiveNumbers());
                } else {
                    judge.unsolved();
                }
            }
            return driver.receiveNumbers();
        }
    }
}
