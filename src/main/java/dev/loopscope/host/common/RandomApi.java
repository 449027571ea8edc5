package dev.loopscope.host.common;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.inspect.BinaryDataConverter;
import dev.loopscope.engine.inspect.BuiltInObjectType;
import dev.loopscope.host.binding.HostErrorFactory;
import dev.loopscope.host.binding.HostInterface;
import java.nio.ByteBuffer;
import java.util.UUID;

/**
 * The random value methods of https://w3c.github.io/webcrypto/.
 *
 * <p>MODEL: the values come from the seeded generator of {@code Math.random}, so they are identical
 * in every run.
 */
public record RandomApi(Realm realm, HostErrorFactory errorFactory) {
  private static final int MAX_BYTE_LENGTH = 65_536;

  void installApi() {
    realm
        .getGlobalObject()
        .defineLazyProperty("Crypto", this::createCryptoClass)
        .defineLazyProperty(
            "crypto", () -> realm.getValues().createObject(realm.getIntrinsic("Crypto.prototype")));
  }

  private JsValue createCryptoClass() {
    return HostInterface.define(realm, "Crypto")
        .addMembers(
            prototype ->
                prototype
                    .defineMethod("crypto.randomUUID", call -> generateUuid(realm))
                    .defineMethod("crypto.getRandomValues", this::fillRandomValues))
        .build();
  }

  /** Generates a version 4 UUID. */
  public static String generateUuid(Realm realm) {
    long highBits = (realm.getRandom().nextLong() & ~0xf000L) | 0x4000L;
    long lowBits = (realm.getRandom().nextLong() >>> 2) | Long.MIN_VALUE;
    return new UUID(highBits, lowBits).toString();
  }

  private JsValue fillRandomValues(HostCall call) {
    JsValue array = call.getArgument(0);
    String className = BuiltInObjectType.getTypedArrayClassName(array.getRaw());
    if (className.isEmpty() || className.startsWith("Float")) {
      throw errorFactory.createDomException(
          "TypeMismatchError",
          "The data argument must be an integer-type TypedArray",
          call.getErrorPrefix()
              + "The provided ArrayBufferView is of type '"
              + (className.isEmpty() ? array.getTypeName() : className.replace("Array", ""))
              + "', which is not an integer array type.");
    }
    ByteBuffer byteView = BinaryDataConverter.getByteView(array.getRaw()).orElseThrow();
    byte[] bytes = new byte[byteView.remaining()];
    if (bytes.length > MAX_BYTE_LENGTH) {
      throw errorFactory.createDomException(
          "QuotaExceededError",
          "The requested length exceeds 65,536 bytes",
          call.getErrorPrefix()
              + "The ArrayBufferView's byte length ("
              + bytes.length
              + ") exceeds the number of bytes of entropy available via this API (65536).");
    }
    realm.getRandom().nextBytes(bytes);
    byteView.put(bytes);
    return array;
  }
}
