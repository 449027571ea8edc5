package dev.loopscope.host.fetch;

import dev.loopscope.engine.inspect.HostObjectDescription;
import dev.loopscope.engine.inspect.Inspectable;
import java.util.Collections;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** https://fetch.spec.whatwg.org/#concept-header-list, and the peer of a {@code Headers}. */
public final class FetchHeaders implements Inspectable {
  private final SortedMap<String, String> valuesByName = new TreeMap<>();

  /** Whether these headers belong to a network response and so cannot be modified. */
  boolean immutable;

  public @Nullable String get(String name) {
    return valuesByName.get(normalizeName(name));
  }

  public FetchHeaders append(String name, String value) {
    valuesByName.merge(
        normalizeName(name),
        value.strip(),
        (existingValue, appendedValue) -> existingValue + ", " + appendedValue);
    return this;
  }

  void remove(String name) {
    valuesByName.remove(normalizeName(name));
  }

  /** Returns an unmodifiable view of the headers, sorted by lowercase name. */
  public SortedMap<String, String> asMap() {
    return Collections.unmodifiableSortedMap(valuesByName);
  }

  FetchHeaders createCopy() {
    var copy = new FetchHeaders();
    copy.valuesByName.putAll(valuesByName);
    return copy;
  }

  private static String normalizeName(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  @Override
  public HostObjectDescription describeObject() {
    HostObjectDescription description = HostObjectDescription.ofObject("Headers");
    valuesByName.forEach(description::addField);
    return description;
  }
}
