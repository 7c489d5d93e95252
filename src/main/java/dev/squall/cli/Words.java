package dev.squall.cli;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.util.Arrays;
import java.util.Locale;
import picocli.CommandLine.TypeConversionException;

/** How the command line spells constants and prints text that came from outside. */
final class Words {
    private Words() {}

    /** Returns a constant's name in every output, such as {@code iteration_limit}. */
    static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** Returns the constant of this name, in any letter case and with hyphens or underscores. */
    static <E extends Enum<E>> E constant(E[] choices, String word) {
        return Arrays.stream(choices)
                .filter(choice -> of(choice).equalsIgnoreCase(word.replace('-', '_')))
                .findFirst()
                .orElseThrow(() -> new TypeConversionException("'" + word + "' is not one of "
                        + Arrays.stream(choices)
                                .map(Words::of)
                                .collect(joining(", "))
                                .replace('_', '-')));
    }

    /** Replaces whatever would break the line or steer a terminal. */
    static String printable(String text) {
        return text.replaceAll("\\R", " ").replaceAll("[\\p{Cc}\\p{Cf}]", "?");
    }

    /** Prints one line of an error, a warning or progress. */
    static void tell(PrintWriter err, String message) {
        err.println("squall: " + printable(message));
    }
}
