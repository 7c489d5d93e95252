package dev.squall.cli;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.util.Arrays;
import java.util.Locale;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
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

    /** Throws a usage error unless an option's value lies in a range. */
    static void requireRange(CommandSpec command, String option, int value, int least, int most) {
        if (value < least || value > most) {
            String bound = value < least ? "least " + least : "most " + most;
            throw new ParameterException(command.commandLine(), option + " must be at " + bound + ", but is " + value);
        }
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
