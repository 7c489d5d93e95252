package dev.squall.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Memory;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The members of a file's one JSON object, whose values are mostly numbers, vectors and matrices. */
final class JsonInput {
    /** Also accepts what people type and what Python writes, where that has only one meaning. */
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(
                    JsonReadFeature.ALLOW_JAVA_COMMENTS,
                    JsonReadFeature.ALLOW_YAML_COMMENTS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_SINGLE_QUOTES,
                    JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES,
                    JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
                    JsonReadFeature.ALLOW_LEADING_PLUS_SIGN_FOR_NUMBERS,
                    JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS,
                    JsonReadFeature.ALLOW_TRAILING_DECIMAL_POINT_FOR_NUMBERS)
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .build();

    /** The endings of Jackson's messages that speak of its own settings and not of the file. */
    private static final String JACKSON_DETAILS =
            "(?s) \\((for \\w+ starting|start marker|not recognized).*|, from `[^`]*`";

    /** Reads the value of one key. */
    @FunctionalInterface
    interface Member {
        void read(String key, JsonInput value) throws IOException;
    }

    /** Reads the {@link #members} of one object in a list. */
    @FunctionalInterface
    interface Element {
        void read(JsonInput object) throws IOException;
    }

    private final JsonParser parser;

    private JsonInput(JsonParser parser) {
        this.parser = parser;
    }

    /**
     * Hands over each member, and adds the place in the text to any complaint.
     *
     * @param expected what to say if the text is not an object
     */
    static void read(byte[] text, String expected, Member member) throws IOException {
        Memory.requireHeap("reading the numbers", text.length + 3.0 * Double.BYTES * Text.count(text, ","));
        try (JsonParser parser = FACTORY.createParser(text)) {
            try {
                new JsonInput(parser).whole(expected, member);
            } catch (JsonEOFException e) {
                throw at(parser.currentLocation(), "the file ends before its brackets are closed");
            } catch (JsonProcessingException e) {
                throw at(parser.currentLocation(), e.getOriginalMessage().replaceFirst(JACKSON_DETAILS, ""));
            } catch (InvalidProblemException e) {
                throw at(parser.currentTokenLocation(), String.valueOf(e.getMessage()));
            }
        }
    }

    static InvalidProblemException unknown(String key, List<String> keys) {
        return new InvalidProblemException(
                "the key " + Text.quoted(key) + " is unknown; the keys are " + String.join(", ", keys));
    }

    /** Returns the value if it is a string. */
    Optional<String> text() throws IOException {
        return value() == JsonToken.VALUE_STRING ? Optional.of(parser.getText()) : Optional.empty();
    }

    /**
     * Returns a number, a list of numbers or a list of rows.
     *
     * @param absent what null stands for among the entries, or NaN if it may not appear there
     */
    NumericArray array(String key, double absent) throws IOException {
        return arrays(key, absent, false).getFirst();
    }

    /** Like {@link #array(String, double)}, and also takes a list of matrices if {@code stacked}. */
    List<NumericArray> arrays(String key, double absent, boolean stacked) throws IOException {
        if (value() == JsonToken.VALUE_NULL) {
            return List.of(NumericArray.empty(key));
        }
        DoubleStream.Builder builder = DoubleStream.builder();
        List<Long> shape;
        if (!parser.isExpectedStartArrayToken()) {
            builder.add(number(key, absent));
            shape = List.of();
        } else if (parser.nextToken() == JsonToken.START_ARRAY) {
            shape = rows(key, absent, builder, stacked);
        } else {
            shape = List.of(numbers(key, absent, builder));
        }
        double[] entries = builder.build().toArray();
        if (shape.size() < 3) {
            return List.of(new NumericArray(key, shape, () -> entries));
        }
        int size = (int) (entries.length / shape.getFirst());
        return IntStream.range(0, Math.toIntExact(shape.getFirst()))
                .mapToObj(k -> new NumericArray(
                        key + "[" + k + "]",
                        shape.subList(1, 3),
                        () -> Arrays.copyOfRange(entries, k * size, (k + 1) * size)))
                .toList();
    }

