package dev.loopscope.host.fetch;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.loopscope.host.url.UrlRecord;
import dev.loopscope.host.url.UrlSearchParams;
import dev.loopscope.snippet.FetchRule;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A request to a well-known public API, parsed for the classes that simulate those APIs.
 *
 * @param displayUrl the URL of the rules that this request creates
 * @param segments the non-empty segments of the path
 */
record PublicApiRequest(
    FetchRequest request, String displayUrl, List<String> segments, Map<String, String> query) {
  static final ObjectMapper JSON_MAPPER = new ObjectMapper();

  static PublicApiRequest of(FetchRequest request, UrlRecord url, String displayUrl) {
    return new PublicApiRequest(
        request,
        displayUrl,
        Arrays.stream(url.getPathname().split("/", -1)).filter(text -> !text.isEmpty()).toList(),
        parseQuery(url.getSearch().replaceFirst("^\\?", "")));
  }

  static Map<String, String> parseQuery(String text) {
    var parameters = new LinkedHashMap<String, String>();
    UrlSearchParams.parseQuery(text, "&", "=")
        .forEach(pair -> parameters.put(pair.name(), pair.value()));
    return parameters;
  }

  static ObjectNode createObject() {
    return JSON_MAPPER.createObjectNode();
  }

  /** Returns {@code text} as a non-negative integer, or {@code defaultValue} if it is not one. */
  static int parseInteger(String text, int defaultValue) {
    return text.matches("\\d{1,7}") ? Integer.parseInt(text) : defaultValue;
  }

  /** Returns the method, with {@code GET} for {@code HEAD}. */
  String getMethod() {
    return request.getMethod().equals("HEAD") ? "GET" : request.getMethod();
  }

  /** Returns the path segment at {@code index}, or an empty string. */
  String getSegment(int index) {
    return index < segments.size() ? segments.get(index) : "";
  }

  int getIntegerParameter(String name, int defaultValue) {
    return parseInteger(query.getOrDefault(name, ""), defaultValue);
  }

  String getHeader(String name) {
    return requireNonNullElse(request.getHeaders().get(name), "");
  }

  String getBodyText() {
    return request.getBodyContent().decodeText();
  }

  /** Returns the body as JSON, or a null node if it is not JSON. */
  JsonNode parseJsonBody() {
    try {
      return getBodyText().isBlank() ? NullNode.instance : JSON_MAPPER.readTree(getBodyText());
    } catch (JsonProcessingException e) {
      return NullNode.instance;
    }
  }

  /** Returns the fields of a form-encoded body; none for another content type. */
  ObjectNode parseFormBody() {
    return getHeader("content-type").contains("x-www-form-urlencoded")
        ? JSON_MAPPER.valueToTree(parseQuery(getBodyText()))
        : createObject();
  }

  /** Returns the fields that a server reads, which needs the body's content type to be right. */
  ObjectNode parseFields() {
    return getHeader("content-type").contains("json")
            && parseJsonBody() instanceof ObjectNode object
        ? object
        : parseFormBody();
  }

  /** Creates the rule that responds with {@code body}, a string or a JSON node. */
  FetchRule createRule(int status, Object body) {
    return new FetchRule(
        displayUrl, status, SimulatedNetwork.DEFAULT_DELAY_MILLIS, body.toString());
  }
}
