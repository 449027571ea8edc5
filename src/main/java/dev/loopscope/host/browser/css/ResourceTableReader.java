package dev.loopscope.host.browser.css;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** Reads the resource tables of names extracted from Chromium. */
public final class ResourceTableReader {
  private ResourceTableReader() {}

  /**
   * Returns the non-comment lines of {@code resourceName}, resolved relative to {@code ownerClass}.
   */
  public static List<String> readLines(Class<?> ownerClass, String resourceName) {
    try (InputStream input =
        requireNonNull(ownerClass.getResourceAsStream(resourceName), resourceName)) {
      return new String(input.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.startsWith("#"))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
