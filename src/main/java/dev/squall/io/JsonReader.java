package dev.squall.io;

import java.io.IOException;
import java.util.List;

/** Reads Squall's JSON format. */
final class JsonReader {
    private static final List<String> KEYS = List.of("P", "q", "r", "A", "l", "u", "lb", "ub");

    private JsonReader() {}

    static ProblemFile read(byte[] text) throws IOException {
        NamedArrays arrays = new NamedArrays(KEYS, new NamedArrays.Rows("A", "l", "u"));
        JsonInput.read(text, "a problem is an object, such as {\"P\": [[2]], \"q\": [-1]}", (written, value) -> {
            String key = key(written);
            arrays.add(value.array(key, noBound(key)));
        });
        return arrays.problem();
    }

    /** Letter case is free, except that Q is not q: elsewhere it names the Hessian. */
    private static String key(String written) {
        for (String key : KEYS) {
            if (key.equalsIgnoreCase(written) && !written.equals("Q")) {
                return key;
            }
        }
        throw JsonInput.unknown(written, KEYS);
    }

    private static double noBound(String key) {
        return switch (key) {
            case "l", "lb" -> Double.NEGATIVE_INFINITY;
            case "u", "ub" -> Double.POSITIVE_INFINITY;
            default -> Double.NaN;
        };
    }
}
