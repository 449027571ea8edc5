package dev.loopscope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.text.TextKey;
import java.io.BufferedWriter;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.Charset;
import java.util.Optional;

/** The standard streams. Results are written to {@code out} and diagnostics to {@code err}. */
record StandardStreams(InputStream in, Writer out, PrintWriter err) {
  private static final int BUFFER_SIZE = 1 << 16;

  /**
   * Returns the streams of this process. Output is UTF-8 in every locale, except on a Windows
   * console.
   */
  static StandardStreams ofCurrentProcess() {
    Charset charset = findOutputCharset();
    return new StandardStreams(
        System.in,
        createWriter(FileDescriptor.out, charset),
        new PrintWriter(createWriter(FileDescriptor.err, charset), true));
  }

  /** A Windows console decodes output with its code page, such as CP949. */
  private static Charset findOutputCharset() {
    if (!System.getProperty("os.name").startsWith("Windows")) {
      return UTF_8;
    }
    // With this provider, every JDK returns null when the output is redirected.
    System.setProperty("jdk.console", "java.base");
    return Optional.ofNullable(System.console()).map(Console::charset).orElse(UTF_8);
  }

  void printDiagnostic(TextLocalizer localizer, TextKey messageKey, Object... args) {
    err.println(localizer.getText(messageKey, args));
  }

  /**
   * Creates a writer for {@code descriptor}. Unlike {@code System.out}, it throws on a broken pipe
   * or a full disk.
   */
  private static Writer createWriter(FileDescriptor descriptor, Charset charset) {
    return new BufferedWriter(
        new OutputStreamWriter(new FileOutputStream(descriptor), charset), BUFFER_SIZE);
  }
}
