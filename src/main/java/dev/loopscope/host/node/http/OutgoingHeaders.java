package dev.loopscope.host.node.http;

import static java.util.stream.Collectors.joining;

import dev.loopscope.engine.JsValue;
import dev.loopscope.host.binding.NodeErrorFactory;
import dev.loopscope.host.node.core.NodeEnvironment;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The headers of an outgoing HTTP message. */
final class OutgoingHeaders {
  private static final Pattern TOKEN_PATTERN = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
  private static final Pattern INVALID_VALUE_CHAR_PATTERN =
      Pattern.compile("[^\\t\\x20-\\x7e\\x80-\\xff]");

  private record Header(String name, JsValue value) {}

  private final NodeEnvironment env;
  private final Map<String, Header> headers = new LinkedHashMap<>();

  OutgoingHeaders(NodeEnvironment env) {
    this.env = env;
  }

  void set(String name, Object rawValue) {
    JsValue value = env.getRealm().toJsValue(rawValue);
    NodeErrorFactory errors = env.getErrorFactory();
    if (!TOKEN_PATTERN.matcher(name).matches()) {
      throw errors.createException(
          "TypeError",
          "ERR_INVALID_HTTP_TOKEN",
          "Header name must be a valid HTTP token [\"" + name + "\"]");
    }
    if (value.isUndefined()) {
      throw errors.createException(
          "TypeError",
          "ERR_HTTP_INVALID_HEADER_VALUE",
          "Invalid value \"undefined\" for header \"" + name + "\"");
    }
    if (INVALID_VALUE_CHAR_PATTERN.matcher(value.asString()).find()) {
      throw errors.createException(
          "TypeError",
          "ERR_INVALID_CHAR",
          "Invalid character in header content [\"" + name + "\"]");
    }
    headers.put(toLowerCase(name), new Header(name, value));
  }

  void append(String name, JsValue value) {
    set(
        name,
        contains(name)
            ? Stream.concat(streamValues(get(name)), streamValues(value)).toList()
            : value);
  }

  /**
   * Sets the headers in {@code source}: an object, an array of pairs, or an array of alternating
   * names and values.
   */
  void setAll(JsValue source) {
    if (source.isArray()) {
      List<JsValue> namesAndValues =
          source.get(0).isArray()
              ? source.asList().stream().flatMap(pair -> pair.asList().stream()).toList()
              : source.asList();
      for (int i = 0; i + 1 < namesAndValues.size(); i += 2) {
        append(namesAndValues.get(i).asString(), namesAndValues.get(i + 1));
      }
    } else if (source.isObject()) {
      source.getKeys().forEach(name -> set(name, source.get(name)));
    }
  }

  JsValue get(String name) {
    Header header = headers.get(toLowerCase(name));
    return header == null ? env.getRealm().toJsValue(null) : header.value();
  }

  boolean contains(String name) {
    return headers.containsKey(toLowerCase(name));
  }

  boolean containsToken(String name, String token) {
    return toLowerCase(get(name).asString()).contains(token);
  }

  void remove(String name) {
    headers.remove(toLowerCase(name));
  }

  JsValue toJsObject() {
    JsValue headersObject =
        env.getRealm().getValues().createObject(env.getRealm().getValues().getNull());
    headers.forEach((key, header) -> headersObject.set(key, header.value()));
    return headersObject;
  }

  /** Serializes the headers, with one line for each value. */
  String serializeHeaders() {
    return headers.values().stream()
        .flatMap(
            header ->
                streamValues(header.value())
                    .map(value -> header.name() + ": " + value.asString() + "\r\n"))
        .collect(joining());
  }

  private static Stream<JsValue> streamValues(JsValue value) {
    return value.isArray() ? value.asList().stream() : Stream.of(value);
  }

  private static String toLowerCase(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
