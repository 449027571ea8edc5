package dev.loopscope.engine.values;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.Symbol;
import com.oracle.truffle.js.runtime.builtins.JSArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayBuffer;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSDataViewObject;
import com.oracle.truffle.js.runtime.builtins.JSDateObject;
import com.oracle.truffle.js.runtime.builtins.JSError;
import com.oracle.truffle.js.runtime.builtins.JSErrorObject;
import com.oracle.truffle.js.runtime.builtins.JSMap;
import com.oracle.truffle.js.runtime.builtins.JSMapObject;
import com.oracle.truffle.js.runtime.builtins.JSRegExpObject;
import com.oracle.truffle.js.runtime.builtins.JSSet;
import com.oracle.truffle.js.runtime.builtins.JSSetObject;
import com.oracle.truffle.js.runtime.builtins.JSSharedArrayBuffer;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSOrdinaryObject;
import com.oracle.truffle.js.runtime.objects.PropertyDescriptor;
import com.oracle.truffle.js.runtime.objects.Undefined;
import com.oracle.truffle.js.runtime.util.JSHashMap;
import dev.loopscope.engine.BuiltInCost;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.inspect.BinaryDataConverter;
import dev.loopscope.engine.inspect.BuiltInObjectType;
import dev.loopscope.engine.inspect.CollectionEntries;
import dev.loopscope.engine.inspect.ObjectMirror;
import dev.loopscope.engine.values.SerializedValue.DeserializationContext;
import dev.loopscope.engine.values.SerializedValue.ValueNode;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** https://html.spec.whatwg.org/#structuredserializeinternal */
final class StructuredSerializer {
  /** MODEL: the time to serialize and deserialize one value, all of which the sender spends. */
  private static final long NANOS_PER_VALUE = 150;

  private static final Set<String> ERROR_NAMES =
      Set.of("EvalError", "RangeError", "ReferenceError", "SyntaxError", "TypeError", "URIError");

  /**
   * A placeholder node that other nodes can reference before its {@code delegate} has been
   * serialized.
   */
  private static final class ForwardReference implements ValueNode {
    ValueNode delegate = context -> Undefined.instance;

    @Override
    public Object deserializeNode(DeserializationContext context) {
      return delegate.deserializeNode(context);
    }
  }

  private final Realm realm;
  private final Function<String, RuntimeException> errorFactory;
  private final IdentityHashMap<Object, ForwardReference> referencesByObject =
      new IdentityHashMap<>();
  private long valueCount;

  StructuredSerializer(Realm realm, Function<String, RuntimeException> errorFactory) {
    this.realm = realm;
    this.errorFactory = errorFactory;
  }

  SerializedValue serializeWithTransfer(JsValue value, List<JsValue> transferList) {
    for (int index = 0; index < transferList.size(); index++) {
      JsValue item = transferList.get(index);
      if (item.getPeer(Transferable.Refusal.class) != null) {
        throw errorFactory.apply("Cannot transfer object of unsupported type.");
      }
      boolean isTransferableBuffer =
          item.getRaw() instanceof JSArrayBufferObject arrayBuffer
              && BuiltInObjectType.ARRAY_BUFFER.isInstance(arrayBuffer)
              && !arrayBuffer.isDetached();
      if (!isTransferableBuffer && item.getPeer(Transferable.class) == null) {
        throw errorFactory.apply("Value at index " + index + " does not have a transferable type.");
      }
      if (referencesByObject.put(item.getRaw(), new ForwardReference()) != null) {
        throw errorFactory.apply(
            "Value at index " + index + " is a duplicate of an earlier value.");
      }
    }
    ValueNode root = serializeValue(value.getRaw());
    BuiltInCost.chargeDuration(realm.getAgent().getClock(), valueCount * NANOS_PER_VALUE);
    return new SerializedValue(root, transferList.stream().map(this::transferObject).toList());
  }

  private ValueNode transferObject(JsValue item) {
    ForwardReference reference = requireNonNull(referencesByObject.get(item.getRaw()));
    if (item.getRaw() instanceof JSArrayBufferObject buffer) {
      reference.delegate = serializeArrayBuffer(buffer);
      JSArrayBuffer.detachArrayBuffer(buffer);
    } else {
      reference.delegate =
          createFactoryNode(requireNonNull(item.getPeer(Transferable.class)).detachForTransfer());
    }
    return reference;
  }

  private ValueNode serializeValue(Object value) {
    valueCount++;
    if (value instanceof Symbol) {
      throw createDataCloneError(value.toString());
    }
    if (!(value instanceof JSObject object)) {
      return context -> value;
    }
    ForwardReference reference = referencesByObject.get(object);
    if (reference == null) {
      reference = new ForwardReference();
      referencesByObject.put(object, reference);
      reference.delegate = serializeObject(object, reference);
    }
    return reference;
  }

