package dev.loopscope.engine;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.object.HiddenKey;
import com.oracle.truffle.js.runtime.objects.JSAttributes;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import com.oracle.truffle.js.runtime.objects.PropertyProxy;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A data property whose value is created on first read. */
final class LazyProperty {
  private static final HiddenKey TABLE_KEY = new HiddenKey("lazy properties");

  private final Realm realm;
  private final Supplier<?> valueSupplier;
  private @Nullable Object originalValue;
  private @Nullable Object assignedValue;

  LazyProperty(Realm realm, Supplier<?> valueSupplier) {
    this.realm = realm;
    this.valueSupplier = valueSupplier;
  }

  /** Defines this property on {@code holder}, as writable, configurable and not enumerable. */
  void defineOn(JSDynamicObject holder, String key) {
    var table = (Table) GraalInternals.getHiddenProperty(holder, TABLE_KEY);
    if (table == null) {
      table = new Table(new HashMap<>());
      JSObjectUtil.putHiddenProperty(holder, TABLE_KEY, table);
    }
    table.properties.put(key, this);
    JSObjectUtil.defineProxyProperty(
        holder,
        realm.toPropertyKey(key),
        new Accessor(key),
        JSAttributes.getDefaultNotEnumerable());
  }

  /** Returns the host-supplied value, even if the snippet has assigned another. */
  Object getOriginalValue() {
    if (originalValue == null) {
      realm.tracer.runUntraced(() -> originalValue = realm.toGraalValue(valueSupplier.get()));
    }
    return requireNonNull(originalValue);
  }

  private record Table(Map<String, LazyProperty> properties) {}

  /**
   * The constant in the holder's shape. Shapes are shared between realms and outlive them, so it
   * must not refer to a realm.
   */
  private static final class Accessor extends PropertyProxy {
    private final String key;

    Accessor(String key) {
      this.key = key;
    }

    @Override
    public Object get(JSDynamicObject holder) {
      LazyProperty property = findProperty(holder);
      return property.assignedValue != null ? property.assignedValue : property.getOriginalValue();
    }

    @Override
    public boolean set(JSDynamicObject holder, Object newValue) {
      findProperty(holder).assignedValue = newValue;
      return true;
    }

    private LazyProperty findProperty(JSDynamicObject holder) {
      var table = (Table) requireNonNull(GraalInternals.getHiddenProperty(holder, TABLE_KEY));
      return requireNonNull(table.properties.get(key));
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Accessor accessor && key.equals(accessor.key);
    }

    @Override
    public int hashCode() {
      return key.hashCode();
    }
  }
}
