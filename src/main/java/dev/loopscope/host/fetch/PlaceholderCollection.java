package dev.loopscope.host.fetch;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.loopscope.host.binding.ResourceLoader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.IntStream;

/** The generated items of one collection of a placeholder API. Their ids start at 1. */
record PlaceholderCollection(int itemCount, int itemsPerParent, String template) {
  private static final Properties TEMPLATES =
      ResourceLoader.loadProperties(PlaceholderCollection.class, "public-api-templates.properties");

  static Optional<PlaceholderCollection> find(String apiName, String collectionName) {
    return Optional.ofNullable(TEMPLATES.getProperty(apiName + "/" + collectionName))
        .map(line -> line.split(" ", 3))
        .map(
            fields ->
                new PlaceholderCollection(
                    Integer.parseInt(fields[0]), Integer.parseInt(fields[1]), fields[2]));
  }

  /** Returns up to {@code limit} of {@code items}, from {@code startIndex}. */
  static ArrayNode sliceItems(List<ObjectNode> items, long startIndex, int limit) {
    return PublicApiRequest.JSON_MAPPER
        .createArrayNode()
        .addAll(items.stream().skip(Math.max(0, startIndex)).limit(Math.max(0, limit)).toList());
  }

  Optional<ObjectNode> findItem(String idText) {
    int id = PublicApiRequest.parseInteger(idText, 0);
    return id >= 1 && id <= itemCount ? Optional.of(createItem(id)) : Optional.empty();
  }

  List<ObjectNode> createItems() {
    return IntStream.rangeClosed(1, itemCount).mapToObj(this::createItem).toList();
  }

  private ObjectNode createItem(int id) {
    try {
      return (ObjectNode)
          PublicApiRequest.JSON_MAPPER.readTree(
              template
                  .replace("#", "" + id)
                  .replace("%", "" + Math.ceilDiv(id, itemsPerParent))
                  .replace("?", "" + (id % 3 == 0)));
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
