package dev.squall.demo.mujoco;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A compiled model's constants, from the listing that MuJoCo prints. Fields keep their names from release to release,
 * but not their places in the C structure.
 */
public final class Listing {
    private static final Pattern HEADING = Pattern.compile("([A-Z]+) \\d+:\\s*");

    private final Map<String, List<Entry>> entries = new HashMap<>();
    private final Entry model = new Entry();

    /** The fields of one joint, actuator or other element, or those of the model as a whole. */
    public static final class Entry {
        private final Map<String, String> fields = new HashMap<>();

        private Entry() {}

        public String name() {
            return fields.getOrDefault("name", "");
        }

        /** Tells whether a count or flag is set. MuJoCo leaves out the sizes that are zero. */
        public boolean has(String field) {
            return fields.containsKey(field) && number(field) != 0;
        }

        /** Returns the first number of a field, such as {@code jnt_dofadr}. */
        public double number(String field) {
            return numbers(field)[0];
        }

        public double[] numbers(String field) {
            String text = fields.get(field);
            if (text == null) {
                throw new MujocoException("this version of MuJoCo does not list " + field);
            }
            return Stream.of(text.split("\\s+"))
                    .mapToDouble(Double::parseDouble)
                    .toArray();
        }
    }

    Listing(List<String> lines) {
        Entry current = model;
        for (String line : lines) {
            Matcher heading = HEADING.matcher(line);
            String[] words = line.strip().split("\\s+", 2);
            if (heading.matches()) {
                current = new Entry();
                entries.computeIfAbsent(heading.group(1), _ -> new ArrayList<>())
                        .add(current);
            } else if (words.length == 2) {
                current.fields.putIfAbsent(words[0], words[1]);
            }
        }
    }

    /** Returns the sizes and options, such as {@code nkey} and {@code timestep}. */
    public Entry model() {
        return model;
    }

    /** Returns the elements of a kind, such as {@code JOINT}, in the order of their ids. */
    public List<Entry> all(String kind) {
        return List.copyOf(entries.getOrDefault(kind, List.of()));
    }

    /** Returns the id of the element of this kind and name. */
    public int id(String kind, String name) {
        int id = all(kind).stream().map(Entry::name).toList().indexOf(name);
        if (id < 0) {
            throw new MujocoException("the model has no " + kind.toLowerCase(Locale.ROOT) + " named " + name);
        }
        return id;
    }
}
