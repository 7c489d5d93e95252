package dev.squall.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Memory;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** One array of a NumPy archive, in the .npy format. Pickled objects are never run. */
final class NpyEntry {
    private static final String MAGIC = "\u0093NUMPY";
    private static final int LONGEST_HEADER = 10_000;
    private static final int CHUNK = 8192;
    private static final Pattern SIZE = Pattern.compile("\\d+");

    /** How the pickle of an array that holds only None ends: a list, None, append, then the closing instructions. */
    private static final Pattern PICKLED_NONE = Pattern.compile("(?s)](q.|\\x94)Nat(q.|\\x94)b\\.\\z");

    private final String name;
    private final ZipFile archive;
    private final ZipEntry entry;
    private final String header;
    private final int dataStart;

    NpyEntry(String name, ZipFile archive, ZipEntry entry) throws IOException {
        this.name = name;
        this.archive = archive;
        this.entry = entry;
        try (DataInputStream in = new DataInputStream(archive.getInputStream(entry))) {
            if (!latin(in, MAGIC.length()).equals(MAGIC)) {
                throw new InvalidProblemException(name + " is not a NumPy array");
            }
            boolean firstVersion = in.readShort() >> Byte.SIZE == 1;
            int length = firstVersion ? Character.reverseBytes(in.readChar()) : Integer.reverseBytes(in.readInt());
            header = latin(in, Math.clamp(length, 0, LONGEST_HEADER));
            dataStart = MAGIC.length() + Short.BYTES + (firstVersion ? Short.BYTES : Integer.BYTES) + length;
        }
    }

    NumericArray array() throws IOException {
        String type = field("descr", "'?([^',]*)");
        if (type.equals("|O")) {
            return none();
        }
        List<Long> shape = SIZE.matcher(field("shape", "\\(((\\d{1,18}L?(, ?|(?=\\)))){0,32})\\)"))
                .results()
                .map(size -> Long.valueOf(size.group()))
                .toList();
        ToDoubleFunction<ByteBuffer> decoder = decoder(type);
        int width = type.charAt(2) - '0';
        double count = shape.stream().mapToDouble(Long::doubleValue).reduce(1, (a, b) -> a * b);
        Memory.requireMatrices(name, count, 1, 1);
        if (dataStart + count * width != (double) entry.getSize()) {
            throw new InvalidProblemException(
                    name + " declares the shape " + shape + ", but holds another amount of data");
        }
        ByteOrder order = type.startsWith(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        boolean byColumns = field("fortran_order", "(True|False)").equals("True") && shape.size() == 2;
        return new NumericArray(name, shape, () -> {
            double[] stored = load((int) count, width, order, decoder);
            return byColumns
                    ? NumericArray.byRows(
                            shape.getFirst().intValue(), shape.getLast().intValue(), k -> stored[k])
                    : stored;
        });
    }

    private double[] load(int count, int width, ByteOrder order, ToDoubleFunction<ByteBuffer> decoder)
            throws IOException {
        double[] values = new double[count];
        try (CheckedInputStream in = new CheckedInputStream(archive.getInputStream(entry), new CRC32())) {
            in.skipNBytes(dataStart);
            for (int k = 0; k < count; ) {
                int size = Math.min(CHUNK, count - k) * width;
                ByteBuffer chunk = ByteBuffer.wrap(in.readNBytes(size)).order(order);
                if (chunk.remaining() < size) {
                    throw new EOFException();
                }
                while (chunk.hasRemaining()) {
                    values[k++] = decoder.applyAsDouble(chunk);
                }
            }
            if (in.getChecksum().getValue() != entry.getCrc()) {
                throw new InvalidProblemException(name + " is damaged: its checksum is wrong");
            }
        }
        return values;
    }

    private NumericArray none() throws IOException {
        try (InputStream in = archive.getInputStream(entry)) {
            if (field("shape", "(\\(.)").equals("()")
                    && PICKLED_NONE.matcher(latin(in, LONGEST_HEADER)).find()) {
                return NumericArray.empty(name);
            }
        }
        throw new InvalidProblemException(name + " is a pickled object, which is never loaded; save " + name
                + ".toarray() if it is sparse, or else numpy.asarray(" + name + ", dtype=float)");
    }

    private ToDoubleFunction<ByteBuffer> decoder(String type) {
        return switch (type.replaceFirst("^[<>|=]", "_")) {
            case "_f8" -> ByteBuffer::getDouble;
            case "_f4" -> ByteBuffer::getFloat;
            case "_f2" -> bytes -> Float.float16ToFloat(bytes.getShort());
            case "_i8" -> bytes -> (double) bytes.getLong();
            case "_i4" -> ByteBuffer::getInt;
            case "_i2" -> ByteBuffer::getShort;
            case "_i1", "_b1" -> ByteBuffer::get;
            case "_u8" -> bytes -> unsigned(bytes.getLong());
            case "_u4" -> bytes -> (double) Integer.toUnsignedLong(bytes.getInt());
            case "_u2" -> ByteBuffer::getChar;
            case "_u1" -> bytes -> Byte.toUnsignedInt(bytes.get());
            default ->
                throw new InvalidProblemException(name + " has the type " + Text.quoted(type)
                        + ", but must hold real numbers of at most 64 bits");
        };
    }

    private static double unsigned(long bits) {
        return (double) bits + (bits < 0 ? 0x1p64 : 0);
    }

    private String field(String key, String value) {
        Matcher matcher = Pattern.compile("'" + key + "': ?" + value).matcher(header);
        if (!matcher.find()) {
            throw new InvalidProblemException("the header of " + name + " has no valid " + key);
        }
        return matcher.group(1);
    }

    private static String latin(InputStream in, int length) throws IOException {
        return new String(in.readNBytes(length), ISO_8859_1);
    }
}
