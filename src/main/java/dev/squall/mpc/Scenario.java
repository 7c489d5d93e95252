package dev.squall.mpc;

import dev.squall.qp.InvalidProblemException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * One possible future of a {@link LinearMpc}: its probability, and how it differs. All else is inherited, whether it is
 * set before or after the scenarios. Immutable: each method returns a changed copy, and acts like its namesake there.
 */
public final class Scenario {
    private static final double ROUNDING = 1e-6;

    private final double probability;
    private final List<UnaryOperator<LinearMpc>> differences;

    private Scenario(double probability, List<UnaryOperator<LinearMpc>> differences) {
        if (!(probability >= 0 && probability <= 1 + ROUNDING)) {
            throw new InvalidProblemException("a probability must be from 0 to 1, but is " + probability);
        }
        this.probability = probability;
        this.differences = differences;
    }

    /** Returns a scenario that does not differ yet. One of probability 0 costs nothing, but its hard limits hold. */
    public static Scenario of(double probability) {
        return new Scenario(probability, List.of());
    }

    public double probability() {
        return probability;
    }

    public Scenario probability(double next) {
        return new Scenario(next, differences);
    }

    public Scenario dynamics(Dynamics dynamics) {
        return dynamics(List.of(dynamics));
    }

    public Scenario dynamics(List<Dynamics> stages) {
        List<Dynamics> copy = List.copyOf(stages);
        return with(problem -> problem.dynamics(copy));
    }

    public Scenario weights(Weights weights) {
        return weights(List.of(weights));
    }

    public Scenario weights(List<Weights> stages) {
        List<Weights> copy = List.copyOf(stages);
        return with(problem -> problem.weights(copy));
    }

    /** Sets the terminal weight. {@link Terminal#riccati()}, inherited or not, is that of the scenario's own model. */
    public Scenario terminal(Terminal terminal) {
        return with(problem -> problem.terminal(terminal));
    }

    public Scenario stateReference(double[]... stages) {
        double[][] copy = copy(stages);
        return with(problem -> problem.stateReference(copy));
    }

    public Scenario inputReference(double[]... stages) {
        double[][] copy = copy(stages);
        return with(problem -> problem.inputReference(copy));
    }

    public Scenario limit(String name, Limit limit) {
        return limit(name, List.of(limit));
    }

    public Scenario limit(String name, List<Limit> stages) {
        List<Limit> copy = List.copyOf(stages);
        return with(problem -> problem.limit(name, copy));
    }

    /** Returns a copy of scenarios whose probabilities sum to 1, or of none. */
    static List<Scenario> requireExhaustive(List<Scenario> scenarios) {
        List<Scenario> copy = List.copyOf(scenarios);
        double sum = copy.stream().mapToDouble(Scenario::probability).sum();
        if (!copy.isEmpty() && Math.abs(sum - 1) > ROUNDING) {
            throw new InvalidProblemException("the probabilities of the scenarios must sum to 1, but sum to " + sum);
        }
        return copy;
    }

    /** Returns each scenario as a complete problem of its own, or the problem itself if it has none. */
    static List<Description> futures(Description problem) {
        if (problem.scenarios.isEmpty()) {
            return List.of(problem);
        }
        LinearMpc common = new LinearMpc(problem).scenarios(List.of());
        List<Description> futures = new ArrayList<>();
        for (Scenario scenario : problem.scenarios) {
            try {
                LinearMpc future = common;
                for (UnaryOperator<LinearMpc> difference : scenario.differences) {
                    future = difference.apply(future);
                }
                futures.add(future.description.complete());
            } catch (InvalidProblemException e) {
                throw new InvalidProblemException("scenario " + futures.size() + ": " + e.getMessage());
            }
        }
        return futures;
    }

    private Scenario with(UnaryOperator<LinearMpc> difference) {
        return new Scenario(
                probability,
                Stream.concat(differences.stream(), Stream.of(difference)).toList());
    }

    private static double[][] copy(double[][] stages) {
        return Arrays.stream(stages).map(double[]::clone).toArray(double[][]::new);
    }
}
