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
import java.util.List;
import java.util.stream.DoubleStream;

/** Reads Squall's JSON format. */
final class JsonReader {
    private static final List<String> KEYS = List.of("P", "q", "r", "A", "l", "u", "lb", "ub");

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
            "(?s)( \\((for \\w+ starting|start marker|not recognized)|, from `).*";

    private final JsonParser parser;

    private JsonReader(JsonParser parser) {
        this.parser = parser;
    }

    static ProblemFile read(byte[] text) throws IOException {
        Memory.requireHeap("reading the numbers", text.length + 3.0 * Double.BYTES * commas(text));
        NamedArrays arrays = new NamedArrays(KEYS, new NamedArrays.Rows("A", "l", "u"));
        try (JsonParser parser = FACTORY.createParser(text)) {
            try {
                new JsonReader(parser).readInto(arrays);
            } catch (JsonEOFException e) {
                throw at(parser.currentLocation(), "the file ends before its brackets are closed");
            } catch (JsonProcessingException e) {
                throw at(parser.currentLocation(), e.getOriginalMessage().replaceFirst(JACKSON_DETAILS, ""));
            } catch (InvalidProblemException e) {
                throw at(parser.currentTokenLocation(), String.valueOf(e.getMessage()));
            }
        }
        return arrays.problem();
    }

    private void readInto(NamedArrays arrays) throws IOException {
        if (parser.nextToken() != JsonToken.START_OBJECT) {
            throw new InvalidProblemException("a problem is an object, such as {\"P\": [[2]], \"q\": [-1]}");
        }
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            arrays.add(array(key(parser.currentName())));
        }
        if (parser.nextToken() != null) {
            throw new InvalidProblemException("more follows the problem, but a file holds only one");
        }
    }

    /** Letter case is free, except that Q is not q: elsewhere it names the Hessian. */
    private static String key(String written) {
        for (String key : KEYS) {
            if (key.equalsIgnoreCase(written) && !written.equals("Q")) {
                return key;
            }
        }
        throw new InvalidProblemException(
                "the key " + Text.quoted(written) + " is unknown; the keys are " + String.join(", ", KEYS));
    }

    private NumericArray array(String key) throws IOException {
        if (parser.nextToken() == JsonToken.VALUE_NULL) {
            return NumericArray.empty(key);
        }
        DoubleStream.Builder builder = DoubleStream.builder();
        List<Long> shape;
        if (!parser.isExpectedStartArrayToken()) {
            builder.add(number(key));
            shape = List.of();
        } else if (parser.nextToken() == JsonToken.START_ARRAY) {
            shape = rows(key, builder);
        } else {
            shape = List.of(numbers(key, builder));
        }
        double[] entries = builder.build().toArray();
        return new NumericArray(key, shape, () -> entries);
    }

    private List<Long> rows(String key, DoubleStream.Builder entries) throws IOException {
        long rows = 0;
        long columns = 0;
        for (; parser.currentToken() != JsonToken.END_ARRAY; parser.nextToken(), rows++) {
            if (!parser.isExpectedStartArrayToken()) {
                throw new InvalidProblemException("row " + rows + " of " + key + " is not a list");
            }
            parser.nextToken();
            long count = numbers(key, entries);
            if (rows > 0 && count != columns) {
                throw new InvalidProblemException(
                        "row " + rows + " of " + key + " has " + count + " entries, but row 0 has " + columns);
            }
            columns = count;
        }
        return List.of(rows, columns);
    }

    /** Reads from the current token to the end of its list, and returns the count. */
    private long numbers(String key, DoubleStream.Builder entries) throws IOException {
        long count = 0;
        for (; parser.currentToken() != JsonToken.END_ARRAY; parser.nextToken(), count++) {
            entries.add(number(key));
        }
        return count;
    }

    private double number(String key) throws IOException {
        JsonToken token = parser.currentToken();
        if (token.isNumeric()) {
            return parser.getDoubleValue();
        }
        if (token == JsonToken.VALUE_STRING) {
            return Text.number(parser.getText().strip());
        }
        if (token == JsonToken.VALUE_NULL && (key.startsWith("l") || key.startsWith("u"))) {
            return key.startsWith("l") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        throw new InvalidProblemException(key + " has " + Text.quoted(parser.getText()) + " where a number belongs");
    }

    private static long commas(byte[] text) {
        long count = 0;
        for (byte character : text) {
            count += character == ',' ? 1 : 0;
        }
        return count;
    }

    private static InvalidProblemException at(JsonLocation place, String cause) {
        return new InvalidProblemException(
                "line " + place.getLineNr() + ", column " + place.getColumnNr() + ": " + cause);
    }
}
