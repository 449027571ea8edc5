package dev.loopscope.host.node.stream;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.inspect.BinaryDataConverter;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.binding.NodeErrorFactory;
import dev.loopscope.host.node.core.NodeEnvironment;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** The {@code Buffer} constructor and its static methods. */
final class BufferClass {
  static final long MAX_LENGTH = (1L << 53) - 1;

  private final NodeEnvironment env;
  private final Realm realm;
  private final NodeErrorFactory errors;
  private final BufferModule buffers;
  private final JsValue uint8ArrayClass;
  private final JsValue prototype;
  private final BufferMethods methods;
  private final BufferPool pool = new BufferPool();
  private boolean deprecationWarningEmitted;

  BufferClass(NodeEnvironment env, BufferModule buffers) {
    this.env = env;
    this.buffers = buffers;
    realm = env.getRealm();
    errors = env.getErrorFactory();
    uint8ArrayClass = realm.getIntrinsic("Uint8Array");
    prototype = realm.getValues().createObject(uint8ArrayClass.get("prototype"));
    methods = new BufferMethods(env, buffers);
  }

  JsValue createConstructor() {
    methods.defineMethods(prototype);
    BufferNumberAccessor.defineMethods(env, prototype);
    JsValue species =
        realm
            .getValues()
            .createConstructor("Buffer", prototype, call -> createView(call.getArgumentsFrom(0)));
    JsValue constructor =
        realm
            .getValues()
            .createConstructor("Buffer", prototype, this::constructDeprecated)
            .withPrototype(uint8ArrayClass)
            .defineProperty(realm.getIntrinsic("Symbol.species"), species)
            .set("poolSize", BufferPool.POOL_BYTES)
            .defineMethod(
                "Buffer.from",
                call -> convertValue(call.getArgument(0), call.getArgument(1), call.getArgument(2)))
            .defineMethod("Buffer.of", call -> createView(call.getArguments()))
            .defineMethod("Buffer.alloc", this::allocateFilled)
            .defineMethod(
                "Buffer.allocUnsafe", call -> pool.moveToPool(allocate(call.getArgument(0))))
            .defineMethod("Buffer.allocUnsafeSlow", call -> allocate(call.getArgument(0)))
            .defineMethod(
                "Buffer.isBuffer",
                call -> prototype.callMethod("isPrototypeOf", call.getArgument(0)))
            .defineMethod(
                "Buffer.compare",
                call ->
                    Integer.signum(
                        Arrays.compareUnsigned(
                            methods.copyUint8Array(call.getArgument(0), "buf1"),
                            methods.copyUint8Array(call.getArgument(1), "buf2"))))
            .defineMethod(
                "Buffer.isEncoding",
                call ->
                    call.getArgument(0).isString()
                        && BufferEncoding.findByName(call.getArgument(0).asString()).isPresent())
            .defineMethod("Buffer.concat", this::concatBuffers)
            .defineMethod("Buffer.byteLength", this::getByteLength);
    return HostInterface.complete("Buffer", constructor);
  }

  private JsValue createView(Object... uint8ArrayArguments) {
    return uint8ArrayClass.newInstance(uint8ArrayArguments).withPrototype(prototype);
  }

  private JsValue constructDeprecated(HostCall call) {
    if (!deprecationWarningEmitted) {
      deprecationWarningEmitted = true;
      env.requireBuiltIn("process")
          .callMethod(
              "emitWarning",
              "Buffer() is deprecated due to security and usability issues. Please use the"
                  + " Buffer.alloc(), Buffer.allocUnsafe(), or Buffer.from() methods instead.",
              "DeprecationWarning",
              "DEP0005");
    }
    return call.getArgument(0).isNumber()
        ? allocate(call.getArgument(0))
        : convertValue(call.getArgument(0), call.getArgument(1), call.getArgument(2));
  }

  private JsValue allocate(JsValue size) {
    double byteCount = errors.validateNumber(size, "size");
    if (!(byteCount >= 0 && byteCount <= MAX_LENGTH)) {
      throw errors.createOutOfRangeError("size", ">= 0 && <= " + MAX_LENGTH, size);
    }
    return createView(size);
  }

