package dev.loopscope.engine.inspect;

import com.oracle.truffle.js.runtime.builtins.JSArgumentsObject;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferViewBase;
import com.oracle.truffle.js.runtime.builtins.JSAsyncGeneratorObject;
import com.oracle.truffle.js.runtime.builtins.JSBigIntObject;
import com.oracle.truffle.js.runtime.builtins.JSBooleanObject;
import com.oracle.truffle.js.runtime.builtins.JSDataViewObject;
import com.oracle.truffle.js.runtime.builtins.JSDateObject;
import com.oracle.truffle.js.runtime.builtins.JSErrorObject;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSGeneratorObject;
import com.oracle.truffle.js.runtime.builtins.JSMapIteratorObject;
import com.oracle.truffle.js.runtime.builtins.JSMapObject;
import com.oracle.truffle.js.runtime.builtins.JSModuleNamespaceObject;
import com.oracle.truffle.js.runtime.builtins.JSNumberObject;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import com.oracle.truffle.js.runtime.builtins.JSProxyObject;
import com.oracle.truffle.js.runtime.builtins.JSRegExpObject;
import com.oracle.truffle.js.runtime.builtins.JSSetIteratorObject;
import com.oracle.truffle.js.runtime.builtins.JSSetObject;
import com.oracle.truffle.js.runtime.builtins.JSSharedArrayBuffer;
import com.oracle.truffle.js.runtime.builtins.JSStringObject;
import com.oracle.truffle.js.runtime.builtins.JSSymbolObject;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSWeakMapObject;
import com.oracle.truffle.js.runtime.builtins.JSWeakSetObject;
import java.util.function.Predicate;

/**
 * The object types that the engine distinguishes internally, regardless of an object's prototype.
 */
public enum BuiltInObjectType {
  ANY_ARRAY_BUFFER("AnyArrayBuffer", JSArrayBufferObject.class::isInstance),
  ARGUMENTS("ArgumentsObject", JSArgumentsObject.class::isInstance),
  ARRAY_BUFFER(
      "ArrayBuffer",
      value ->
          value instanceof JSArrayBufferObject
              && !JSSharedArrayBuffer.isJSSharedArrayBuffer(value)),
  ARRAY_BUFFER_VIEW("ArrayBufferView", JSArrayBufferViewBase.class::isInstance),
  ASYNC_FUNCTION(
      "AsyncFunction",
      value -> value instanceof JSFunctionObject function && function.getFunctionData().isAsync()),
  BIG_INT("BigIntObject", JSBigIntObject.class::isInstance),
  BOOLEAN("BooleanObject", JSBooleanObject.class::isInstance),
  BOXED("BoxedPrimitive", value -> ObjectMirror.unboxPrimitive(value) != null),
  DATA_VIEW("DataView", JSDataViewObject.class::isInstance),
  DATE("Date", JSDateObject.class::isInstance),
  GENERATOR_FUNCTION(
      "GeneratorFunction",
      value ->
          value instanceof JSFunctionObject function && function.getFunctionData().isGenerator()),
  GENERATOR(
      "GeneratorObject",
      value -> value instanceof JSGeneratorObject || value instanceof JSAsyncGeneratorObject),
  MAP("Map", JSMapObject.class::isInstance),
  MAP_ITERATOR("MapIterator", JSMapIteratorObject.class::isInstance),
  NAMESPACE("ModuleNamespaceObject", JSModuleNamespaceObject.class::isInstance),
  ERROR("NativeError", JSErrorObject.class::isInstance),
  NUMBER("NumberObject", JSNumberObject.class::isInstance),
  PROMISE("Promise", JSPromiseObject.class::isInstance),
  PROXY("Proxy", JSProxyObject.class::isInstance),
  REG_EXP("RegExp", JSRegExpObject.class::isInstance),
  SET("Set", JSSetObject.class::isInstance),
  SET_ITERATOR("SetIterator", JSSetIteratorObject.class::isInstance),
  SHARED_ARRAY_BUFFER("SharedArrayBuffer", JSSharedArrayBuffer::isJSSharedArrayBuffer),
  STRING("StringObject", JSStringObject.class::isInstance),
  SYMBOL("SymbolObject", JSSymbolObject.class::isInstance),
  TYPED_ARRAY("TypedArray", JSTypedArrayObject.class::isInstance),
  WEAK_MAP("WeakMap", JSWeakMapObject.class::isInstance),
  WEAK_SET("WeakSet", JSWeakSetObject.class::isInstance),
  FLOAT16_ARRAY("Float16Array", value -> getTypedArrayClassName(value).equals("Float16Array")),
  // Every API that creates one of these ends the run as unsupported.
  CRYPTO_KEY("CryptoKey", value -> false),
  EXTERNAL("External", value -> false),
  KEY_OBJECT("KeyObject", value -> false);

  private final String typeName;

  @SuppressWarnings("ImmutableEnumChecker") // The predicates capture no state.
  private final Predicate<Object> predicate;

  BuiltInObjectType(String typeName, Predicate<Object> predicate) {
    this.typeName = typeName;
    this.predicate = predicate;
  }

  /** Returns the name that follows "is" in the corresponding {@code util.types} function. */
  public String getTypeName() {
    return typeName;
  }

  public boolean isInstance(Object value) {
    return predicate.test(value);
  }

  /**
   * Returns the class name of a typed array, such as {@code Uint8Array}, or the empty string for
   * any other {@code value}.
   */
  public static String getTypedArrayClassName(Object value) {
    return value instanceof JSTypedArrayObject array ? array.getClassName().toString() : "";
  }
}
