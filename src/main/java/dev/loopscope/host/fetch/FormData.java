package dev.loopscope.host.fetch;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.inspect.HostObjectDescription;
import dev.loopscope.engine.inspect.Inspectable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The peer of a {@code FormData}: https://xhr.spec.whatwg.org/#interface-formdata */
final class FormData implements Inspectable {
  /** The entries in insertion order. Each value is a string or a {@code File}. */
  final List<Map.Entry<String, JsValue>> entries = new ArrayList<>();

  List<JsValue> findValues(String name) {
    return entries.stream()
        .filter(entry -> entry.getKey().equals(name))
        .map(Map.Entry::getValue)
        .toList();
  }

  void removeEntries(String name) {
    entries.removeIf(entry -> entry.getKey().equals(name));
  }

  /** Replaces the entries that have the name of {@code newEntry}, or else appends it. */
  void setEntry(Map.Entry<String, JsValue> newEntry) {
    int firstIndex = entries.stream().map(Map.Entry::getKey).toList().indexOf(newEntry.getKey());
    removeEntries(newEntry.getKey());
    entries.add(firstIndex < 0 ? entries.size() : firstIndex, newEntry);
  }

  @Override
  public HostObjectDescription describeObject() {
    var valuesByName = new LinkedHashMap<String, List<Object>>();
    for (Map.Entry<String, JsValue> entry : entries) {
      valuesByName
          .computeIfAbsent(entry.getKey(), unused -> new ArrayList<>())
          .add(entry.getValue().getRaw());
    }
    HostObjectDescription description = HostObjectDescription.ofObject("FormData");
    valuesByName.forEach(
        (name, values) ->
            description.addField(name, values.size() == 1 ? values.getFirst() : values));
    return description;
  }
}
