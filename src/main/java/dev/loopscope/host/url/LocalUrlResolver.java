package dev.loopscope.host.url;

import dev.loopscope.engine.Realm;
import dev.loopscope.host.common.Blob;
import dev.loopscope.host.common.Utf8Codec;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Resolves {@code blob:} and {@code data:} URLs, which require no network request. */
public final class LocalUrlResolver {
  // https://fetch.spec.whatwg.org/#data-url-processor
  private static final Pattern DATA_URL_PATTERN =
      Pattern.compile("(?is)data:([^,]*?)(; *base64)?,([^#]*).*");
  private static final Pattern PERCENT_ESCAPE_PATTERN = Pattern.compile("%(\\p{XDigit}{2})");

  private LocalUrlResolver() {}

  public static boolean isLocalUrl(String url) {
    return url.startsWith("blob:") || url.startsWith("data:");
  }

  /**
   * Returns the content of the {@code blob:} or {@code data:} URL {@code url}, or empty if it is
   * invalid.
   */
  public static Optional<Blob> readContent(Realm realm, String url) {
    Matcher dataUrlMatcher = DATA_URL_PATTERN.matcher(url);
    if (!dataUrlMatcher.matches()) {
      return Optional.ofNullable(
          url.startsWith("blob:") ? UrlApi.resolveObjectUrl(realm, url) : null);
    }
    byte[] bytes =
        PERCENT_ESCAPE_PATTERN
            .matcher(
                new String(
                    Utf8Codec.encodeText(dataUrlMatcher.group(3)), StandardCharsets.ISO_8859_1))
            .replaceAll(
                escape ->
                    Matcher.quoteReplacement(
                        Character.toString(Integer.parseInt(escape.group(1), 16))))
            .getBytes(StandardCharsets.ISO_8859_1);
    String mimeType =
        dataUrlMatcher.group(1).isEmpty() ? "text/plain;charset=US-ASCII" : dataUrlMatcher.group(1);
    try {
      return Optional.of(
          new Blob(
              dataUrlMatcher.group(2) == null ? bytes : Base64.getMimeDecoder().decode(bytes),
              mimeType));
    } catch (IllegalArgumentException exception) {
      return Optional.empty();
    }
  }
}
