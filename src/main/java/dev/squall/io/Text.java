package dev.squall.io;

import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Memory;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** What the text formats share: their bytes, and the way they write numbers. */
final class Text {
    private static final int MOST_BYTES = 1_000_000_000;
    private static final int BUFFER = 1 << 16;
    private static final int LONGEST_QUOTE = 40;
    private static final Pattern DECIMAL = Pattern.compile("[+-]?+(\\d++\\.?+\\d*+|\\.\\d++)([eEdD][+-]?+\\d++)?+");
    private static final Pattern INFINITY = Pattern.compile("[+-]?inf(inity)?", Pattern.CASE_INSENSITIVE);

    private Text() {}

    static byte[] plain(Path file) throws IOException {
        requireRoom(Files.size(file));
        return Files.readAllBytes(file);
    }

    /** Measures the text before keeping any of it, since a small file can unpack to a thousand times its size. */
    static byte[] gunzipped(Path file) throws IOException {
        long size = 0;
        try (InputStream in = gunzip(file)) {
            byte[] scratch = new byte[BUFFER];
            for (int count = 0; count >= 0 && size <= MOST_BYTES; count = in.read(scratch)) {
                size += count;
            }
        }
        requireRoom(size);
        try (InputStream in = gunzip(file)) {
            return in.readNBytes((int) size);
        }
    }

    /** Counts the bytes that are any of these ASCII marks. */
    static long count(byte[] text, String marks) {
        long count = 0;
        for (byte character : text) {
            count += marks.indexOf(character) >= 0 ? 1 : 0;
        }
        return count;
    }

    static boolean isNumber(String word) {
        return DECIMAL.matcher(word).matches() || INFINITY.matcher(word).matches();
    }

    /** Parses a decimal number, whose exponent may be Fortran's D, or an infinity. */
    static double number(String word) {
        if (DECIMAL.matcher(word).matches()) {
            return Double.parseDouble(word.replace('D', 'e').replace('d', 'e'));
        }
        if (INFINITY.matcher(word).matches()) {
            return word.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        String hint = word.contains(",") ? "; write it with a decimal point and no commas" : "";
        throw new InvalidProblemException(quoted(word) + " is not a number" + hint);
    }

    /** Quotes a piece of a file, cut to a length that fits a message. */
    static String quoted(String text) {
        return "'" + (text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text) + "'";
    }

    private static InputStream gunzip(Path file) throws IOException {
        InputStream packed = Files.newInputStream(file);
        try {
            return new GZIPInputStream(packed, BUFFER);
        } catch (IOException e) {
            packed.close();
            throw e;
        }
    }

    private static void requireRoom(long size) {
        if (size > MOST_BYTES) {
            throw new InvalidProblemException("the text exceeds the limit of 1 GB; save the problem as .npz or .mat");
        }
        Memory.requireHeap("reading the text", 4.0 * size);
    }
}
