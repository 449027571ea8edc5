package dev.loopscope.engine;

import com.oracle.truffle.api.object.Property;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.Errors;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.builtins.JSErrorObject;
import com.oracle.truffle.js.runtime.builtins.JSPromise;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import com.oracle.truffle.js.runtime.objects.Accessor;
import com.oracle.truffle.js.runtime.objects.JSAttributes;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import com.oracle.truffle.js.runtime.objects.JSProperty;
import com.oracle.truffle.js.runtime.objects.PropertyDescriptor;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.loopscope.engine.inspect.ValueInspector;
import dev.loopscope.loop.Job;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A JavaScript value. {@link Realm#toJsValue} converts every {@code Object} parameter; a {@code
 * key} is a string, an index or a symbol. {@link #equals} implements SameValue.
 */
public final class JsValue {
  final Realm realm;
  final Object raw;

  JsValue(Realm realm, Object raw) {
    this.realm = realm;
    this.raw = raw;
  }

  public Realm getRealm() {
    return realm;
  }

  /** Returns the underlying GraalJS value, for use by the engine's subpackages. */
  public Object getRaw() {
    return raw;
  }

  public boolean isUndefined() {
    return raw == Undefined.instance;
  }

  public boolean isNullish() {
    return JSRuntime.isNullOrUndefined(raw);
  }

  public boolean isString() {
    return raw instanceof TruffleString;
  }

  public boolean isNumber() {
    return JSRuntime.isNumber(raw);
  }

  public boolean isObject() {
    return JSRuntime.isObject(raw);
  }

  public boolean isFunction() {
    return JSRuntime.isCallable(raw);
  }

  public boolean isArray() {
    return JSRuntime.isArray(raw);
  }

  public boolean isPromise() {
    return raw instanceof JSPromiseObject;
  }

  /** Returns whether this value is a pending promise. */
  public boolean isPending() {
    return raw instanceof JSPromiseObject promise && JSPromise.isPending(promise);
  }

  public boolean isError() {
    return raw instanceof JSErrorObject;
  }

  /** Returns the result of {@code typeof}. */
  public String getTypeName() {
    return JSRuntime.typeof(raw).toJavaStringUncached();
  }

  public String asString() {
    return JSRuntime.toString(raw).toJavaStringUncached();
  }

  public double asNumber() {
    return JSRuntime.toDouble(raw);
  }

  public int asInt32() {
    return JSRuntime.toInt32(raw);
  }

  public boolean isTruthy() {
    return JSRuntime.toBoolean(raw);
  }

  /** Returns a short single-line representation, without running snippet code. */
  public String toPreview() {
    return ValueInspector.formatPreview(raw);
  }

  /**
   * Returns the property {@code key}, or undefined if this value is nullish, which simplifies
   * reading optional options objects.
   */
  public JsValue get(Object key) {
    return isNullish()
        ? realm.toJsValue(null)
        : realm.wrapGraalValue(
            JSObject.get((JSDynamicObject) JSRuntime.toObject(raw), realm.toPropertyKey(key)));
  }

  /** Assigns {@code value} to the property {@code key} and returns this object. */
  public JsValue set(Object key, @Nullable Object value) {
    JSObject.set(requireObject(), realm.toPropertyKey(key), realm.toGraalValue(value));
    return this;
  }

  public boolean hasProperty(Object key) {
    return isObject() && JSObject.hasProperty(requireObject(), realm.toPropertyKey(key));
  }

  public void deleteProperty(Object key) {
    JSObject.delete(requireObject(), realm.toPropertyKey(key));
  }

  /** Returns the result of {@code Object.keys}. */
  public List<String> getKeys() {
    return JSObject.ownPropertyKeys(requireObject()).stream()
        .filter(key -> key instanceof TruffleString && isEnumerable(key))
        .map(Object::toString)
        .toList();
  }

  /** Reads the shape where it can, because a descriptor would create a lazy property's value. */
  private boolean isEnumerable(Object key) {
    Property property = requireObject().getShape().getProperty(key);
    if (property != null) {
      return JSProperty.isEnumerable(property);
    }
    PropertyDescriptor descriptor = JSObject.getOwnProperty(requireObject(), key);
    return descriptor != null && descriptor.getEnumerable();
  }

  /** Returns the result of {@code Object.getOwnPropertyNames}. */
  public List<String> getOwnPropertyNames() {
    return JSObject.ownPropertyKeys(requireObject()).stream()
        .filter(TruffleString.class::isInstance)
        .map(Object::toString)
        .toList();
  }

  /** Returns the own property {@code key}, or null if it is absent, lazy or an accessor. */
  public @Nullable JsValue getOwnDataValue(String key) {
    Property property = requireObject().getShape().getProperty(realm.toPropertyKey(key));
    return property == null || JSProperty.isAccessor(property) || JSProperty.isProxy(property)
        ? null
        : get(key);
  }

  /** Returns the elements of this array-like value. */
  public List<JsValue> asList() {
    return IntStream.range(0, get("length").asInt32()).mapToObj(this::get).toList();
  }

  public JsValue call(@Nullable Object thisValue, @Nullable Object... arguments) {
    return realm.wrapGraalValue(
        JSRuntime.call(raw, realm.toGraalValue(thisValue), realm.toGraalValues(arguments)));
  }

  /** Calls the method {@code key} with this value as the receiver. */
  public JsValue callMethod(Object key, @Nullable Object... arguments) {
    return get(key).call(this, arguments);
  }

  public JsValue newInstance(@Nullable Object... arguments) {
    return realm.wrapGraalValue(JSRuntime.construct(raw, realm.toGraalValues(arguments)));
  }

  /** Returns an exception that throws this value in JavaScript. */
  public RuntimeException toException() {
    return JSRuntime.getException(raw);
  }

  /** Returns the Java peer of this host object, or null if it has no peer of {@code type}. */
  public <T> @Nullable T getPeer(Class<T> type) {
    Object peer = GraalInternals.getHiddenProperty(raw, ValueInspector.PEER_KEY);
    return type.isInstance(peer) ? type.cast(peer) : null;
  }

  public JsValue withPeer(Object peer) {
    JSObjectUtil.putHiddenProperty(requireObject(), ValueInspector.PEER_KEY, peer);
    return this;
  }

  public JsValue getPrototype() {
    return realm.wrapGraalValue(JSObject.getPrototype(requireObject()));
  }

  public JsValue withPrototype(JsValue prototype) {
    JSObject.setPrototype(requireObject(), prototype.requireObject());
    return this;
  }

  /** Defines a writable, configurable, non-enumerable data property. */
  public JsValue defineProperty(Object key, @Nullable Object value) {
    JSObjectUtil.defineDataProperty(
        requireObject(),
        realm.toPropertyKey(key),
        realm.toGraalValue(value),
        JSAttributes.getDefaultNotEnumerable());
    return this;
  }

  /**
   * Defines a method. Its frame displays {@code qualifiedName}, whose last dot-separated segment is
   * the property key.
   */
  public JsValue defineMethod(String qualifiedName, HostFunctionBody body) {
    JSObjectUtil.defineDataProperty(
        requireObject(),
        realm.toPropertyKey(Realm.getLastSegment(qualifiedName)),
        realm.getValues().createFunction(qualifiedName, body).raw,
        JSAttributes.getDefault());
    return this;
  }

  /** Defines a data property as an assignment would, but ignores inherited setters. */
  public JsValue defineEnumerableProperty(Object key, @Nullable Object value) {
    JSRuntime.createDataProperty(
        requireObject(), realm.toPropertyKey(key), realm.toGraalValue(value));
    return this;
  }

  /** Defines a method that returns {@code undefined}. */
  public JsValue defineVoidMethod(String qualifiedName, Consumer<HostCall> action) {
    return defineMethod(qualifiedName, HostFunctionBody.ofVoid(action));
  }

  public JsValue defineGetter(Object key, HostFunctionBody getter) {
    return defineAccessor(key, getter, null);
  }

  /** Defines an accessor property. {@code setter} receives the new value as its first argument. */
  public JsValue defineAccessor(
      Object key, HostFunctionBody getter, @Nullable Consumer<HostCall> setter) {
    return defineAccessor(key, getter, setter, JSAttributes.getDefault());
  }

  public JsValue defineNonEnumerableAccessor(
      Object key, HostFunctionBody getter, @Nullable Consumer<HostCall> setter) {
    return defineAccessor(key, getter, setter, JSAttributes.getDefaultNotEnumerable());
  }

  private JsValue defineAccessor(
      Object key, HostFunctionBody getter, @Nullable Consumer<HostCall> setter, int attributes) {
    JSDynamicObject setterFunction =
        setter == null
            ? Undefined.instance
            : realm
                .getValues()
                .createUntracedFunction(HostFunctionBody.ofVoid(setter))
                .requireObject();
    JSObjectUtil.defineAccessorProperty(
        requireObject(),
        realm.toPropertyKey(key),
        new Accessor(
            realm.getValues().createUntracedFunction(getter).requireObject(), setterFunction),
        attributes);
    return this;
  }

  /** Defines a non-enumerable data property that calls {@code valueSupplier} on first read. */
  public JsValue defineLazyProperty(String key, Supplier<?> valueSupplier) {
    var property = new LazyProperty(realm, valueSupplier);
    if (raw == realm.graalRealm.getGlobalObject()) {
      realm.lazyGlobals.put(key, property);
    }
    property.defineOn(requireObject(), key);
    return this;
  }

  /**
   * Replaces the lazy or inherited global {@code key} with a getter, so that assignments are
   * ignored.
   */
  public JsValue setReadOnly(String key) {
    LazyProperty lazyProperty = realm.lazyGlobals.get(key);
    return defineGetter(
        key,
        call ->
            lazyProperty != null
                ? realm.wrapGraalValue(lazyProperty.getOriginalValue())
                : getPrototype().get(key));
  }

  /**
   * Marks the property {@code key} non-configurable, so that it cannot be deleted or shadowed by a
   * global {@code let}.
   */
  public JsValue setNonConfigurable(String key) {
    JSDynamicObject.updatePropertyFlags(
        requireObject(), realm.toPropertyKey(key), flags -> flags | JSAttributes.NOT_CONFIGURABLE);
    return this;
  }

  public JsValue setEnumerable(String key) {
    JSDynamicObject.updatePropertyFlags(
        requireObject(), realm.toPropertyKey(key), flags -> flags & ~JSAttributes.NOT_ENUMERABLE);
    return this;
  }

  /** Applies {@code decorator} to the body of this host function. Other values do not change. */
  public void decorateHostFunction(UnaryOperator<HostFunctionBody> decorator) {
    HostFunctionFactory.decorateBody(raw, decorator);
  }

  /** Returns the display name of this function. */
  public String getDisplayName() {
    return realm.functionDescriptors.getDescriptor(raw).name();
  }

  /** Returns the display name of this function as a card label. */
  public LocalizableText getLabel() {
    return realm.functionDescriptors.getDescriptor(raw).getLabel();
  }

  /**
   * Creates a job, with no slot, that is labelled with this function and whose {@code action} calls
   * it. If the function belongs to a built-in module such as {@code stream}, the card's kind is
   * {@code MODULE} instead of {@code kind}.
   */
  public Job createJob(Card.Kind kind, LocalizableText origin, Runnable action) {
    FunctionDescriptor callee = realm.functionDescriptors.getDescriptor(raw);
    return realm
        .getAgent()
        .createJob(
            callee.kind() == Card.Kind.MODULE && !callee.isPackageCode() ? callee.kind() : kind,
            realm.promiseTracker.getCallbackLabel(raw, callee),
            origin,
            callee.sourceSpan(),
            action);
  }

  /**
   * Adds reactions to this promise, as {@code then} does. If {@code label} is null, their microtask
   * has no card.
   */
  public void onSettled(
      @Nullable LocalizableText label,
      Consumer<JsValue> onFulfilled,
      Consumer<JsValue> onRejected) {
    realm.promiseTracker.addHostReactions(this, label, onFulfilled, onRejected);
  }

  private JSDynamicObject requireObject() {
    if (!(raw instanceof JSDynamicObject object) || isNullish()) {
      throw Errors.createTypeErrorNotAnObject(raw);
    }
    return object;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JsValue otherValue && JSRuntime.isSameValue(raw, otherValue.raw);
  }

  @Override
  public int hashCode() {
    return isNumber() ? Double.hashCode(asNumber()) : raw.hashCode();
  }
}
