package dev.loopscope.host.node.stream;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.inspect.BinaryDataConverter;
import dev.loopscope.engine.values.Transferable;
import org.jspecify.annotations.Nullable;

/**
 * The {@code ArrayBuffer} that small buffers share. MODEL: only the static methods of {@code
 * Buffer} allocate from it, whereas Node's own code does too, so a real {@code byteOffset} can be
 * larger.
 */
final class BufferPool {
  static final int POOL_BYTES = 8192;
  private static final int ALIGNMENT_BYTES = 8;

  private @Nullable JsValue arrayBuffer;
  private int nextOffset;

  /**
   * Returns a copy of {@code buffer} in the pool, or {@code buffer} if it is empty or too large.
   */
  JsValue moveToPool(JsValue buffer) {
    var bytes = BinaryDataConverter.getByteView(buffer.getRaw()).orElseThrow();
    int length = bytes.remaining();
    if (length == 0 || length >= POOL_BYTES / 2) {
      return buffer;
    }
    if (arrayBuffer == null || length > POOL_BYTES - nextOffset) {
      arrayBuffer =
          buffer
              .getRealm()
              .wrapGraalValue(BinaryDataConverter.createArrayBuffer(new byte[POOL_BYTES]))
              .withPeer(new Transferable.Refusal());
      nextOffset = 0;
    }
    JsValue view =
        buffer.getRealm().getIntrinsic("Uint8Array").newInstance(arrayBuffer, nextOffset, length);
    BinaryDataConverter.getByteView(view.getRaw()).orElseThrow().put(bytes);
    nextOffset += Math.ceilDiv(length, ALIGNMENT_BYTES) * ALIGNMENT_BYTES;
    return view.withPrototype(buffer.getPrototype());
  }
}
