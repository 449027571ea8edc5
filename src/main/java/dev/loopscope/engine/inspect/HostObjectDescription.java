package dev.loopscope.engine.inspect;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Describes how a host object is formatted. A field value is a guest value, a Java string, number
 * or boolean, {@code null}, a {@code List} or {@code Map} of these, or another {@code
 * HostObjectDescription}.
 */
public final class HostObjectDescription {
  enum Layout {
    TEXT,
    OBJECT,
    ENTRIES,
    LIST
  }

  record Field(String key, @Nullable Object value) {}

  final Layout layout;
  final String name;
  final List<Field> fields = new ArrayList<>();

  private HostObjectDescription(Layout layout, String name) {
    this.layout = layout;
    this.name = name;
  }

  /** Creates a description formatted as {@code text} verbatim, such as {@code <Buffer 68 69>}. */
  public static HostObjectDescription ofText(String text) {
    return new HostObjectDescription(Layout.TEXT, text);
  }

  /**
   * Creates a description formatted as {@code Name { key: value }}. The object's own enumerable
   * properties follow the fields.
   */
  public static HostObjectDescription ofObject(String name) {
    return new HostObjectDescription(Layout.OBJECT, name);
  }

  /** Creates a description formatted as {@code Name { 'key' => value }}. Keys may repeat. */
  public static HostObjectDescription ofEntries(String name) {
    return new HostObjectDescription(Layout.ENTRIES, name);
  }

  /** Creates a description formatted as {@code Name [ first, second ]}. */
  public static HostObjectDescription ofList(String name, Iterable<?> items) {
    HostObjectDescription description = new HostObjectDescription(Layout.LIST, name);
    items.forEach(item -> description.addField("", item));
    return description;
  }

  /** Adds a field and returns this description. */
  public HostObjectDescription addField(String key, @Nullable Object value) {
    fields.add(new Field(key, value));
    return this;
  }
}
