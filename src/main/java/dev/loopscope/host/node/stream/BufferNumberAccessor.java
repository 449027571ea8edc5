package dev.loopscope.host.node.stream;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.host.binding.NodeErrorFactory;
import dev.loopscope.host.node.core.NodeEnvironment;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * One pair of methods of {@code Buffer.prototype}, such as {@code readUInt16LE} and {@code
 * writeUInt16LE}.
 *
 * @param fixedSize the size of the number in bytes, or {@link #VARIABLE_SIZE}
 */
record BufferNumberAccessor(
    NodeEnvironment env, NumberType type, int fixedSize, boolean isLittleEndian) {
  /** The size is the last argument, as in {@code readIntLE}. */
  private static final int VARIABLE_SIZE = 0;

  private static final int MAX_VARIABLE_SIZE = 6;

  enum NumberType {
    SIGNED,
    UNSIGNED,
    FLOATING_POINT
  }

  static void defineMethods(NodeEnvironment env, JsValue prototype) {
    for (String byteOrder : List.of("LE", "BE")) {
      boolean isLittleEndian = byteOrder.equals("LE");
      for (int size : List.of(VARIABLE_SIZE, 1, 2, 4, 8)) {
        String prefix = size == Long.BYTES ? "Big" : "";
        String suffix =
            (size == VARIABLE_SIZE ? "" : String.valueOf(size * Byte.SIZE))
                + (size == 1 ? "" : byteOrder);
        new BufferNumberAccessor(env, NumberType.SIGNED, size, isLittleEndian)
            .definePair(prototype, prefix + "Int" + suffix);
        new BufferNumberAccessor(env, NumberType.UNSIGNED, size, isLittleEndian)
            .definePair(prototype, prefix + "UInt" + suffix);
        for (String verb : List.of("read", "write")) {
          prototype.set(
              verb + prefix + "Uint" + suffix, prototype.get(verb + prefix + "UInt" + suffix));
        }
      }
      new BufferNumberAccessor(env, NumberType.FLOATING_POINT, Float.BYTES, isLittleEndian)
          .definePair(prototype, "Float" + byteOrder);
      new BufferNumberAccessor(env, NumberType.FLOATING_POINT, Double.BYTES, isLittleEndian)
          .definePair(prototype, "Double" + byteOrder);
    }
  }

  private void definePair(JsValue prototype, String typeName) {
    prototype
        .defineMethod("buffer.read" + typeName, this::readNumber)
        .defineMethod("buffer.write" + typeName, this::writeNumber);
  }

  private Object readNumber(HostCall call) {
    ByteBuffer view = BufferModule.of(env).getByteView(call.getThis(), "this");
    int size = getSize(call.getArgument(1));
    int offset = validateOffset(call.getArgument(0), view.remaining() - size);
    long bits = 0;
    for (int significance = size - 1; significance >= 0; significance--) {
      bits =
          bits << Byte.SIZE | Byte.toUnsignedLong(view.get(offset + getIndex(significance, size)));
    }
    if (type == NumberType.FLOATING_POINT) {
      return size == Float.BYTES ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
    }
    int unusedBitCount = Long.SIZE - size * Byte.SIZE;
    long value = type == NumberType.SIGNED ? bits << unusedBitCount >> unusedBitCount : bits;
    if (size < Long.BYTES) {
      return (double) value;
    }
    return env.getRealm()
        .getIntrinsic("BigInt")
        .call(
            null, type == NumberType.SIGNED ? Long.toString(value) : Long.toUnsignedString(value));
  }

  private int writeNumber(HostCall call) {
    ByteBuffer view = BufferModule.of(env).getByteView(call.getThis(), "this");
    int size = getSize(call.getArgument(2));
    long bits = convertToBits(call.getArgument(0), size);
    int offset = validateOffset(call.getArgument(1), view.remaining() - size);
    for (int significance = 0; significance < size; significance++) {
      view.put(offset + getIndex(significance, size), (byte) (bits >> (significance * Byte.SIZE)));
    }
    return offset + size;
  }

  /** Returns the index of a byte within the number. {@code significance} 0 is the lowest byte. */
  private int getIndex(int significance, int size) {
    return isLittleEndian ? significance : size - 1 - significance;
  }

  private long convertToBits(JsValue value, int size) {
    if (type == NumberType.FLOATING_POINT) {
      return size == Float.BYTES
          ? Float.floatToIntBits((float) value.asNumber())
          : Double.doubleToLongBits(value.asNumber());
    }
    int magnitudeBitCount = size * Byte.SIZE - (type == NumberType.SIGNED ? 1 : 0);
    if (size == Long.BYTES) {
      if (!value.getTypeName().equals("bigint")) {
        throw env.getRealm()
            .getErrorHandler()
            .createException(
                "TypeError", "Cannot mix BigInt and other types, use explicit conversions");
      }
      var integer = new BigInteger(value.asString());
      if (integer.bitLength() > magnitudeBitCount
          || (type == NumberType.UNSIGNED && integer.signum() < 0)) {
        throw createValueRangeError(value, size, magnitudeBitCount);
      }
      return integer.longValue();
    }
    double number = value.asNumber();
    long limit = 1L << magnitudeBitCount;
    if (number > limit - 1 || number < (type == NumberType.SIGNED ? -limit : 0)) {
      throw createValueRangeError(env.getRealm().toJsValue(number), size, magnitudeBitCount);
    }
    return (long) number;
  }

  private RuntimeException createValueRangeError(JsValue value, int size, int magnitudeBitCount) {
    boolean isSigned = type == NumberType.SIGNED;
    String range;
    if (size <= Integer.BYTES) {
      long limit = 1L << magnitudeBitCount;
      range = ">= " + (isSigned ? -limit : 0) + " and <= " + (limit - 1);
    } else {
      String literalSuffix = size == Long.BYTES ? "n" : "";
      String limit = "2" + literalSuffix + " ** " + magnitudeBitCount + literalSuffix;
      range = ">= " + (isSigned ? "-(" + limit + ")" : "0" + literalSuffix) + " and < " + limit;
    }
    return env.getErrorFactory().createOutOfRangeError("value", range, value);
  }

  private int getSize(JsValue byteLength) {
    return fixedSize == VARIABLE_SIZE
        ? validateRange(byteLength, "byteLength", 1, MAX_VARIABLE_SIZE)
        : fixedSize;
  }

  private int validateOffset(JsValue offset, int maxOffset) {
    boolean usesDefault = offset.isUndefined() && fixedSize != VARIABLE_SIZE;
    return validateRange(
        usesDefault ? env.getRealm().toJsValue(0) : offset, "offset", 0, maxOffset);
  }

  private int validateRange(JsValue value, String name, int minValue, int maxValue) {
    NodeErrorFactory errors = env.getErrorFactory();
    double number = errors.validateNumber(value, name);
    if (Math.floor(number) != number) {
      throw errors.createOutOfRangeError(name, "an integer", value);
    }
    if (maxValue < 0) {
      throw BufferModule.of(env).createOutOfBoundsError(null);
    }
    if (number < minValue || number > maxValue) {
      throw errors.createOutOfRangeError(name, ">= " + minValue + " and <= " + maxValue, value);
    }
    return (int) number;
  }
}
