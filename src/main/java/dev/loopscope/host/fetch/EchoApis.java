package dev.loopscope.host.fetch;

import static dev.loopscope.host.fetch.PublicApiRequest.createObject;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.loopscope.snippet.FetchRule;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Pattern;

/**
 * Simulates the APIs that echo a request, or respond with the status that it names. An empty result
 * means an unknown endpoint.
 */
final class EchoApis {
  /** An address that RFC 5737 reserves for documentation. */
  private static final String CLIENT_IP = "203.0.113.1";

  private static final Pattern WORD_START_PATTERN = Pattern.compile("\\b[a-z]");

  private EchoApis() {}

  static Optional<FetchRule> respondAsHttpbin(PublicApiRequest request) {
    String endpoint = request.getSegment(0);
    ObjectNode body = createObject();
    switch (endpoint) {
      case "status" -> {
        return respondWithStatus(request, request.getSegment(1), (status, phrase) -> "");
      }
      case "redirect", "redirect-to", "relative-redirect", "absolute-redirect" -> {
        return Optional.of(request.createRule(302, ""));
      }
      case "ip" -> body.put("origin", CLIENT_IP);
      case "uuid" -> body.put("uuid", "00000000-0000-4000-8000-000000000001");
      case "headers" -> body.set("headers", echoHeaders(request));
      case "json" ->
          body.putObject("slideshow")
              .put("author", "Author 1")
              .put("date", "2025-01-01")
              .put("title", "Slide show 1")
              .putArray("slides")
              .add(createObject().put("title", "Slide 1").put("type", "all"))
              .add(createObject().put("title", "Slide 2").put("type", "all"));
      case "get", "post", "put", "patch", "delete" -> {
        if (!endpoint.equalsIgnoreCase(request.getMethod())) {
          return Optional.of(request.createRule(405, "<title>405 Method Not Allowed</title>"));
        }
        body = echoRequest(request);
        body.remove("method");
        if (endpoint.equals("get")) {
          body.retain("args", "headers", "origin", "url");
        }
      }
      case "delay" -> body = echoRequest(request).without(List.of("json", "method"));
      case "anything" -> body = echoRequest(request);
      default -> {
        return Optional.empty();
      }
    }
    return Optional.of(request.createRule(200, body));
  }

  static Optional<FetchRule> respondAsHttpStatus(PublicApiRequest request) {
    return respondWithStatus(
        request,
        request.getSegment(0),
        (status, phrase) ->
            request.getHeader("accept").contains("application/json")
                ? createObject().put("code", status).put("description", phrase)
                : status + " " + phrase);
  }

  /**
   * Responds with the status {@code statusText}, and the body that {@code bodyFactory} creates from
   * the status and its reason phrase. MODEL: of a list of statuses, the first is taken.
   */
  static Optional<FetchRule> respondWithStatus(
      PublicApiRequest request,
      String statusText,
      BiFunction<Integer, String, Object> bodyFactory) {
    return Optional.of(statusText)
        .filter(text -> text.matches("[2-5]\\d\\d(?:,.*)?"))
        .map(text -> Integer.parseInt(text.substring(0, 3)))
        .map(
            status ->
                request.createRule(
                    status,
                    bodyFactory.apply(
                        status, HttpReasonPhrases.BY_STATUS_CODE.getOrDefault(status, ""))));
  }

  private static ObjectNode echoRequest(PublicApiRequest request) {
    ObjectNode form = request.parseFormBody();
    ObjectNode body = createObject();
    body.set("args", PublicApiRequest.JSON_MAPPER.valueToTree(request.query()));
    ObjectNode files = createObject();
    Optional<List<MultipartCodec.Part>> parts = MultipartCodec.decodeBody(request.request());
    parts
        .orElse(List.of())
        .forEach(
            part ->
                (part.fileName() == null ? form : files)
                    .put(part.name(), part.content().decodeText()));
    body.put("data", form.isEmpty() && parts.isEmpty() ? request.getBodyText() : "")
        .set("files", files);
    body.set("form", form);
    body.set("headers", echoHeaders(request));
    body.set("json", request.parseJsonBody());
    return body.put("method", request.getMethod())
        .put("origin", CLIENT_IP)
        .put("url", request.displayUrl());
  }

  /** MODEL: of the headers that the host adds, only {@code Accept} and {@code Host} are echoed. */
  private static ObjectNode echoHeaders(PublicApiRequest request) {
    ObjectNode headers = createObject().put("Accept", "*/*").put("Host", "httpbin.org");
    request
        .request()
        .getHeaders()
        .asMap()
        .forEach(
            (name, value) ->
                headers.put(
                    WORD_START_PATTERN
                        .matcher(name)
                        .replaceAll(match -> match.group().toUpperCase(Locale.ROOT)),
                    value));
    return headers;
  }
}
