package dev.squall.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One JSON object on one line. JSON has no NaN or infinity, so those become null. */
final class JsonLine {
    private static final JsonFactory FACTORY = new JsonFactory();

    private final Map<String, @Nullable Object> members = new LinkedHashMap<>();

    /** Starts with these keys, in this order, each null until it is put. */
    JsonLine(String... keys) {
        for (String key : keys) {
            members.put(key, null);
        }
    }

    /** Sets a member to a string, a constant, a number, an array of doubles or a list of objects. */
    JsonLine put(String key, Object value) {
        members.put(key, value);
        return this;
    }

    @Override
    public String toString() {
        StringWriter line = new StringWriter();
        try (JsonGenerator json = FACTORY.createGenerator(line)) {
            json.writeStartObject();
            for (Map.Entry<String, @Nullable Object> member : members.entrySet()) {
                json.writeFieldName(member.getKey());
                write(json, member.getValue());
            }
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return line.toString();
    }

    private static void write(JsonGenerator json, @Nullable Object value) throws IOException {
        switch (value) {
            case Double number when !Double.isFinite(number) -> json.writeNull();
            case Enum<?> constant -> json.writeString(Words.of(constant));
            case double[] vector -> {
                json.writeStartArray();
                for (double entry : vector) {
                    write(json, entry);
                }
                json.writeEndArray();
            }
            case List<?> objects -> {
                json.writeStartArray();
                for (Object object : objects) {
                    json.writeRawValue(object.toString());
                }
                json.writeEndArray();
            }
            case null, default -> json.writeObject(value);
        }
    }
}
