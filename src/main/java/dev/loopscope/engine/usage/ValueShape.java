package dev.loopscope.engine.usage;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the code expects of a value: its type, and the shapes of the members that it reads. */
final class ValueShape {
  /** The expected type. Of two, the later constant is the stronger evidence. */
  enum ExpectedType {
    UNKNOWN,
    BOOLEAN,
    NUMBER,
    OBJECT,
    /** An array or a string. */
    SEQUENCE,
    STRING,
    ARRAY,
    FUNCTION
  }

  /** The {@code elementIndex} of an array whose elements all have one shape. */
  static final int ANY_INDEX = -1;

  private static final int SAMPLE_ELEMENT_COUNT = 2;

  private static final Pattern NUMBER_NAME_PATTERN =
      Pattern.compile(
          "(?:.*[a-z_](?=[A-Z])|.*_)?(?i:id|count|total|price|amount|age|quantity|score|size|page|"
              + "pages|index|temp|temperature|balance|ms|delay|limit|retries)|n");
  private static final Pattern BOOLEAN_NAME_PATTERN =
      Pattern.compile("(?:is|has|can|in)[A-Z_].*|ok|success|valid|active|done|completed|enabled");
  private static final Pattern ERROR_NAME_PATTERN = Pattern.compile("err|errors?");

  /** The name of the property or variable, from which the sample value is derived. */
  private final String name;

  private final int depth;
  private final Map<String, ValueShape> properties = new LinkedHashMap<>();
  private ExpectedType type = ExpectedType.UNKNOWN;
  private @Nullable ValueShape element;
  private int elementIndex = ANY_INDEX;
  private @Nullable ValueShape result;

  /** Whether the code would throw if the value were undefined. */
  private boolean isDereferenced;

  /** Whether the code awaits the value, or calls its {@code then}. */
  boolean isAwaited;

  ValueShape(String name) {
    this(name, 0);
  }

  private ValueShape(String name, int depth) {
    this.name = name;
    this.depth = depth;
  }

  /**
   * Returns the shape of an array that has this value at {@code index}, or at {@link #ANY_INDEX}.
   */
  ValueShape wrapInArray(int index) {
    var array = new ValueShape(name, depth + 1);
    array.element = this;
    array.elementIndex = index;
    return array;
  }

  int getDepth() {
    return depth;
  }

  boolean isUnknown() {
    return type == ExpectedType.UNKNOWN;
  }

  void suggestType(ExpectedType suggestedType) {
    type = suggestedType.compareTo(type) > 0 ? suggestedType : type;
  }

  /** Records an operation that throws unless the value has {@code requiredType}. */
  void requireType(ExpectedType requiredType) {
    isDereferenced = true;
    suggestType(requiredType);
  }

  ValueShape getProperty(String propertyName) {
    requireType(ExpectedType.OBJECT);
    return properties.computeIfAbsent(propertyName, key -> new ValueShape(key, depth + 1));
  }

  void setProperty(String propertyName, ValueShape shape) {
    properties.put(propertyName, shape);
  }

  ValueShape getElement(int index) {
    requireType(ExpectedType.ARRAY);
    if (elementIndex != ANY_INDEX && index != ANY_INDEX && index != elementIndex) {
      return new ValueShape(name, depth + 1);
    }
    element = element == null ? new ValueShape(name.replaceFirst("s$", ""), depth + 1) : element;
    return element;
  }

  ValueShape getResult() {
    requireType(ExpectedType.FUNCTION);
    result = result == null ? new ValueShape("result", depth + 1) : result;
    return result;
  }

  /**
   * Adds the shapes that {@code value} does not satisfy to {@code mismatches}. A missing value that
   * the code only reads is added if {@code includesUndefined}.
   */
  void collectMismatches(JsonNode value, boolean includesUndefined, Set<ValueShape> mismatches) {
    if (!acceptsValue(value)
        && (isDereferenced || includesUndefined)
        && type != ExpectedType.FUNCTION) {
      mismatches.add(this);
    }
    properties.forEach(
        (key, shape) -> shape.collectMismatches(value.path(key), includesUndefined, mismatches));
    if (element != null) {
      element.collectMismatches(value.path(0), includesUndefined, mismatches);
    }
  }

  private boolean acceptsValue(JsonNode value) {
    return switch (type) {
      case ARRAY -> value.isArray();
      case STRING -> value.isTextual();
      case SEQUENCE -> value.isArray() || value.isTextual();
      case NUMBER -> value.isNumber();
      default -> !value.isMissingNode() && !value.isNull();
    };
  }

  /** Returns a value of this shape that keeps what fits of {@code value}. */
  JsonNode completeValue(JsonNode value, int sampleNumber) {
    if (isErrorField()) {
      return JsonNodeFactory.instance.nullNode();
    }
    if (type == ExpectedType.OBJECT) {
      ObjectNode object =
          value instanceof ObjectNode existing
              ? existing.deepCopy()
              : JsonNodeFactory.instance.objectNode();
      properties.forEach(
          (key, shape) -> {
            if (shape.type != ExpectedType.FUNCTION) {
              object.set(key, shape.completeValue(value.path(key), sampleNumber));
            }
          });
      return object;
    }
    if (type == ExpectedType.ARRAY || (type == ExpectedType.SEQUENCE && !acceptsValue(value))) {
      ValueShape elementShape = getElement(ANY_INDEX);
      ArrayNode array = JsonNodeFactory.instance.arrayNode();
      for (int i = 0; i < (value.isArray() ? value.size() : SAMPLE_ELEMENT_COUNT); i++) {
        array.add(elementShape.completeValue(value.path(i), i + 1));
      }
      return array;
    }
    return acceptsValue(value) ? value : createPrimitive(sampleNumber);
  }

  /** Returns an expression for a value of this shape. */
  String formatExpression(int sampleNumber) {
    if (isErrorField()) {
      return "null";
    }
    return switch (type) {
      case FUNCTION ->
          (getResult().isAwaited ? "async " : "")
              + "() => "
              + getResult().formatExpression(sampleNumber).replaceFirst("^\\{.*", "($0)");
      case ARRAY, SEQUENCE ->
          List.of(
                  getElement(ANY_INDEX).formatExpression(1),
                  getElement(ANY_INDEX).formatExpression(2))
              .toString();
      case OBJECT ->
          properties.entrySet().stream()
              .map(
                  entry ->
                      (entry.getKey().matches("[A-Za-z_$][\\w$]*")
                              ? entry.getKey()
                              : TextNode.valueOf(entry.getKey()))
                          + ": "
                          + entry.getValue().formatExpression(sampleNumber))
              .collect(joining(", ", "{ ", " }"));
      default -> createPrimitive(sampleNumber).toString();
    };
  }

  /** Returns whether this is a field such as {@code error}, which is null after a success. */
  private boolean isErrorField() {
    return depth > 0 && ERROR_NAME_PATTERN.matcher(name).matches();
  }

  private JsonNode createPrimitive(int sampleNumber) {
    if (type == ExpectedType.NUMBER
        || (type != ExpectedType.STRING && NUMBER_NAME_PATTERN.matcher(name).matches())) {
      return JsonNodeFactory.instance.numberNode(sampleNumber);
    }
    if (type != ExpectedType.STRING
        && (type == ExpectedType.BOOLEAN || BOOLEAN_NAME_PATTERN.matcher(name).matches())) {
      return JsonNodeFactory.instance.booleanNode(true);
    }
    return TextNode.valueOf(
        name.matches("(?i).*ur[li]")
            ? "https://example.com/" + sampleNumber
            : name + " " + sampleNumber);
  }
}
