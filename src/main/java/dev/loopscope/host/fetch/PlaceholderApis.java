package dev.loopscope.host.fetch;

import static dev.loopscope.host.fetch.PlaceholderCollection.sliceItems;
import static dev.loopscope.host.fetch.PublicApiRequest.createObject;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.loopscope.loop.VirtualClock;
import dev.loopscope.snippet.FetchRule;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Simulates the REST APIs that serve placeholder data. MODEL: shapes, counts and status codes are
 * real; the content is generated and never sorted. An empty result means an unknown endpoint.
 */
final class PlaceholderApis {
  private static final String TIMESTAMP =
      Instant.ofEpochMilli(VirtualClock.EPOCH_MILLIS).toString().replace("Z", ".000Z");

  private PlaceholderApis() {}

  static Optional<FetchRule> respondAsJsonPlaceholder(PublicApiRequest request) {
    boolean isNested = request.segments().size() == 3;
    PlaceholderCollection collection =
        PlaceholderCollection.find("jsonplaceholder", request.getSegment(isNested ? 2 : 0))
            .orElse(null);
    FetchRule notFound = request.createRule(404, "{}");
    if (collection == null || request.segments().size() > 3) {
      return request.segments().isEmpty() ? Optional.empty() : Optional.of(notFound);
    }
    if (request.segments().size() == 2) {
      Optional<ObjectNode> item = collection.findItem(request.getSegment(1));
      int id = PublicApiRequest.parseInteger(request.getSegment(1), 0);
      return Optional.of(
          switch (request.getMethod()) {
            case "GET" -> item.map(found -> request.createRule(200, found)).orElse(notFound);
            case "PUT" ->
                item.isEmpty()
                    ? request.createRule(500, "TypeError")
                    : request.createRule(200, request.parseFields().put("id", id));
            case "PATCH" ->
                request.createRule(200, item.orElse(createObject()).setAll(request.parseFields()));
            case "DELETE" -> request.createRule(200, "{}");
            default -> notFound;
          });
    }
    var filters = new LinkedHashMap<>(request.query());
    if (isNested) {
      filters.put(toForeignKey(request.getSegment(0)), request.getSegment(1));
    }
    return Optional.of(
        switch (request.getMethod()) {
          case "GET" ->
              request.createRule(
                  200, paginateAsJsonServer(request, filterItems(collection, filters)));
          case "POST" ->
              request.createRule(201, request.parseFields().put("id", collection.itemCount() + 1));
          default -> notFound;
        });
  }

  private static ArrayNode paginateAsJsonServer(PublicApiRequest request, List<ObjectNode> items) {
    int page = request.getIntegerParameter("_page", 0);
    int startIndex = request.getIntegerParameter("_start", 0);
    int endIndex = request.getIntegerParameter("_end", items.size());
    int limit = request.getIntegerParameter("_limit", page > 0 ? 10 : endIndex - startIndex);
    return sliceItems(items, page > 0 ? (page - 1L) * limit : startIndex, limit);
  }

  static Optional<FetchRule> respondAsDummyJson(PublicApiRequest request) {
    String name = request.getSegment(0);
    if (name.equals("test")) {
      return Optional.of(
          request.createRule(
              200, createObject().put("status", "ok").put("method", request.getMethod())));
    }
    if (name.equals("http")) {
      return EchoApis.respondWithStatus(
          request,
          request.getSegment(1),
          (status, phrase) -> createObject().put("status", status).put("message", phrase));
    }
    return PlaceholderCollection.find("dummyjson", name)
        .flatMap(collection -> respondAsDummyCollection(request, name, collection));
  }

