package dev.loopscope.host.browser.core;

import dev.loopscope.host.binding.ResourceLoader;
import java.util.Locale;
import java.util.Properties;

/** The media types that a static server derives from file extensions. */
final class MediaTypes {
  private static final Properties TYPES_BY_EXTENSION =
      ResourceLoader.loadProperties(MediaTypes.class, "media-types.properties");

  private MediaTypes() {}

  /** Returns the media type of {@code path}, or an empty string if it has no extension. */
  static String findByFileName(String path) {
    String fileName =
        path.replaceFirst("\\?.*", "").replaceFirst(".*/", "").toLowerCase(Locale.ROOT);
    int dotIndex = fileName.lastIndexOf('.');
    return dotIndex < 0
        ? ""
        : TYPES_BY_EXTENSION.getProperty(
            fileName.substring(dotIndex + 1), "application/octet-stream");
  }
}
