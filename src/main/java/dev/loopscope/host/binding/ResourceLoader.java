package dev.loopscope.host.binding;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Properties;

/** Loads classpath resources from the package of a class. */
public final class ResourceLoader {
  private ResourceLoader() {}

  public static Properties loadProperties(Class<?> ownerClass, String resourceName) {
    try (InputStream inputStream = ownerClass.getResourceAsStream(resourceName)) {
      var properties = new Properties();
      properties.load(inputStream);
      return properties;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static String loadText(Class<?> ownerClass, String resourceName) {
    try (InputStream inputStream = ownerClass.getResourceAsStream(resourceName)) {
      return new String(inputStream.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
