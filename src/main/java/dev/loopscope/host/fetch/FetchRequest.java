package dev.loopscope.host.fetch;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.inspect.HostObjectDescription;
import dev.loopscope.host.common.Blob;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A request, and the peer of a {@code Request}. */
public final class FetchRequest extends HttpMessage {
  private static final Set<String> NORMALIZED_METHODS =
      Set.of("DELETE", "GET", "HEAD", "OPTIONS", "POST", "PUT");

  private final String method;

  /** The options such as {@code mode}, stored unmodified. Only {@code redirect} has an effect. */
  final Map<String, JsValue> options = new HashMap<>();

  public FetchRequest(String method, String url, FetchHeaders headers, @Nullable Blob body) {
    super(url, headers, body);
    String upperCaseMethod = method.toUpperCase(Locale.ROOT);
    this.method = NORMALIZED_METHODS.contains(upperCaseMethod) ? upperCaseMethod : method;
  }

  public String getMethod() {
    return method;
  }

  @Override
  String getClassName() {
    return "Request";
  }

  @Override
  FetchRequest createCopy() {
    var copy = new FetchRequest(method, url, headers.createCopy(), body);
    copy.options.putAll(options);
    copy.signal = signal;
    return copy;
  }

  @Override
  public HostObjectDescription describeObject() {
    return HostObjectDescription.ofObject("Request")
        .addField("method", method)
        .addField("url", url)
        .addField("headers", headers.describeObject());
  }

  /** Returns {@code follow}, {@code error} or {@code manual}. */
  public String getRedirectMode() {
    return options.containsKey("redirect") ? options.get("redirect").asString() : "follow";
  }
}
