package dev.squall.io;

import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Memory;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.zip.InflaterInputStream;
import us.hebi.matlab.mat.format.BufferAllocator;
import us.hebi.matlab.mat.format.Mat5File;
import us.hebi.matlab.mat.format.Mat5Reader;
import us.hebi.matlab.mat.format.Mat5Tag;
import us.hebi.matlab.mat.format.Mat5Type;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.Source;
import us.hebi.matlab.mat.types.Sources;

/** MFL's reader, made to check each size that a file declares before it allocates that much. */
final class MatDecoder extends Mat5Reader {
    private final Guard guard;

    private MatDecoder(Source source, Guard guard) {
        super(source);
        this.guard = guard;
        filter = guard;
        bufferAllocator = guard;
    }

    /** Decodes the wanted variables, which must be real matrices, and skips the others. */
    static Iterable<MatFile.Entry> decode(Path file, Predicate<String> wanted) throws IOException {
        Guard guard = new Guard(Files.size(file), wanted);
        try (Source source = open(file)) {
            MatFile content =
                    new MatDecoder(source, guard).disableSubsystemProcessing().readMat();
            guard.place = "its header";
            requireChecksums(file);
            return content.getEntries();
        } catch (IOException e) {
            throw switch (Objects.requireNonNullElse(e.getCause(), e)) {
                case InvalidProblemException refusal -> refusal;
                case EOFException _ -> new InvalidProblemException("the file is cut short after " + guard.place);
                case Throwable fault ->
                    new InvalidProblemException("the file is damaged after " + guard.place + ": " + fault.getMessage());
            };
        }
    }

    static InvalidProblemException notNumeric(String name) {
        return new InvalidProblemException(name + " must be a real matrix, vector or number");
    }

    @Override
    protected Mat5Reader createChildReader(Source inflated) {
        return new MatDecoder(inflated, guard);
    }

    @Override
    protected Mat5Tag readTagWithExpectedType(Mat5Type expected) throws IOException {
        Mat5Tag tag = super.readTagWithExpectedType(expected);
        if (expected != Mat5Type.Matrix) {
            guard.requireRoom(tag.getNumBytes());
        }
        return tag;
    }

    /** MFL stops inflating a variable once it has enough bytes, so it may never reach the checksum. */
    private static void requireChecksums(Path file) throws IOException {
        try (Source source = open(file)) {
            source.order(Mat5File.readFileHeader(source.order(ByteOrder.nativeOrder()))
                    .getByteOrder());
            for (Mat5Tag tag = Mat5Tag.readTagOrNull(source); tag != null; tag = Mat5Tag.readTagOrNull(source)) {
                if (tag.getType() == Mat5Type.Compressed) {
                    byte[] packed = new byte[tag.getNumBytes()];
                    source.readBytes(packed, 0, packed.length);
                    try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(packed))) {
                        in.transferTo(OutputStream.nullOutputStream());
                    }
                } else {
                    source.skip((long) tag.getNumBytes() + tag.getPadding());
                }
            }
        }
    }

    private static Source open(Path file) throws IOException {
        return Sources.wrapInputStream(new BufferedInputStream(Files.newInputStream(file)));
    }

    private static final class Guard implements EntryFilter, BufferAllocator {
        private final long fileSize;
        private final Predicate<String> wanted;
        private String place = "its header";
        private double allocated;

        Guard(long fileSize, Predicate<String> wanted) {
            this.fileSize = fileSize;
            this.wanted = wanted;
        }

        @Override
        public boolean isAccepted(EntryHeader header) {
            place = "the start of " + Text.quoted(header.getName());
            if (!wanted.test(header.getName())) {
                return false;
            }
            boolean numeric = switch (header.getType()) {
                case Cell, Structure, Object, Character, Function, Opaque -> false;
                default -> true;
            };
            int[] shape = header.getDimensions();
            if (!numeric || header.isComplex() || shape.length != 2 || shape[0] < 0 || shape[1] < 0) {
                throw notNumeric(header.getName());
            }
            Memory.requireMatrices(header.getName(), shape[0], shape[1], 1);
            return true;
        }

        @Override
        public ByteBuffer allocate(int bytes) {
            requireRoom(bytes);
            allocated += bytes;
            return ByteBuffer.allocate(bytes);
        }

        @Override
        public void release(ByteBuffer buffer) {
            allocated -= buffer.capacity();
        }

        /** What is decoded will be copied twice on its way into the problem. */
        void requireRoom(int bytes) {
            Sizes.requireStored("the part after " + place, bytes, fileSize);
            Memory.requireHeap("reading beyond " + place, 3 * (allocated + bytes));
        }
    }
}
