package dev.loopscope.host.node.crypto;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/** One compression or decompression in progress, in one of zlib's three formats. */
final class ZlibCodec {
  /**
   * The container format of the deflate data. {@code AUTO_DETECT} determines it from the first
   * byte.
   */
  enum Format {
    RAW,
    ZLIB,
    GZIP,
    AUTO_DETECT
  }

  /** Thrown for data that zlib rejects, with zlib's error {@code code} and {@code errno}. */
  static final class ZlibException extends RuntimeException {
    private static final long serialVersionUID = 1;

    final String code;
    final int errno;

    ZlibException(String message, boolean truncated) {
      super(message, null, false, false);
      code = truncated ? "Z_BUF_ERROR" : "Z_DATA_ERROR";
      errno = truncated ? -5 : -3;
    }
  }

  private static final int GZIP_MAGIC = 0x1f;
  private static final int GZIP_OS_UNIX = 3;

  private final Format format;
  private final boolean compressing;
  private final int level;
  private final boolean allowsTruncation;
  private final ByteArrayOutputStream input = new ByteArrayOutputStream();
  private final ByteArrayOutputStream output = new ByteArrayOutputStream();
  private final CRC32 checksum = new CRC32();
  private @Nullable Deflater deflater;
  private int inflatedByteCount;
  private boolean finished;

  ZlibCodec(Format format, boolean compressing, int level, boolean allowsTruncation) {
    this.allowsTruncation = allowsTruncation;
    this.format = format;
    this.compressing = compressing;
    this.level = level;
  }

  /**
   * Returns the time needed to process {@code byteCount} bytes. MODEL: zlib deflates 50 MB/s and
   * inflates 250 MB/s.
   */
  long getDurationNanos(int byteCount) {
    return (long) byteCount * (compressing ? 20 : 4);
  }

  /** Processes the input {@code bytes}, and returns the output produced since the previous call. */
  byte[] processChunk(byte[] bytes, boolean isLastChunk) {
    if (!finished) {
      if (compressing) {
        deflateChunk(bytes, isLastChunk);
      } else {
        inflateChunk(bytes, isLastChunk);
      }
    }
    finished |= isLastChunk;
    byte[] outputBytes = output.toByteArray();
    output.reset();
    return outputBytes;
  }

  private void deflateChunk(byte[] bytes, boolean isLastChunk) {
    if (deflater == null) {
      deflater = new Deflater(level, format != Format.ZLIB);
      if (format == Format.GZIP) {
        byte extraFlags = (byte) (level == 9 ? 2 : level == 0 || level == 1 ? 4 : 0);
        output.writeBytes(
            new byte[] {GZIP_MAGIC, (byte) 0x8b, 8, 0, 0, 0, 0, 0, extraFlags, GZIP_OS_UNIX});
      }
    }
    checksum.update(bytes);
    deflater.setInput(bytes);
    if (isLastChunk) {
      deflater.finish();
    }
    var outputBuffer = new byte[16_384];
    int deflatedByteCount;
    do {
      deflatedByteCount = deflater.deflate(outputBuffer);
      output.write(outputBuffer, 0, deflatedByteCount);
    } while (isLastChunk ? !deflater.finished() : deflatedByteCount > 0 || !deflater.needsInput());
    if (isLastChunk && format == Format.GZIP) {
      ByteBuffer trailer = ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN);
      output.writeBytes(
          trailer.putInt((int) checksum.getValue()).putInt((int) deflater.getBytesRead()).array());
    }
  }

  /**
   * Inflates {@code bytes}. The JDK's input streams are pull-based, so each call inflates all input
   * received so far.
   */
  private void inflateChunk(byte[] bytes, boolean isLastChunk) {
    input.writeBytes(bytes);
    var inflatedBytes = new ByteArrayOutputStream();
    try (InputStream inflaterStream = createInflaterStream(input.toByteArray())) {
      inflaterStream.transferTo(inflatedBytes);
    } catch (EOFException e) {
      if (isLastChunk && !allowsTruncation) {
        throw new ZlibException("unexpected end of file", true);
      }
    } catch (IOException e) {
      throw new ZlibException(
          switch (String.valueOf(e.getMessage())) {
            case "Not in GZIP format" -> "incorrect header check";
            case "Corrupt GZIP trailer" -> "incorrect data check";
            case String message -> message;
          },
          false);
    }
    output.write(
        inflatedBytes.toByteArray(), inflatedByteCount, inflatedBytes.size() - inflatedByteCount);
    inflatedByteCount = inflatedBytes.size();
  }

  private InputStream createInflaterStream(byte[] bytes) throws IOException {
    var source = new ByteArrayInputStream(bytes);
    boolean isGzip =
        format == Format.GZIP
            || (format == Format.AUTO_DETECT && bytes.length > 0 && bytes[0] == GZIP_MAGIC);
    return isGzip
        ? new GZIPInputStream(source)
        : new InflaterInputStream(source, new Inflater(format == Format.RAW));
  }
}
