package dev.loopscope.host.browser.storage;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.values.SerializedValue;
import dev.loopscope.host.common.StructuredClone;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The contents of a database. They are realm-independent, so a page and its workers share them. */
final class StoredDatabase {
  final String name;
  final NavigableMap<String, Store> stores = new TreeMap<>();
  long version;

  record Index(String name, SerializedValue keyPath, boolean unique, boolean multiEntry) {}

  /**
   * An object store. {@code keyPath} is JavaScript {@code null} if the store uses out-of-line keys.
   */
  static final class Store {
    final String name;
    final SerializedValue keyPath;
    final boolean autoIncrement;
    final NavigableMap<IdbKey, SerializedValue> records = new TreeMap<>();
    final NavigableMap<String, Index> indexes = new TreeMap<>();
    long keyGeneratorValue;

    Store(String name, SerializedValue keyPath, boolean autoIncrement) {
      this.name = name;
      this.keyPath = keyPath;
      this.autoIncrement = autoIncrement;
    }
  }

  StoredDatabase(String name) {
    this.name = name;
  }

  static SerializedValue serializeValue(JsValue value, String errorPrefix) {
    return StructuredClone.serializeValue(value, value.getRealm().toJsValue(null), errorPrefix);
  }
}
