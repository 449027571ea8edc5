package dev.loopscope.host.node.stream;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.inspect.BinaryDataConverter;
import dev.loopscope.host.binding.NodeErrorFactory;
import dev.loopscope.host.node.core.NodeEnvironment;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;

/** The methods of {@code Buffer.prototype} that work on ranges of bytes. */
final class BufferMethods {
  static final int INSPECT_MAX_BYTES = 50;

  private final Realm realm;
  private final NodeErrorFactory errors;
  private final BufferModule buffers;

  BufferMethods(NodeEnvironment env, BufferModule buffers) {
    this.buffers = buffers;
    realm = env.getRealm();
    errors = env.getErrorFactory();
  }

  void defineMethods(JsValue prototype) {
    JsValue subarray = prototype.get("subarray");
    prototype
        .defineMethod("buffer.toString", this::decodeRange)
        .defineMethod("buffer.write", this::writeText)
        .defineMethod("buffer.fill", HostFunctionBody.ofChainable(this::fillBuffer))
        .defineMethod("buffer.copy", this::copyRange)
        .defineMethod("buffer.compare", this::compareRanges)
        .defineMethod(
            "buffer.equals",
            call -> getView(call).equals(getUint8ArrayView(call.getArgument(0), "otherBuffer")))
        .defineMethod("buffer.indexOf", call -> findIndex(call, /* step= */ 1))
        .defineMethod("buffer.lastIndexOf", call -> findIndex(call, /* step= */ -1))
        .defineMethod("buffer.includes", call -> findIndex(call, /* step= */ 1) >= 0)
        .defineMethod(
            "buffer.slice", call -> subarray.call(call.getThis(), call.getArgumentsFrom(0)))
        .defineMethod("buffer.toJSON", this::convertToJson)
        .defineMethod("buffer.inspect", this::formatForInspect)
        .defineGetter("parent", call -> call.getThis().get("buffer"))
        .defineGetter("offset", call -> call.getThis().get("byteOffset"))
        .set("toLocaleString", prototype.get("toString"))
        .defineProperty(
            realm.getIntrinsic("Symbol.for").call(null, "nodejs.util.inspect.custom"),
            realm.getValues().createUntracedFunction(this::formatForInspect));
    for (int unitSize : List.of(2, 4, 8)) {
      prototype.defineMethod(
          "buffer.swap" + unitSize * Byte.SIZE,
          HostFunctionBody.ofChainable(call -> swapByteOrder(getView(call), unitSize)));
    }
  }

  /** Returns a view of the bytes of {@code value}, which must be a {@code Uint8Array}. */
  ByteBuffer getUint8ArrayView(JsValue value, String argumentName) {
    if (!isUint8Array(value)) {
      throw errors.createInvalidTypeError(
          argumentName, "an instance of Buffer or Uint8Array", value);
    }
    return buffers.getByteView(value, argumentName);
  }

  byte[] copyUint8Array(JsValue value, String argumentName) {
    return copyBytes(getUint8ArrayView(value, argumentName));
  }

  /** Fills {@code range} with repetitions of {@code value}: a string, a view or a byte. */
  void fillRange(ByteBuffer range, JsValue value, JsValue encoding) {
    byte[] pattern =
        value.isString() && !value.asString().isEmpty()
            ? buffers.toBytes(value, encoding, "value")
            : BinaryDataConverter.copyBytes(value.getRaw())
                .orElseGet(() -> new byte[] {(byte) value.asInt32()});
    if (pattern.length == 0 && range.hasRemaining()) {
      throw errors.createInvalidValueError("value", "is invalid", value);
    }
    int length = range.remaining();
    range.put(0, pattern, 0, Math.min(pattern.length, length));
    for (long filled = pattern.length; filled < length; filled *= 2) {
      range.put((int) filled, range, 0, (int) Math.min(filled, length - filled));
    }
  }

  private boolean isUint8Array(JsValue value) {
    return value.isObject()
        && value.get(realm.getIntrinsic("Symbol.toStringTag")).asString().equals("Uint8Array");
  }

  private ByteBuffer getView(HostCall call) {
    return buffers.getByteView(call.getThis(), "this");
  }

