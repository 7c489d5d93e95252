package dev.squall.bench.harness;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;

/** Messages to and from a driver. Each is its length in bytes, then its content; numbers are little-endian. */
public final class Wire {
    private final DataInputStream in;
    private final DataOutputStream out;

    Wire(InputStream in, OutputStream out) {
        this.in = new DataInputStream(in);
        this.out = new DataOutputStream(out);
    }

    public void send(double... numbers) {
        byte[] content = new byte[Math.multiplyExact(numbers.length, Double.BYTES)];
        view(content).asDoubleBuffer().put(numbers);
        send(content);
    }

    public void sendIndices(int[] indices) {
        byte[] content = new byte[Math.multiplyExact(indices.length, Integer.BYTES)];
        view(content).asIntBuffer().put(indices);
        send(content);
    }

    void sendText(String text) {
        send(text.getBytes(UTF_8));
    }

    double[] receiveNumbers() {
        ByteBuffer content = view(receive());
        double[] numbers = new double[content.capacity() / Double.BYTES];
        content.asDoubleBuffer().get(numbers);
        return numbers;
    }

    String receiveText() {
        return new String(receive(), UTF_8);
    }

    private void send(byte[] content) {
        try {
            out.writeInt(Integer.reverseBytes(content.length));
            out.write(content);
            out.flush();
        } catch (IOException e) {
            throw broken(e);
        }
    }

    private byte[] receive() {
        try {
            byte[] content = new byte[Integer.reverseBytes(in.readInt())];
            in.readFully(content);
            return content;
        } catch (IOException e) {
            throw broken(e);
        }
    }

    private static ByteBuffer view(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
    }

    private static UncheckedIOException broken(IOException cause) {
        return new UncheckedIOException("a peer's driver ended early", cause);
    }
}
