package dev.squall.io;

import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Validation;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.jspecify.annotations.Nullable;

/** The arrays of a model file by key, handed out in the shapes that are asked for. A null counts as left out. */
final class ModelValues {
    /** What a scenario may have of its own. */
    private static final String OF_A_FUTURE = "A B c Q R S terminal xref uref umin umax usoft xmin xmax xsoft"
            + " dumin dumax dusoft xNmin xNmax xNsoft C D ymin ymax ysoft";

    private static final List<String> SCENARIO_KEYS = List.of(("probability " + OF_A_FUTURE).split(" "));
    private static final List<String> KEYS = List.of((OF_A_FUTURE + " horizon x0 u_before blocks delay continuous_dt"
                    + " disturbance offset_free offset_gain scenarios shared_steps")
            .split(" "));

    private static final List<String> CHANGING_MATRICES = List.of("A", "B", "Q", "R", "S");

    private final Path file;
    private final @Nullable ModelValues parent;
    private final List<ModelValues> scenarios = new ArrayList<>();
    private final List<Path> sources;
    private final Map<String, List<NumericArray>> arrays = new HashMap<>();
    private @Nullable String terminalWord;

    ModelValues(Path file) throws IOException {
        this.file = file;
        parent = null;
        sources = new ArrayList<>(List.of(file));
        JsonInput.read(Text.plain(file), "a model is an object with the keys A, B, Q, R, horizon and x0", this::add);
    }

    /** Starts a scenario, which inherits the keys that it leaves out. */
    private ModelValues(ModelValues parent) {
        this.parent = parent;
        file = parent.file;
        sources = parent.sources;
    }

    List<ModelValues> scenarios() {
        return scenarios;
    }

    List<Path> sources() {
        return List.copyOf(sources);
    }

    boolean has(String key) {
        if (key.equals("scenarios")) {
            return !scenarios.isEmpty();
        }
        return gives(key) ? !get(key).isEmpty() : parent != null && parent.has(key);
    }

    /** Tells whether any of the keys is given here, and not inherited. */
    boolean gives(String... keys) {
        return Stream.of(keys)
                .anyMatch(key ->
                        (arrays.containsKey(key) && !arrays.get(key).getFirst().isEmpty())
                                || (key.equals("terminal") && terminalWord != null));
    }

    boolean hasStageTerminal() {
        return (parent == null || gives("terminal"))
                ? "stage".equalsIgnoreCase(terminalWord)
                : parent.hasStageTerminal();
    }

    void require(String... keys) {
        for (String key : keys) {
            if (!has(key)) {
                throw new InvalidProblemException(key + " is missing; a model needs " + String.join(", ", keys));
            }
        }
    }

    /** Throws if a key is given without any of those that it needs. */
    void requireWith(String key, String... needed) {
        if (has(key) && Stream.of(needed).noneMatch(this::has)) {
            throw new InvalidProblemException(key + " is given without " + String.join(" or ", needed));
        }
    }

    int order(String key) {
        return (int) get(key).order();
    }

    /** Returns the columns of a matrix that should have this many rows. A single row or column may be stored flat. */
    int columns(String key, int rows) {
        List<Long> shape = get(key).shape();
        return (int) (shape.size() == 2 ? shape.getLast() : rows == 1 ? get(key).length() : 1);
    }

    DMatrixRMaj matrix(String key, int rows, int columns) throws IOException {
        return matrix(get(key), rows, columns);
    }

    private static DMatrixRMaj matrix(NumericArray array, int rows, int columns) throws IOException {
        boolean fits = array.shape().size() == 2
                ? array.shape().equals(List.of((long) rows, (long) columns))
                : Math.min(rows, columns) == 1 && array.length() == Math.max(rows, columns);
        if (!fits) {
            throw array.misshapen("be " + rows + " by " + columns);
        }
        return DMatrixRMaj.wrap(rows, columns, array.entries().load());
    }

    /** Returns one matrix, or one for each step from a list of them. */
    List<DMatrixRMaj> matrices(String key, int rows, int columns) throws IOException {
        List<DMatrixRMaj> matrices = new ArrayList<>();
        for (NumericArray array : all(key)) {
            matrices.add(matrix(array, rows, columns));
        }
        return matrices;
    }

    /** Returns one vector of bounds, or one for each step. A flat list is always one vector, lest a slip pass as a path. */
    List<double[]> bounds(String key, int length, double ifAbsent) throws IOException {
        boolean path =
                has(key) && get(key).shape().size() == 2 && get(key).shape().getLast() == length;
        return path ? NumericArray.split(get(key).entries().load(), length) : List.of(vector(key, length, ifAbsent));
    }

