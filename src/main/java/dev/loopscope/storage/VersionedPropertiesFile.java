package dev.loopscope.storage;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;

/**
 * Reads and writes the format of all stored files: UTF-8 properties that include a format version.
 */
final class VersionedPropertiesFile {
  private static final String VERSION_KEY = "format";
  private static final String FORMAT_VERSION = "1";

  private VersionedPropertiesFile() {}

  /**
   * Reads {@code file}. Throws {@code IOException} if it is corrupt or has another format version.
   */
  static Properties read(Path file) throws IOException {
    return parse(Files.readString(file));
  }

  /**
   * Parses {@code text}. Throws {@code IOException} if it is corrupt or has another format version.
   */
  static Properties parse(String text) throws IOException {
    var properties = new Properties();
    try {
      properties.load(new StringReader(text));
    } catch (IllegalArgumentException malformedEscape) {
      throw new IOException(malformedEscape);
    }
    if (!FORMAT_VERSION.equals(properties.getProperty(VERSION_KEY))) {
      throw new IOException("expected " + VERSION_KEY + "=" + FORMAT_VERSION);
    }
    return properties;
  }

  static void write(Path file, Properties properties) throws IOException {
    properties.setProperty(VERSION_KEY, FORMAT_VERSION);
    var writer = new StringWriter();
    properties.store(writer, null);
    Files.createDirectories(file.getParent());
    AtomicFile.write(file, writer.toString());
  }
}
