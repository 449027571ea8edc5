package dev.loopscope.host.node.crypto;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.binding.NodeErrorFactory;
import dev.loopscope.host.common.RandomApi;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.pool.PoolRequest;
import dev.loopscope.host.node.pool.ThreadPoolClient;
import dev.loopscope.host.node.stream.BufferModule;
import dev.loopscope.trace.UnitConversions;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The {@code crypto} module. MODEL: its random numbers come from the same generator as {@code
 * Math.random}.
 */
public final class CryptoModule {
  private static final long RANDOM_OVERHEAD_NANOS = 100 * UnitConversions.NANOS_PER_MICROSECOND;
  private static final long MAX_SAFE_INTEGER = (1L << 53) - 1;

  private final NodeEnvironment env;
  private final Realm realm;
  private final NodeErrorFactory errorFactory;
  private final BufferModule bufferModule;
  private final List<Runnable> pendingIntCallbacks = new ArrayList<>();
  private boolean isRandomCacheFilled;

  private CryptoModule(NodeEnvironment env) {
    this.env = env;
    realm = env.getRealm();
    errorFactory = env.getErrorFactory();
    bufferModule = BufferModule.of(env);
  }

  public static JsValue createExports(NodeEnvironment env) {
    JsValue crypto = new CryptoModule(env).buildExports();
    new HashApi(env).installApi(crypto);
    new KeyDerivationApi(env).installApi(crypto);
    return HostInterface.complete("crypto", crypto);
  }

  private JsValue buildExports() {
    return realm
        .getValues()
        .createObject()
        .defineMethod("crypto.randomBytes", this::generateRandomBytes)
        .defineVoidMethod("crypto.randomFill", this::fillRandomAsync)
        .defineMethod(
            "crypto.randomFillSync",
            call -> fillRandom(call.getArgument(0), getValidatedRange(call.getArguments())))
        .defineMethod("crypto.randomInt", this::generateRandomInt)
        .defineMethod("crypto.randomUUID", call -> RandomApi.generateUuid(realm))
        .defineMethod(
            "crypto.getRandomValues",
            call ->
                fillRandom(call.getArgument(0), getValidatedRange(List.of(call.getArgument(0)))))
        .defineMethod("crypto.timingSafeEqual", this::compareBuffers)
        .defineLazyProperty("webcrypto", () -> realm.getGlobalObject().get("crypto"));
  }

  private @Nullable JsValue generateRandomBytes(HostCall call) {
    var bytes =
        new byte
            [(int) errorFactory.validateInteger(call.getArgument(0), "size", 0, Integer.MAX_VALUE)];
    realm.getRandom().nextBytes(bytes);
    if (call.getArgument(1).isUndefined()) {
      return bufferModule.wrapBytes(bytes);
    }
    submitToPool(
        "crypto.randomBytes",
        bytes.length,
        call.getArgument(1),
        () -> bufferModule.wrapBytes(bytes));
    return null;
  }

  private void fillRandomAsync(HostCall call) {
    JsValue callback = errorFactory.validateFunction(call.getTrailingCallback(), "callback");
    JsValue buffer = call.getArgument(0);
    ByteBuffer range =
        getValidatedRange(call.getArguments().subList(0, call.getArgumentCount() - 1));
    if (range.hasRemaining()) {
      submitToPool(
          "crypto.randomFill", range.remaining(), callback, () -> fillRandom(buffer, range));
    } else {
      callback.call(null, realm.getValues().getNull(), buffer);
    }
  }

  private void submitToPool(
      String apiName, int byteCount, JsValue callback, Supplier<JsValue> resultSupplier) {
    ThreadPoolClient.of(env)
        .submitRequest(
            PoolRequest.of(apiName, RANDOM_OVERHEAD_NANOS + byteCount),
            errorFactory.validateFunction(callback, "callback"),
            () -> callback.call(null, realm.getValues().getNull(), resultSupplier.get()));
  }