    /** Returns a matrix of any number of rows. */
    DMatrixRMaj rows(String key, int columns) throws IOException {
        List<Long> shape = get(key).shape();
        long rows = shape.size() == 2 ? shape.getFirst() : columns == 1 ? get(key).length() : 1;
        return matrix(key, (int) rows, columns);
    }

    /** Returns a vector, stored as a row or a column. Where it defaults to a finite value, it must be finite. */
    double[] vector(String key, int length, double ifAbsent) throws IOException {
        if (!has(key)) {
            return IntStream.range(0, length).mapToDouble(_ -> ifAbsent).toArray();
        }
        if (get(key).length() != length) {
            throw get(key).misshapen("have " + length + (length == 1 ? " entry" : " entries"));
        }
        double[] entries = get(key).entries().load().clone();
        if (Double.isFinite(ifAbsent)) {
            requireNumbers(key, entries);
        }
        return entries;
    }

    /** Returns one vector, zero by default, or one for each step from a matrix's rows. */
    List<double[]> path(String key, int length) throws IOException {
        if (!has(key)
                || (length > 1
                        && (get(key).shape().size() < 2 || get(key).shape().contains(1L)))) {
            return List.of(vector(key, length, 0));
        }
        double[] entries = length == 1 ? vector(key, (int) get(key).length(), 0) : rows(key, length).data;
        List<double[]> path = NumericArray.split(entries, length);
        for (int step = 0; step < path.size(); step++) {
            requireNumbers(key + "[" + step + "]", path.get(step));
        }
        return path;
    }

    double number(String key) throws IOException {
        return vector(key, 1, 0)[0];
    }

    int count(String key) throws IOException {
        return whole(key, number(key));
    }

    int[] counts(String key) throws IOException {
        return Arrays.stream(vector(key, (int) get(key).length(), 0))
                .mapToInt(value -> whole(key, value))
                .toArray();
    }

    private static void requireNumbers(String name, double[] entries) {
        for (int i = 0; i < entries.length; i++) {
            if (!(Math.abs(entries[i]) < Validation.INFINITE_BOUND)) {
                throw new InvalidProblemException(
                        name + "[" + i + "] is " + entries[i] + ", but must be below 1e20 in magnitude");
            }
        }
    }

    private static int whole(String key, double value) {
        if (value != (int) value) {
            throw new InvalidProblemException(key + " must be a whole number below 2³¹, but is " + value);
        }
        return (int) value;
    }

    private NumericArray get(String key) {
        return all(key).getFirst();
    }

    private List<NumericArray> all(String key) {
        return (parent == null || gives(key)) ? Objects.requireNonNull(arrays.get(key), key) : parent.all(key);
    }

    private void add(String key, JsonInput value) throws IOException {
        if (parent != null && KEYS.contains(key) && !SCENARIO_KEYS.contains(key)) {
            throw new InvalidProblemException(key + " holds for all scenarios, so it belongs outside them");
        }
        List<String> known = parent == null ? KEYS : SCENARIO_KEYS;
        if (!known.contains(key)) {
            throw JsonInput.unknown(key, known);
        }
        if (arrays.containsKey(key)) {
            throw new InvalidProblemException(key + " is given twice");
        }
        if (key.equals("scenarios")) {
            arrays.put(key, List.of(NumericArray.empty(key)));
            value.eachObject("scenarios must be a list of one or more objects", this::addScenario);
            return;
        }
        Optional<String> text = value.text().filter(word -> !Text.isNumber(word.strip()));
        arrays.put(
                key,
                text.isPresent()
                        ? List.of(named(key, text.get()))
                        : value.arrays(key, noBound(key), CHANGING_MATRICES.contains(key)));
    }

    private void addScenario(JsonInput object) throws IOException {
        ModelValues scenario = new ModelValues(this);
        object.members(scenario::add);
        if (!scenario.has("probability")) {
            throw new InvalidProblemException("scenario " + scenarios.size() + " has no probability");
        }
        scenarios.add(scenario);
    }

    private NumericArray named(String key, String name) {
        if (key.equals("terminal") && name.matches("(?i)stage|riccati")) {
            terminalWord = name;
            return NumericArray.empty(key);
        }
        try {
            Path csv = file.resolveSibling(name);
            sources.add(csv);
            return Reading.of(csv, () -> CsvReader.read(key, Text.plain(csv)));
        } catch (InvalidProblemException | InvalidPathException e) {
            String choices = key.equals("terminal") ? " (if not \"stage\" or \"riccati\")" : "";
            throw new InvalidProblemException(key + " names a CSV file" + choices + ": " + e.getMessage());
        }
    }

    private static double noBound(String key) {
        return key.endsWith("min")
                ? Double.NEGATIVE_INFINITY
                : key.endsWith("max") ? Double.POSITIVE_INFINITY : Double.NaN;
    }
}
