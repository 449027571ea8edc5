package dev.loopscope.host.common;

import static java.util.Objects.requireNonNull;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.inspect.HostObjectDescription;
import dev.loopscope.engine.inspect.Inspectable;
import dev.loopscope.host.binding.HostInterface;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A mark, a measure or a timed call, with its times in milliseconds. */
record PerformanceEntry(
    String name, Type type, double startMillis, double durationMillis, JsValue detail)
    implements Inspectable {
  /** The value of {@code entryType}. */
  enum Type {
    MARK("PerformanceMark"),
    MEASURE("PerformanceMeasure"),
    FUNCTION("PerformanceNodeEntry");

    final String className;

    Type(String className) {
      this.className = className;
    }

    String getId() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static final List<String> FIELD_NAMES =
      List.of("name", "entryType", "startTime", "duration", "detail");

  static PerformanceEntry of(JsValue object) {
    return requireNonNull(object.getPeer(PerformanceEntry.class));
  }

  static JsValue createBaseClass(Realm realm) {
    return HostInterface.define(realm, "PerformanceEntry")
        .addMembers(
            prototype -> {
              FIELD_NAMES.stream()
                  .filter(field -> !field.equals("detail"))
                  .forEach(field -> defineField(prototype, field));
              prototype.defineMethod(
                  "toJSON", call -> call.getPeer(PerformanceEntry.class).getFields());
            })
        .build();
  }

  static HostInterface defineSubclass(Realm realm, String className) {
    return HostInterface.define(realm, className)
        .setSuperclass(realm.getIntrinsic("PerformanceEntry"))
        .addMembers(prototype -> defineField(prototype, "detail"));
  }

  private static void defineField(JsValue prototype, String field) {
    prototype.defineGetter(
        field, call -> call.getPeer(PerformanceEntry.class).getFields().get(field));
  }

  /** Returns the value of each attribute in {@link #FIELD_NAMES}. */
  Map<String, Object> getFields() {
    List<Object> values = List.of(name, type.getId(), startMillis, durationMillis, detail.getRaw());
    var fields = new LinkedHashMap<String, Object>();
    FIELD_NAMES.forEach(field -> fields.put(field, values.get(fields.size())));
    return fields;
  }

  /**
   * Returns whether this entry matches {@code nameFilter} and {@code typeFilter}. An undefined
   * filter matches any value.
   */
  boolean matchesFilter(JsValue nameFilter, JsValue typeFilter) {
    return (nameFilter.isUndefined() || nameFilter.asString().equals(name))
        && (typeFilter.isUndefined() || typeFilter.asString().equals(type.getId()));
  }

  @Override
  public HostObjectDescription describeObject() {
    HostObjectDescription description = HostObjectDescription.ofObject(type.className);
    getFields().forEach(description::addField);
    return description;
  }
}