  private ValueNode serializeObject(JSObject object, ForwardReference selfReference) {
    JsValue wrappedObject = realm.wrapGraalValue(object);
    SerializableHostObject serializablePeer = wrappedObject.getPeer(SerializableHostObject.class);
    if (serializablePeer != null) {
      return createFactoryNode(serializablePeer.serializeObject());
    }
    Object primitive = ObjectMirror.unboxPrimitive(object);
    if (primitive != null) {
      ValueNode primitiveNode = serializeValue(primitive);
      return context -> JSRuntime.toObject(context.resolveNode(primitiveNode));
    }
    return switch (object) {
      case JSDateObject date -> createConstructorNode("Date", serializeValue(date.getTimeMillis()));
      case JSRegExpObject unused ->
          createConstructorNode(
              "RegExp",
              serializeValue(wrappedObject.get("source").getRaw()),
              serializeValue(wrappedObject.get("flags").getRaw()));
      case JSArrayBufferObject buffer -> serializeArrayBuffer(buffer);
      case JSTypedArrayObject array ->
          createConstructorNode(
              BuiltInObjectType.getTypedArrayClassName(array),
              serializeValue(array.getArrayBuffer()),
              serializeValue(array.getByteOffset()),
              serializeValue(array.getLength()));
      case JSDataViewObject view ->
          createConstructorNode(
              "DataView",
              serializeValue(view.getArrayBuffer()),
              serializeValue(view.getByteOffset()),
              serializeValue(view.getByteLength()));
      case JSMapObject map -> serializeCollection(map.getMap(), true, selfReference);
      case JSSetObject set -> serializeCollection(set.getMap(), false, selfReference);
      case JSErrorObject error -> serializeError(error, selfReference);
      case JSArrayObject array -> {
        long length = JSArray.arrayGetLength(array);
        yield serializeProperties(
            object,
            JSObject.enumerableOwnNames(object),
            selfReference,
            targetRealm -> targetRealm.toJsValue(List.of()).set("length", length));
      }
      case JSOrdinaryObject unused when wrappedObject.getPeer(Object.class) == null ->
          serializeProperties(
              object,
              JSObject.enumerableOwnNames(object),
              selfReference,
              realm -> realm.getValues().createObject());
      default -> throw createDataCloneError(describeUncloneable(wrappedObject, object));
    };
  }

  private static String describeUncloneable(JsValue value, JSObject object) {
    if (value.isFunction()) {
      return JSRuntime.safeToString(object).toString();
    }
    String name = requireNonNullElse(ObjectMirror.getConstructorName(object), "Object");
    if (value.getPeer(Object.class) != null) {
      return name + " object";
    }
    return BuiltInObjectType.GENERATOR.isInstance(object)
        ? "[object Generator]"
        : "#<" + name + ">";
  }

  private RuntimeException createDataCloneError(String description) {
    return errorFactory.apply(description + " could not be cloned.");
  }

  private static ValueNode createFactoryNode(Function<Realm, JsValue> factory) {
    return context -> factory.apply(context.realm).getRaw();
  }

  private static ValueNode createConstructorNode(String constructorName, ValueNode... arguments) {
    return context ->
        context
            .realm
            .getIntrinsic(constructorName)
            .newInstance(Arrays.stream(arguments).map(context::resolveNode).toArray())
            .getRaw();
  }

  private ValueNode serializeArrayBuffer(JSArrayBufferObject buffer) {
    if (buffer.isDetached()) {
      throw errorFactory.apply("An ArrayBuffer is detached and could not be cloned.");
    }
    if (BuiltInObjectType.SHARED_ARRAY_BUFFER.isInstance(buffer)) {
      ByteBuffer sharedMemory = JSArrayBufferObject.getDirectByteBuffer(buffer);
      return context ->
          JSSharedArrayBuffer.createSharedArrayBuffer(
              JSRealm.get(null).getContext(), JSRealm.get(null), sharedMemory);
    }
    byte[] bytes = BinaryDataConverter.copyBytes(buffer).orElseThrow();
    return context -> BinaryDataConverter.createArrayBuffer(bytes.clone());
  }

  private ValueNode serializeCollection(
      JSHashMap entries, boolean isMap, ForwardReference selfReference) {
    List<Map.Entry<ValueNode, ValueNode>> entryNodes =
        CollectionEntries.copyEntries(entries).stream()
            .map(
                entry ->
                    Map.entry(
                        serializeValue(entry.getKey()),
                        serializeValue(isMap ? entry.getValue() : true)))
            .toList();
    return context -> {
      JSRealm targetRealm = JSRealm.get(null);
      JSObject instance =
          context.registerValue(
              selfReference,
              isMap
                  ? JSMap.create(targetRealm.getContext(), targetRealm)
                  : JSSet.create(targetRealm.getContext(), targetRealm));
      JSHashMap hashMap =
          instance instanceof JSMapObject map ? map.getMap() : ((JSSetObject) instance).getMap();
      entryNodes.forEach(
          entry ->
              hashMap.put(
                  context.resolveNode(entry.getKey()), context.resolveNode(entry.getValue())));
      return instance;
    };
  }

  private ValueNode serializeError(JSErrorObject error, ForwardReference selfReference) {
    String name = ObjectMirror.getStringProperty(error, Strings.NAME);
    String constructorName = ERROR_NAMES.contains(name) ? name : "Error";
    List<TruffleString> keys =
        Stream.of(Strings.MESSAGE, JSError.STACK_NAME, Strings.CAUSE)
            .filter(error::hasOwnProperty)
            .toList();
    return serializeProperties(
        error,
        keys,
        selfReference,
        targetRealm -> targetRealm.getIntrinsic(constructorName).newInstance());
  }

  private ValueNode serializeProperties(
      JSObject object,
      List<TruffleString> keys,
      ForwardReference selfReference,
      Function<Realm, JsValue> instanceFactory) {
    Map<TruffleString, ValueNode> propertyNodes = new LinkedHashMap<>();
    keys.forEach(key -> propertyNodes.put(key, serializeValue(JSObject.get(object, key))));
    return context -> {
      JSObject instance =
          context.registerValue(
              selfReference, (JSObject) instanceFactory.apply(context.realm).getRaw());
      boolean enumerable = !(instance instanceof JSErrorObject);
      propertyNodes.forEach(
          (key, node) ->
              JSObject.defineOwnProperty(
                  instance,
                  key,
                  PropertyDescriptor.createData(
                      context.resolveNode(node), enumerable, true, true)));
      return instance;
    };
  }
}
