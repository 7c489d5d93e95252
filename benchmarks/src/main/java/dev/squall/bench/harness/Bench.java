package dev.squall.bench.harness;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.commons.csv.CSVFormat;

/** One run of one suite: what the user asked for, and where its rows go. */
public final class Bench {
    /** The root of the source tree, which holds the drivers. */
    private static final Path CHECKOUT = Path.of(System.getProperty("squall.checkout", "."));

    private static final double QUICK_SECONDS = 0.1;

    private final String suite;
    private final Options options;
    private final Effort effort;
    private final PrintWriter out;
    private final PrintWriter log;
    private final Set<String> missing = new HashSet<>();
    private int rows;
    private boolean wrong;

    public Bench(String suite, Options options, PrintWriter out, PrintWriter log) {
        if (options.threads < 1 || !(options.seconds > 0)) {
            throw new IllegalArgumentException("--threads and --seconds must be positive");
        }
        this.suite = suite;
        this.options = options;
        this.out = out;
        this.log = log;
        effort = new Effort(options.quick ? Math.min(options.seconds, QUICK_SECONDS) : options.seconds, options.turns);
    }

    public String device() {
        return options.device;
    }

    public int threads() {
        return options.threads;
    }

    public boolean quick() {
        return options.quick;
    }

    public Effort effort() {
        return effort;
    }

    /** Tells whether the user asked for a case. */
    public boolean wants(String name) {
        return options.cases.matcher(name).matches();
    }

    /** Returns the solver behind the driver of this name, which reads what {@code sender} writes. */
    public <P> Contender<P> peer(String name, String device, int threads, BiConsumer<P, Wire> sender) {
        String prefix = System.getenv("SQUALL_PEERS");
        String python =
                prefix == null ? "python3" : Path.of(prefix, "bin", "python").toString();
        Peer peer = new Peer(python, CHECKOUT.resolve("benchmarks/peers"), name, device, threads);
        return new Contender<>(name, threads, problem -> peer.open(wire -> sender.accept(problem, wire)));
    }

    /** Lets each solver that the user asked for run a trial of one case, if the user asked for that. */
    public <P> void compare(String name, List<Contender<P>> contenders, Function<Contender<P>, Result> trial) {
        if (wants(name)) {
            compare(List.of(name), contenders, contender -> Map.of(name, trial.apply(contender)));
        }
    }

    /** Lets each solver that the user asked for run a trial, which yields a result for each of the named cases. */
    public <P> void compare(
            List<String> names, List<Contender<P>> contenders, Function<Contender<P>, Map<String, Result>> trial) {
        for (Contender<P> contender : contenders) {
            if (options.solvers.matcher(contender.name()).matches()) {
                try {
                    Map<String, Result> results = trial.apply(contender);
                    results.forEach((name, result) -> print(Row.of(suite, name, contender, result)));
                    wrong |= contender.isSquall() && !results.values().stream().allMatch(Result::accepted);
                } catch (MissingPeerException e) {
                    if (missing.add(contender.name())) {
                        note(contender.name() + " is missing: " + e.getMessage());
                    }
                    names.forEach(name -> print(Row.missing(suite, name, contender)));
                }
            }
        }
    }

    /** Tells the user something that has no column. */
    public void note(String text) {
        log.println(text);
        log.flush();
    }

    /** Ends the run, and tells whether all of Squall's answers passed their checks. */
    public boolean passed() {
        if (rows == 0) {
            throw new IllegalArgumentException("no case and solver of " + suite + " match --cases and --solvers");
        }
        return !wrong;
    }

    private void print(Row row) {
        if (rows++ == 0) {
            out.println(CSVFormat.DEFAULT.format(Row.COLUMNS.toArray()));
        }
        out.println(CSVFormat.DEFAULT.format(row.cells()));
        out.flush();
    }
}
