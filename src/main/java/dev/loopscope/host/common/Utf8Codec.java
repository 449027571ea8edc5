package dev.loopscope.host.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.Pattern;

/** Encodes UTF-8 as the Encoding Standard specifies. */
public final class Utf8Codec {
  private static final Pattern LONE_SURROGATE = Pattern.compile("\\p{Cs}");

  private Utf8Codec() {}

  /**
   * Encodes {@code text}, replacing a lone surrogate with U+FFFD instead of Java's question mark.
   */
  public static byte[] encodeText(String text) {
    return LONE_SURROGATE.matcher(text).replaceAll("\ufffd").getBytes(UTF_8);
  }
}
