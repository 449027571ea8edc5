package dev.loopscope.export;

import dev.loopscope.text.ExportText;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The size of an image, in pixels. */
public record ImageSize(int width, int height) {
  public static final ImageSize HD = new ImageSize(1280, 720);
  public static final ImageSize FULL_HD = new ImageSize(1920, 1080);
  private static final int MIN_WIDTH = 640;
  private static final int MIN_HEIGHT = 360;
  private static final int MAX_DIMENSION = 3840;
  private static final Pattern SIZE_PATTERN = Pattern.compile("(\\d{1,9})(?:[xX×](\\d{1,9}))?");

  /** Parses {@code text} as {@code 1024x768}, or as a width alone with an aspect ratio of 16:9. */
  public static ImageSize parse(String text) throws ExportException {
    Matcher matcher = SIZE_PATTERN.matcher(text.strip());
    if (matcher.matches()) {
      long width = Long.parseLong(matcher.group(1));
      long height =
          matcher.group(2) == null
              ? width * HD.height / HD.width
              : Long.parseLong(matcher.group(2));
      if (width >= MIN_WIDTH && height >= MIN_HEIGHT && Math.max(width, height) <= MAX_DIMENSION) {
        return new ImageSize((int) width, (int) height);
      }
    }
    throw new ExportException(ExportText.INVALID_SIZE, text, MIN_WIDTH, MIN_HEIGHT, MAX_DIMENSION);
  }

  /**
   * Returns the scale factor of a slide, which is laid out at a logical size of at least {@link
   * #HD}.
   */
  double getScale() {
    return Math.min((double) width / HD.width, (double) height / HD.height);
  }

  @Override
  public String toString() {
    return width + "x" + height;
  }
}