  private static byte[] copyBytes(ByteBuffer view) {
    var bytes = new byte[view.remaining()];
    view.get(view.position(), bytes);
    return bytes;
  }

  /** Returns the bytes from {@code start} to {@code end}, with both clamped to {@code view}. */
  private static ByteBuffer sliceClamped(ByteBuffer view, long start, long end) {
    int startIndex = Math.clamp(start, 0, view.remaining());
    return view.slice(startIndex, Math.clamp(end, startIndex, view.remaining()) - startIndex);
  }

  private long validateOffset(JsValue value, String name, long defaultValue, long maxValue) {
    return value.isUndefined() ? defaultValue : errors.validateInteger(value, name, 0, maxValue);
  }

  private String decodeRange(HostCall call) {
    JsValue end = call.getArgument(2);
    ByteBuffer range =
        sliceClamped(
            getView(call),
            (long) call.getArgument(1).asNumber(),
            end.isUndefined() ? Long.MAX_VALUE : (long) end.asNumber());
    if (!range.hasRemaining()) {
      return "";
    }
    // Unlike other methods, toString converts any defined encoding to a string.
    BufferEncoding encoding =
        call.getArgument(0).isUndefined()
            ? BufferEncoding.UTF8
            : buffers.getEncodingByName(call.getArgument(0).asString());
    return encoding.decodeBytes(copyBytes(range));
  }

  /** Returns the index of the encoding in the arguments {@code (value, a?, b?, encoding?)}. */
  private static int findEncodingIndex(HostCall call) {
    return call.getArgument(1).isString() ? 1 : call.getArgument(2).isString() ? 2 : 3;
  }

  private int writeText(HostCall call) {
    ByteBuffer view = getView(call);
    int size = view.remaining();
    int encodingIndex = findEncodingIndex(call);
    long offset = encodingIndex > 1 ? validateOffset(call.getArgument(1), "offset", 0, size) : 0;
    long length =
        encodingIndex > 2 ? validateOffset(call.getArgument(2), "length", size, size) : size;
    BufferEncoding encoding = buffers.parseEncoding(call.getArgument(encodingIndex));
    if (!call.getArgument(0).isString()) {
      throw errors.createException(
          "TypeError", "ERR_INVALID_ARG_TYPE", "argument must be a string");
    }
    byte[] bytes = encoding.encodeText(call.getArgument(0).asString());
    int byteCount = encoding.getWholeCharacterLength(bytes, (int) Math.min(length, size - offset));
    view.put((int) offset, bytes, 0, byteCount);
    return byteCount;
  }

  private void fillBuffer(HostCall call) {
    ByteBuffer view = getView(call);
    int size = view.remaining();
    int encodingIndex = call.getArgument(0).isString() ? findEncodingIndex(call) : 3;
    boolean hasStart = encodingIndex > 1 && !call.getArgument(1).isUndefined();
    long start =
        hasStart ? validateOffset(call.getArgument(1), "offset", 0, BufferClass.MAX_LENGTH) : 0;
    long end =
        hasStart && encodingIndex > 2
            ? validateOffset(call.getArgument(2), "end", size, size)
            : size;
    fillRange(sliceClamped(view, start, end), call.getArgument(0), call.getArgument(encodingIndex));
  }

  private int copyRange(HostCall call) {
    ByteBuffer source = getView(call);
    ByteBuffer target =
        BinaryDataConverter.getByteView(call.getArgument(0).getRaw())
            .orElseGet(() -> getUint8ArrayView(call.getArgument(0), "target"));
    long targetStart = convertCopyIndex(call.getArgument(1), "targetStart", Long.MAX_VALUE);
    long sourceStart = convertCopyIndex(call.getArgument(2), "sourceStart", source.remaining());
    long sourceEnd =
        call.getArgument(3).isUndefined()
            ? source.remaining()
            : convertCopyIndex(call.getArgument(3), "sourceEnd", Long.MAX_VALUE);
    ByteBuffer sourceRange = sliceClamped(source, sourceStart, sourceEnd);
    ByteBuffer targetRange = sliceClamped(target, targetStart, Long.MAX_VALUE);
    int byteCount = Math.min(sourceRange.remaining(), targetRange.remaining());
    targetRange.put(0, sourceRange, 0, byteCount);
    return byteCount;
  }

