package dev.loopscope.engine.inspect;

import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.array.TypedArrayFactory;
import com.oracle.truffle.js.runtime.builtins.JSArrayBuffer;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferViewBase;
import com.oracle.truffle.js.runtime.builtins.JSDataViewObject;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import java.nio.ByteBuffer;
import java.util.Optional;

/** Converts binary data between Java and guest values. */
public final class BinaryDataConverter {
  private BinaryDataConverter() {}

  /**
   * Returns a view of the bytes of an {@code ArrayBuffer}, typed array or {@code DataView} without
   * copying them. Returns empty for any other {@code value}.
   */
  public static Optional<ByteBuffer> getByteView(Object value) {
    return switch (value) {
      case JSArrayBufferObject buffer -> Optional.of(ObjectMirror.getByteBuffer(buffer));
      case JSArrayBufferViewBase view when view.getArrayBuffer().isDetached() ->
          getByteView(view.getArrayBuffer());
      case JSTypedArrayObject array ->
          Optional.of(
              ObjectMirror.getByteBuffer(array.getArrayBuffer())
                  .slice(
                      array.getByteOffset(),
                      array.getLength() * array.getArrayType().bytesPerElement()));
      case JSDataViewObject view ->
          Optional.of(
              ObjectMirror.getByteBuffer(view.getArrayBuffer())
                  .slice(view.getByteOffset(), view.getByteLength()));
      default -> Optional.empty();
    };
  }

  /** Returns a copy of the bytes that {@link #getByteView} returns for {@code value}. */
  public static Optional<byte[]> copyBytes(Object value) {
    return getByteView(value)
        .map(
            byteView -> {
              byte[] bytes = new byte[byteView.remaining()];
              byteView.get(bytes);
              return bytes;
            });
  }

  /** Creates an {@code ArrayBuffer} in the entered realm that takes ownership of {@code bytes}. */
  public static Object createArrayBuffer(byte[] bytes) {
    JSRealm realm = JSRealm.get(null);
    return JSArrayBuffer.createArrayBuffer(realm.getContext(), realm, bytes);
  }

  /** Creates a {@code Uint8Array} in the entered realm that takes ownership of {@code bytes}. */
  public static Object createUint8Array(byte[] bytes) {
    return JSRuntime.construct(
        JSRealm.get(null).getArrayBufferViewConstructor(TypedArrayFactory.Uint8Array),
        new Object[] {createArrayBuffer(bytes)});
  }
}
