package dev.loopscope.host.fetch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.common.Blob;
import dev.loopscope.host.common.Utf8Codec;
import dev.loopscope.trace.HostType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Encodes and decodes {@code multipart/form-data}:
 * https://html.spec.whatwg.org/#multipart-form-data. Bytes are held in ISO 8859-1 strings.
 */
final class MultipartCodec {
  static final String MEDIA_TYPE = "multipart/form-data";
  static final String CHROMIUM_BOUNDARY_PREFIX = "----WebKitFormBoundary";
  static final String NODE_BOUNDARY_PREFIX = "----formdata-undici-0";

  private static final Pattern BOUNDARY_PATTERN = Pattern.compile("(?i)boundary=\"?([^\";]+)");
  private static final Pattern NAME_PATTERN = Pattern.compile("(?i);\\s*name=\"([^\"]*)\"");
  private static final Pattern FILE_NAME_PATTERN =
      Pattern.compile("(?i);\\s*filename=\"([^\"]*)\"");
  private static final Pattern TYPE_PATTERN = Pattern.compile("(?im)^content-type:\\h*(.*)");

  /** One field. {@code fileName} is null for a text field. */
  record Part(String name, @Nullable String fileName, Blob content) {}

  private MultipartCodec() {}

  /** MODEL: the boundary's digits, which are really random, are a hash of the content. */
  static Blob encodeBody(Realm realm, FormData formData) {
    List<String> parts = formData.entries.stream().map(MultipartCodec::encodePart).toList();
    long hash = Integer.toUnsignedLong(parts.hashCode());
    String boundary =
        realm.getHostType() == HostType.NODE
            ? NODE_BOUNDARY_PREFIX + "%011d".formatted(hash)
            : CHROMIUM_BOUNDARY_PREFIX + "%016x".formatted(hash);
    var body = new StringBuilder();
    parts.forEach(part -> body.append("--").append(boundary).append(part));
    body.append("--").append(boundary).append("--\r\n");
    return new Blob(body.toString().getBytes(ISO_8859_1), MEDIA_TYPE + "; boundary=" + boundary);
  }

  private static String encodePart(Map.Entry<String, JsValue> entry) {
    String header =
        "\r\nContent-Disposition: form-data; name=" + quoteName(normalizeNewlines(entry.getKey()));
    Blob file = entry.getValue().getPeer(Blob.class);
    String fileName = file == null ? null : file.getFileName();
    if (file == null || fileName == null) {
      return encodeText(
          header + "\r\n\r\n" + normalizeNewlines(entry.getValue().asString()) + "\r\n");
    }
    String type = file.getType().isEmpty() ? "application/octet-stream" : file.getType();
    return encodeText(
            header + "; filename=" + quoteName(fileName) + "\r\nContent-Type: " + type + "\r\n\r\n")
        + new String(file.copyBytes(), ISO_8859_1)
        + "\r\n";
  }

  private static String encodeText(String text) {
    return new String(Utf8Codec.encodeText(text), ISO_8859_1);
  }

  private static String normalizeNewlines(String text) {
    return text.replaceAll("\r\n?|\n", "\r\n");
  }

  private static String quoteName(String name) {
    return '"' + name.replace("\n", "%0A").replace("\r", "%0D").replace("\"", "%22") + '"';
  }

  /** Returns the parts of the body of {@code message}, or empty if it is not valid multipart. */
  static Optional<List<Part>> decodeBody(HttpMessage message) {
    String contentType = message.headers.get("content-type");
    String boundary = contentType == null ? null : findParameter(BOUNDARY_PATTERN, contentType);
    if (boundary == null) {
      return Optional.empty();
    }
    String body = "\r\n" + new String(message.getBodyContent().copyBytes(), ISO_8859_1);
    String[] sections = body.split(Pattern.quote("\r\n--" + boundary), -1);
    if (sections.length < 2 || !sections[sections.length - 1].startsWith("--")) {
      return Optional.empty();
    }
    var parts = new ArrayList<Part>();
    for (int i = 1; i < sections.length - 1; i++) {
      String[] headerAndContent = sections[i].split("\r\n\r\n", 2);
      String header = new String(headerAndContent[0].getBytes(ISO_8859_1), UTF_8);
      String name = findParameter(NAME_PATTERN, header);
      if (name == null || headerAndContent.length < 2) {
        return Optional.empty();
      }
      String type = findParameter(TYPE_PATTERN, header);
      parts.add(
          new Part(
              name,
              findParameter(FILE_NAME_PATTERN, header),
              new Blob(
                  headerAndContent[1].getBytes(ISO_8859_1), type == null ? "text/plain" : type)));
    }
    return Optional.of(parts);
  }

  private static @Nullable String findParameter(Pattern pattern, String header) {
    Matcher matcher = pattern.matcher(header);
    return matcher.find()
        ? matcher.group(1).replace("%0A", "\n").replace("%0D", "\r").replace("%22", "\"")
        : null;
  }
}
