package dev.loopscope.snippet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loopscope.snippet.transpile.SourceLanguage;
import dev.loopscope.text.SnippetText;
import dev.loopscope.trace.ResourceLimits;
import dev.loopscope.trace.SourcePosition;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads snippet files for both the GUI and the command line. */
public final class SnippetReader {
  /**
   * UTF-8 uses at most three bytes per {@code char}, so a larger input exceeds the source length
   * limit.
   */
  private static final int MAX_SOURCE_BYTES = 3 * (ResourceLimits.MAX_SOURCE_CHARS + 1);

  private SnippetReader() {}

  /** Converts the command-line argument {@code fileName} to a path. */
  public static Path parsePath(String fileName) throws SnippetReadException {
    try {
      return Path.of(fileName);
    } catch (InvalidPathException e) {
      throw new SnippetReadException(SnippetText.INVALID_PATH);
    }
  }

  /** Returns the text of {@code file}, with LF line endings and without a byte-order mark. */
  public static String read(Path file) throws SnippetReadException {
    if (Files.isDirectory(file)) {
      throw new SnippetReadException(SnippetText.IS_DIRECTORY);
    }
    try (InputStream inputStream = Files.newInputStream(file)) {
      return read(inputStream);
    } catch (IOException e) {
      throw toReadException(e);
    }
  }

  /**
   * Reads the remaining bytes of {@code inputStream} and decodes them in the same way as a file.
   */
  public static String read(InputStream inputStream) throws SnippetReadException {
    try {
      byte[] bytes = inputStream.readNBytes(MAX_SOURCE_BYTES + 1);
      if (bytes.length > MAX_SOURCE_BYTES) {
        throw new SnippetReadException(ResourceLimits.createSourceTooLongResult());
      }
      return decodeUtf8(ByteBuffer.wrap(bytes));
    } catch (IOException e) {
      throw toReadException(e);
    }
  }

  public static boolean hasHtmlExtension(String fileName) {
    return Set.of("html", "htm").contains(getExtension(fileName));
  }

  /** Returns whether {@code fileName} has the extension of a script or a page. */
  public static boolean hasSnippetExtension(String fileName) {
    return hasHtmlExtension(fileName)
        || SourceLanguage.listAllExtensions().contains(getExtension(fileName));
  }

  /** Returns the lowercase extension of {@code fileName}: {@code mjs} for {@code Quiz.MJS}. */
  public static String getExtension(String fileName) {
    int dotIndex = fileName.lastIndexOf('.');
    return dotIndex < 0 ? "" : fileName.substring(dotIndex + 1).toLowerCase(Locale.ROOT);
  }

  private static String decodeUtf8(ByteBuffer bytes) throws SnippetReadException {
    var chars = CharBuffer.allocate(bytes.remaining());
    boolean isValidUtf8 = !UTF_8.newDecoder().decode(bytes, chars, true).isError();
    String text = chars.flip().toString().replace("\r\n", "\n").replace('\r', '\n');
    text = text.startsWith("\uFEFF") ? text.substring(1) : text;
    // NUL bytes are valid UTF-8, but occur only in UTF-16 and binary files.
    int nulIndex = text.indexOf(0);
    if (nulIndex >= 0) {
      throw createEncodingException(text, nulIndex, (byte) 0);
    }
    if (!isValidUtf8) {
      throw createEncodingException(text, text.length(), bytes.get());
    }
    return text;
  }

  private static SnippetReadException createEncodingException(
      String text, int offset, byte invalidByte) {
    var position = SourcePosition.of(text, offset);
    String hexDigits = HexFormat.of().withUpperCase().toHexDigits(invalidByte);
    return new SnippetReadException(
        SnippetText.NOT_UTF8, position.line(), position.column(), hexDigits);
  }

  private static SnippetReadException toReadException(IOException cause) {
    return switch (cause) {
      case NoSuchFileException e -> new SnippetReadException(SnippetText.FILE_NOT_FOUND);
      case AccessDeniedException e -> new SnippetReadException(SnippetText.ACCESS_DENIED);
      default ->
          new SnippetReadException(SnippetText.READ_FAILED, String.valueOf(cause.getMessage()));
    };
  }

  /**
   * Returns the directory whose files the snippet in {@code file} may read. A paste and a pipe have
   * none.
   */
  public static @Nullable String getProjectDirectory(@Nullable Path file) {
    return file == null || !Files.isRegularFile(file)
        ? null
        : String.valueOf(file.toAbsolutePath().getParent());
  }
}