    /** Hands over each object of a list that is not empty, or nothing for null. */
    void eachObject(String expected, Element element) throws IOException {
        if (value() == JsonToken.VALUE_NULL) {
            return;
        }
        if (!parser.isExpectedStartArrayToken() || parser.nextToken() == JsonToken.END_ARRAY) {
            throw new InvalidProblemException(expected);
        }
        for (; !parser.hasToken(JsonToken.END_ARRAY); parser.nextToken()) {
            if (!parser.isExpectedStartObjectToken()) {
                throw new InvalidProblemException(expected);
            }
            element.read(this);
        }
    }

    /** Hands over each member of the object that has just begun. */
    void members(Member member) throws IOException {
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            member.read(parser.currentName(), this);
        }
    }

    private void whole(String expected, Member member) throws IOException {
        if (parser.nextToken() != JsonToken.START_OBJECT) {
            throw new InvalidProblemException(expected);
        }
        members(member);
        if (parser.nextToken() != null) {
            throw new InvalidProblemException("more follows the problem, but a file holds only one");
        }
    }

    /** Moves on from the key only now, so that a complaint about a key is placed at it. */
    private JsonToken value() throws IOException {
        return parser.hasToken(JsonToken.FIELD_NAME) ? parser.nextToken() : parser.currentToken();
    }

    private List<Long> rows(String key, double absent, DoubleStream.Builder entries, boolean stacked)
            throws IOException {
        long rows = 0;
        long columns = 0;
        for (; parser.currentToken() != JsonToken.END_ARRAY; parser.nextToken(), rows++) {
            if (!parser.isExpectedStartArrayToken()) {
                throw new InvalidProblemException("row " + rows + " of " + key + " is not a list");
            }
            if (parser.nextToken() == JsonToken.START_ARRAY && stacked && rows == 0) {
                return matrices(key, absent, entries);
            }
            long count = numbers(key, absent, entries);
            if (rows > 0 && count != columns) {
                throw new InvalidProblemException(
                        "row " + rows + " of " + key + " has " + count + " entries, but row 0 has " + columns);
            }
            columns = count;
        }
        return List.of(rows, columns);
    }

    /** Reads a list of matrices from the start of the first one's first row. */
    private List<Long> matrices(String key, double absent, DoubleStream.Builder entries) throws IOException {
        List<Long> first = rows(key + "[0]", absent, entries, false);
        long count = 1;
        for (; parser.nextToken() != JsonToken.END_ARRAY; count++) {
            String name = key + "[" + count + "]";
            if (!parser.isExpectedStartArrayToken()
                    || parser.nextToken() != JsonToken.START_ARRAY
                    || !rows(name, absent, entries, false).equals(first)) {
                throw new InvalidProblemException(name + " must be a matrix of the same shape as " + key + "[0]");
            }
        }
        return List.of(count, first.getFirst(), first.getLast());
    }

    /** Reads from the current token to the end of its list, and returns the count. */
    private long numbers(String key, double absent, DoubleStream.Builder entries) throws IOException {
        long count = 0;
        for (; parser.currentToken() != JsonToken.END_ARRAY; parser.nextToken(), count++) {
            entries.add(number(key, absent));
        }
        return count;
    }

    private double number(String key, double absent) throws IOException {
        JsonToken token = parser.currentToken();
        if (token.isNumeric()) {
            return parser.getDoubleValue();
        }
        if (token == JsonToken.VALUE_STRING) {
            return Text.number(parser.getText().strip());
        }
        if (token == JsonToken.VALUE_NULL && !Double.isNaN(absent)) {
            return absent;
        }
        throw new InvalidProblemException(key + " has " + Text.quoted(parser.getText()) + " where a number belongs");
    }

    private static InvalidProblemException at(JsonLocation place, String cause) {
        return new InvalidProblemException(
                "line " + place.getLineNr() + ", column " + place.getColumnNr() + ": " + cause);
    }
}