  private static Optional<FetchRule> respondAsDummyCollection(
      PublicApiRequest request, String name, PlaceholderCollection collection) {
    String selector = request.getSegment(1);
    if (request.segments().size() == 3) {
      return selector.equals("user") || selector.equals("post")
          ? listDummyItems(request, name, Map.of(selector + "Id", request.getSegment(2)))
          : listDummyItems(request, request.getSegment(2), Map.of(toForeignKey(name), selector));
    }
    if (selector.isEmpty() || selector.equals("search")) {
      return listDummyItems(
          request,
          name,
          Map.of("q", selector.isEmpty() ? "" : request.query().getOrDefault("q", "")));
    }
    if (selector.equals("add") && request.getMethod().equals("POST")) {
      return Optional.of(
          request.createRule(
              201,
              createObject().put("id", collection.itemCount() + 1).setAll(request.parseFields())));
    }
    if (!selector.matches("\\d+|random")) {
      return Optional.empty();
    }
    ObjectNode item = collection.findItem(selector.equals("random") ? "1" : selector).orElse(null);
    if (item == null) {
      String typeName =
          name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1, name.length() - 1);
      return Optional.of(
          request.createRule(
              404,
              createObject().put("message", typeName + " with id '" + selector + "' not found")));
    }
    return Optional.of(
        request.createRule(
            200,
            request.getMethod().equals("DELETE")
                ? item.put("isDeleted", true).put("deletedOn", TIMESTAMP)
                : selectFields(request, item.setAll(request.parseFields()))));
  }

  private static Optional<FetchRule> listDummyItems(
      PublicApiRequest request, String name, Map<String, String> filters) {
    return PlaceholderCollection.find("dummyjson", name)
        .map(
            collection -> {
              List<ObjectNode> items = filterItems(collection, filters);
              int skipCount = request.getIntegerParameter("skip", 0);
              int limit = request.getIntegerParameter("limit", 30);
              ArrayNode page = sliceItems(items, skipCount, limit == 0 ? items.size() : limit);
              page.forEach(item -> selectFields(request, (ObjectNode) item));
              ObjectNode body = createObject().set(name, page);
              body.put("total", items.size()).put("skip", skipCount).put("limit", page.size());
              return request.createRule(200, body);
            });
  }

  private static ObjectNode selectFields(PublicApiRequest request, ObjectNode item) {
    String names = request.query().get("select");
    return names == null ? item : item.retain(Arrays.asList(("id," + names).split(",", -1)));
  }

  static Optional<FetchRule> respondAsReqres(PublicApiRequest request) {
    if (!request.getSegment(0).equals("api")) {
      return Optional.empty();
    }
    String name = request.getSegment(1);
    ObjectNode fields = request.parseFields();
    return Optional.of(
        switch (request.getMethod()) {
          case "POST" ->
              name.equals("login") || name.equals("register")
                  ? authenticateAsReqres(request, fields)
                  : request.createRule(201, fields.put("id", "101").put("createdAt", TIMESTAMP));
          case "PUT", "PATCH" -> request.createRule(200, fields.put("updatedAt", TIMESTAMP));
          case "DELETE" -> request.createRule(204, "");
          default ->
              readReqresCollection(
                  request,
                  PlaceholderCollection.find("reqres", name.equals("users") ? name : "unknown")
                      .orElseThrow());
        });
  }

  private static FetchRule authenticateAsReqres(PublicApiRequest request, ObjectNode fields) {
    boolean hasUser = fields.has("email") || fields.has("username");
    if (!hasUser || !fields.has("password")) {
      return request.createRule(
          400,
          createObject().put("error", "Missing " + (hasUser ? "password" : "email or username")));
    }
    ObjectNode body =
        request.getSegment(1).equals("register") ? createObject().put("id", 4) : createObject();
    return request.createRule(200, body.put("token", "simulated-token"));
  }

  private static FetchRule readReqresCollection(
      PublicApiRequest request, PlaceholderCollection collection) {
    ObjectNode body = createObject();
    if (request.getSegment(2).isEmpty()) {
      int page = Math.max(1, request.getIntegerParameter("page", 1));
      int pageSize = Math.max(1, request.getIntegerParameter("per_page", 6));
      body.put("page", page)
          .put("per_page", pageSize)
          .put("total", collection.itemCount())
          .put("total_pages", Math.ceilDiv(collection.itemCount(), pageSize))
          .set("data", sliceItems(collection.createItems(), (page - 1L) * pageSize, pageSize));
    } else {
      Optional<ObjectNode> item = collection.findItem(request.getSegment(2));
      if (item.isEmpty()) {
        return request.createRule(404, "{}");
      }
      body.set("data", item.get());
    }
    body.putObject("support").put("url", "https://example.com/").put("text", "Simulated text");
    return request.createRule(200, body);
  }

  static Optional<FetchRule> respondAsFakeStore(PublicApiRequest request) {
    String selector = request.getSegment(1);
    return PlaceholderCollection.find("fakestore", request.getSegment(0))
        .filter(collection -> request.getMethod().equals("GET") && selector.matches("\\d*"))
        .map(
            collection ->
                request.createRule(
                    200,
                    selector.isEmpty()
                        ? sliceItems(
                            collection.createItems(),
                            0,
                            request.getIntegerParameter("limit", collection.itemCount()))
                        : collection.findItem(selector).map(Object::toString).orElse("")));
  }

  private static String toForeignKey(String collectionName) {
    return collectionName.replaceFirst("s$", "") + "Id";
  }

  /** Applies {@code filters}: {@code q} searches the text, and a field's name tests its value. */
  private static List<ObjectNode> filterItems(
      PlaceholderCollection collection, Map<String, String> filters) {
    String searchText = filters.getOrDefault("q", "").toLowerCase(Locale.ROOT);
    return collection.createItems().stream()
        .filter(
            item ->
                searchText.isEmpty()
                    || item.toString().toLowerCase(Locale.ROOT).contains(searchText))
        .filter(
            item ->
                filters.entrySet().stream()
                    .allMatch(
                        filter ->
                            !item.has(filter.getKey())
                                || item.path(filter.getKey()).asText().equals(filter.getValue())))
        .toList();
  }
}