  /**
   * Returns the bytes selected by {@code arguments}: a buffer, and an optional offset and size in
   * elements.
   */
  private ByteBuffer getValidatedRange(List<JsValue> arguments) {
    IntFunction<JsValue> argumentAt =
        index -> realm.toJsValue(index < arguments.size() ? arguments.get(index) : null);
    ByteBuffer byteView = bufferModule.getByteView(argumentAt.apply(0), "buf");
    int elementSize = Math.max(1, argumentAt.apply(0).get("BYTES_PER_ELEMENT").asInt32());
    int byteLength = byteView.remaining();
    int offset =
        argumentAt.apply(1).isUndefined()
            ? 0
            : toByteCount(argumentAt.apply(1), "offset", elementSize, byteLength);
    int size =
        argumentAt.apply(2).isUndefined()
            ? byteLength - offset
            : toByteCount(argumentAt.apply(2), "size", elementSize, Integer.MAX_VALUE);
    if (size > byteLength - offset) {
      throw errorFactory.createException(
          "RangeError",
          "ERR_OUT_OF_RANGE",
          "The value of \"size + offset\" is out of range. It must be <= %d. Received %d"
              .formatted(byteLength, (long) size + offset));
    }
    return byteView.slice(offset, size);
  }

  private int toByteCount(
      JsValue elementCount, String argumentName, int elementSize, int maxBytes) {
    double byteCount = errorFactory.validateNumber(elementCount, argumentName) * elementSize;
    return (int)
        errorFactory.validateInteger(
            realm.toJsValue(Math.floor(byteCount)), argumentName, 0, maxBytes);
  }

  private JsValue fillRandom(JsValue buffer, ByteBuffer range) {
    var bytes = new byte[range.remaining()];
    realm.getRandom().nextBytes(bytes);
    range.put(bytes);
    return buffer;
  }

  /**
   * Implements {@code crypto.randomInt}. The callback runs as a tick once a call has filled Node's
   * cache of random bytes, and waits for the pool until then.
   */
  private @Nullable Long generateRandomInt(HostCall call) {
    boolean hasMinArgument = call.getArgument(1).isNumber();
    long min =
        hasMinArgument
            ? errorFactory.validateInteger(
                call.getArgument(0), "min", -MAX_SAFE_INTEGER, MAX_SAFE_INTEGER)
            : 0;
    long randomValue =
        realm
            .getRandom()
            .nextLong(
                min,
                errorFactory.validateInteger(
                    call.getArgument(hasMinArgument ? 1 : 0), "max", min + 1, MAX_SAFE_INTEGER));
    JsValue callback = call.getTrailingCallback();
    if (callback.isUndefined()) {
      isRandomCacheFilled |= pendingIntCallbacks.isEmpty();
      return randomValue;
    }
    if (isRandomCacheFilled) {
      env.queueNextTick(callback, null, randomValue);
      return null;
    }
    pendingIntCallbacks.add(() -> env.queueNextTick(callback, null, randomValue));
    if (pendingIntCallbacks.size() == 1) {
      ThreadPoolClient.of(env)
          .submitRequest(
              PoolRequest.of("crypto.randomInt", RANDOM_OVERHEAD_NANOS),
              "crypto: refillRandomIntCache",
              () -> {
                isRandomCacheFilled = true;
                pendingIntCallbacks.forEach(Runnable::run);
                pendingIntCallbacks.clear();
              });
    }
    return null;
  }

  private boolean compareBuffers(HostCall call) {
    ByteBuffer left = bufferModule.getByteView(call.getArgument(0), "buf1");
    ByteBuffer right = bufferModule.getByteView(call.getArgument(1), "buf2");
    if (left.remaining() != right.remaining()) {
      throw errorFactory.createException(
          "RangeError",
          "ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH",
          "Input buffers must have the same byte length");
    }
    return left.equals(right);
  }
}
