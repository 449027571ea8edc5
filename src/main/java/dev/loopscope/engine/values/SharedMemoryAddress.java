package dev.loopscope.engine.values;

import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import dev.loopscope.engine.inspect.BuiltInObjectType;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A byte offset in shared memory. Addresses are equal across all threads that have a view of that
 * memory.
 *
 * <p>{@code ByteBuffer.equals} compares contents, so {@code memory} is compared by identity.
 */
public final class SharedMemoryAddress {
  private final ByteBuffer memory;
  private final int offset;

  private SharedMemoryAddress(ByteBuffer memory, int offset) {
    this.memory = memory;
    this.offset = offset;
  }

  /**
   * Returns the address of the element at {@code index} if {@code value} is an {@code Int32Array}
   * or {@code BigInt64Array} backed by a {@code SharedArrayBuffer}.
   */
  public static Optional<SharedMemoryAddress> of(Object value, int index) {
    if (value instanceof JSTypedArrayObject array
        && BuiltInObjectType.SHARED_ARRAY_BUFFER.isInstance(array.getArrayBuffer())
        && Set.of("Int32Array", "BigInt64Array")
            .contains(BuiltInObjectType.getTypedArrayClassName(array))) {
      int offset = array.getByteOffset() + index * array.getArrayType().bytesPerElement();
      return Optional.of(
          new SharedMemoryAddress(
              JSArrayBufferObject.getDirectByteBuffer(array.getArrayBuffer()), offset));
    }
    return Optional.empty();
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public boolean equals(@Nullable Object other) {
    return other instanceof SharedMemoryAddress otherAddress
        && otherAddress.memory == memory
        && otherAddress.offset == offset;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(memory) + offset;
  }
}