  private long convertCopyIndex(JsValue value, String name, long maxValue) {
    long index = (long) Math.floor(value.asNumber());
    if (index < 0 || index > maxValue) {
      throw errors.createOutOfRangeError(
          name,
          maxValue == Long.MAX_VALUE ? ">= 0" : ">= 0 && <= " + maxValue,
          realm.toJsValue((double) index));
    }
    return index;
  }

  private int compareRanges(HostCall call) {
    byte[] target =
        copyComparedRange(getUint8ArrayView(call.getArgument(0), "target"), "target", call, 1);
    byte[] source = copyComparedRange(getView(call), "source", call, 3);
    return Integer.signum(Arrays.compareUnsigned(source, target));
  }

  /** Copies the range of {@code view} given by the two arguments from {@code argumentIndex}. */
  private byte[] copyComparedRange(ByteBuffer view, String name, HostCall call, int argumentIndex) {
    int size = view.remaining();
    return copyBytes(
        sliceClamped(
            view,
            validateOffset(
                call.getArgument(argumentIndex), name + "Start", 0, BufferClass.MAX_LENGTH),
            validateOffset(call.getArgument(argumentIndex + 1), name + "End", size, size)));
  }

  /** Searches forward if {@code step} is 1, and backward if it is -1. */
  private int findIndex(HostCall call, int step) {
    ByteBuffer view = getView(call);
    boolean hasOffset = !call.getArgument(1).isString();
    byte[] pattern = toSearchPattern(call.getArgument(0), call.getArgument(hasOffset ? 2 : 1));
    int size = view.remaining();
    double offset = hasOffset ? call.getArgument(1).asNumber() : Double.NaN;
    long start = Double.isNaN(offset) ? (step > 0 ? 0 : size) : (long) offset;
    if (start < 0) {
      start += size;
    }
    if (pattern.length == 0) {
      return Math.clamp(start, 0, size);
    }
    int lastIndex = size - pattern.length;
    ByteBuffer patternView = ByteBuffer.wrap(pattern);
    for (long index = step > 0 ? Math.max(start, 0) : Math.min(start, lastIndex);
        index >= 0 && index <= lastIndex;
        index += step) {
      if (view.get((int) index) == pattern[0]
          && view.slice((int) index, pattern.length).equals(patternView)) {
        return (int) index;
      }
    }
    return -1;
  }

  private byte[] toSearchPattern(JsValue value, JsValue encoding) {
    if (value.isNumber()) {
      return new byte[] {(byte) value.asInt32()};
    }
    if (!value.isString() && !isUint8Array(value)) {
      throw errors.createInvalidTypeError(
          "value", "one of type number or string or an instance of Buffer or Uint8Array", value);
    }
    return buffers.toBytes(value, encoding, "value");
  }

  private void swapByteOrder(ByteBuffer view, int unitSize) {
    if (view.remaining() % unitSize != 0) {
      throw errors.createException(
          "RangeError",
          "ERR_INVALID_BUFFER_SIZE",
          "Buffer size must be a multiple of " + unitSize * Byte.SIZE + "-bits");
    }
    byte[] bytes = copyBytes(view);
    for (int index = 0; index < bytes.length; index++) {
      view.put(index, bytes[index ^ (unitSize - 1)]);
    }
  }

  private JsValue convertToJson(HostCall call) {
    ByteBuffer view = getView(call);
    List<Integer> byteValues =
        IntStream.range(0, view.remaining())
            .mapToObj(index -> Byte.toUnsignedInt(view.get(index)))
            .toList();
    return realm.getValues().createObject().set("type", "Buffer").set("data", byteValues);
  }

  private String formatForInspect(HostCall call) {
    ByteBuffer view = getView(call);
    byte[] leadingBytes = copyBytes(sliceClamped(view, 0, INSPECT_MAX_BYTES));
    int omittedCount = view.remaining() - leadingBytes.length;
    String suffix =
        omittedCount == 0
            ? ""
            : " ... " + omittedCount + (omittedCount == 1 ? " more byte" : " more bytes");
    return "<Buffer " + HexFormat.ofDelimiter(" ").formatHex(leadingBytes) + suffix + ">";
  }
}