  private JsValue allocateFilled(HostCall call) {
    JsValue buffer = allocate(call.getArgument(0));
    if (!call.getArgument(1).isUndefined() && call.getArgument(0).asNumber() > 0) {
      methods.fillRange(
          buffers.getByteView(buffer, "buffer"), call.getArgument(1), call.getArgument(2));
    }
    return buffer;
  }

  /** Implements {@code Buffer.from}. */
  private JsValue convertValue(JsValue value, JsValue encodingOrOffset, JsValue length) {
    if (value.isString()) {
      return pool.moveToPool(buffers.wrapBytes(buffers.toBytes(value, encodingOrOffset, "value")));
    }
    if (value.isObject() && !value.isFunction()) {
      if (!value.hasProperty("buffer")
          && BinaryDataConverter.getByteView(value.getRaw()).isPresent()) {
        return wrapArrayBuffer(value, encodingOrOffset, length);
      }
      JsValue primitive = value.get("valueOf").isFunction() ? value.callMethod("valueOf") : value;
      if (!primitive.equals(value) && (primitive.isString() || primitive.isObject())) {
        return convertValue(primitive, encodingOrOffset, length);
      }
      if (!value.get("length").isUndefined() || value.get("buffer").isObject()) {
        return value.get("length").isNumber() ? pool.moveToPool(createView(value)) : createView(0);
      }
      if (value.get("type").equals(realm.toJsValue("Buffer")) && value.get("data").isArray()) {
        return pool.moveToPool(createView(value.get("data")));
      }
      JsValue toPrimitive = value.get(realm.getIntrinsic("Symbol.toPrimitive"));
      JsValue text = toPrimitive.isFunction() ? toPrimitive.call(value, "string") : value;
      if (text.isString()) {
        return convertValue(text, encodingOrOffset, length);
      }
    }
    throw errors.createException(
        "TypeError",
        "ERR_INVALID_ARG_TYPE",
        "The first argument must be of type string or an instance of Buffer, ArrayBuffer, or"
            + " Array or an Array-like Object. Received "
            + NodeErrorFactory.describeReceivedValue(value));
  }

  private JsValue wrapArrayBuffer(JsValue arrayBuffer, JsValue offset, JsValue length) {
    long byteOffset = (long) offset.asNumber();
    long availableLength = arrayBuffer.get("byteLength").asInt32() - byteOffset;
    long byteLength = length.isUndefined() ? availableLength : (long) length.asNumber();
    if (availableLength < 0 || byteLength > availableLength) {
      throw buffers.createOutOfBoundsError(availableLength < 0 ? "offset" : "length");
    }
    return createView(arrayBuffer, (double) byteOffset, (double) Math.max(0, byteLength));
  }

  private JsValue concatBuffers(HostCall call) {
    if (!call.getArgument(0).isArray()) {
      throw errors.createInvalidTypeError("list", "an instance of Array", call.getArgument(0));
    }
    List<JsValue> elements = call.getArgument(0).asList();
    var sources = new ByteBuffer[elements.size()];
    Arrays.setAll(
        sources, index -> methods.getUint8ArrayView(elements.get(index), "list[" + index + "]"));
    double totalLength =
        call.getArgument(1).isUndefined() || elements.isEmpty()
            ? Arrays.stream(sources).mapToLong(ByteBuffer::remaining).sum()
            : errors.validateInteger(call.getArgument(1), "length", 0, MAX_LENGTH);
    JsValue result = createView(totalLength);
    ByteBuffer target = buffers.getByteView(result, "buffer");
    for (ByteBuffer source : sources) {
      target.put(source.limit(Math.min(source.remaining(), target.remaining())));
    }
    return pool.moveToPool(result);
  }

  private int getByteLength(HostCall call) {
    JsValue value = call.getArgument(0);
    if (value.isString()) {
      return BufferEncoding.findByName(call.getArgument(1).asString())
          .orElse(BufferEncoding.UTF8)
          .estimateByteLength(value.asString());
    }
    return BinaryDataConverter.getByteView(value.getRaw())
        .orElseThrow(
            () ->
                errors.createInvalidTypeError(
                    "string", "of type string or an instance of Buffer or ArrayBuffer", value))
        .remaining();
  }
}
