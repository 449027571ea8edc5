package dev.loopscope.host.node.crypto;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.syntax.CallSiteAnalyzer;
import dev.loopscope.host.binding.NodeErrorFactory;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.pool.PoolRequest;
import dev.loopscope.host.node.pool.ThreadPoolClient;
import dev.loopscope.host.node.stream.BufferEncoding;
import dev.loopscope.host.node.stream.BufferModule;
import dev.loopscope.trace.UnitConversions;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Implements {@code pbkdf2} and {@code scrypt}, the APIs commonly used to demonstrate the thread
 * pool. A derivation can take seconds of real time, so it is skipped if no code can read the key.
 */
final class KeyDerivationApi {
  private static final int MAX_CACHE_ENTRIES = 256;
  private static final int MAX_CACHED_KEY_LENGTH = 4096;
  private static final long SETUP_NANOS = 100 * UnitConversions.NANOS_PER_MICROSECOND;
  private static final long DEFAULT_SCRYPT_MAX_MEMORY_BYTES = 32 << 20;

  /**
   * Caches derived keys, because a snippet is recorded again after each edit and derives the same
   * keys.
   */
  private static final Map<KeyDerivation, byte[]> KEY_CACHE = new ConcurrentHashMap<>();

  private final NodeEnvironment env;
  private final NodeErrorFactory errorFactory;
  private final BufferModule bufferModule;

  KeyDerivationApi(NodeEnvironment env) {
    this.env = env;
    errorFactory = env.getErrorFactory();
    bufferModule = BufferModule.of(env);
  }

  void installApi(JsValue crypto) {
    defineAsyncAndSyncMethods(crypto, "crypto.pbkdf2", this::parsePbkdf2Arguments);
    defineAsyncAndSyncMethods(crypto, "crypto.scrypt", this::parseScryptArguments);
  }

  private void defineAsyncAndSyncMethods(
      JsValue crypto, String apiName, Function<HostCall, KeyDerivation> argumentParser) {
    crypto
        .defineVoidMethod(
            apiName,
            call ->
                submitDerivation(
                    apiName,
                    argumentParser.apply(call),
                    errorFactory.validateFunction(call.getTrailingCallback(), "callback")))
        .defineMethod(
            apiName + "Sync",
            call -> {
              KeyDerivation derivation = argumentParser.apply(call);
              ThreadPoolClient.of(env)
                  .executeSynchronously(
                      PoolRequest.of(
                          apiName + "Sync", SETUP_NANOS + derivation.getDurationNanos()));
              return CallSiteAnalyzer.isResultDiscarded() ? null : getOrDeriveKey(derivation);
            });
  }

  private void submitDerivation(String apiName, KeyDerivation derivation, JsValue callback) {
    ThreadPoolClient.of(env)
        .submitRequest(
            PoolRequest.of(apiName, SETUP_NANOS + derivation.getDurationNanos()),
            callback,
            () ->
                callback.call(
                    null,
                    env.getRealm().getValues().getNull(),
                    CallSiteAnalyzer.isArgumentIgnored(callback.getRaw(), 1)
                        ? null
                        : getOrDeriveKey(derivation)));
  }

  private JsValue getOrDeriveKey(KeyDerivation derivation) {
    byte[] key = Objects.requireNonNullElseGet(KEY_CACHE.get(derivation), derivation::deriveKey);
    if (KEY_CACHE.size() >= MAX_CACHE_ENTRIES) {
      KEY_CACHE.clear();
    }
    if (key.length <= MAX_CACHED_KEY_LENGTH) {
      KEY_CACHE.put(derivation, key);
    }
    return bufferModule.wrapBytes(key.clone());
  }

  private KeyDerivation parsePbkdf2Arguments(HostCall call) {
    JsValue digest =
        call.getArgument(4).isFunction() ? env.getRealm().toJsValue(null) : call.getArgument(4);
    errorFactory.validateString(digest, "digest");
    return new KeyDerivation.Pbkdf2(
        toLatin1String(call.getArgument(0), "password"),
        toLatin1String(call.getArgument(1), "salt"),
        (int) errorFactory.validateInteger(call.getArgument(2), "iterations", 1, Integer.MAX_VALUE),
        parseKeyLength(call.getArgument(3)),
        HashApi.parseAlgorithm(env, digest, "digest"));
  }

  private KeyDerivation parseScryptArguments(HostCall call) {
    JsValue options = call.getArgument(3);
    int cost = getIntegerOption(options, "N", "cost", 16_384);
    int blockSize = getIntegerOption(options, "r", "blockSize", 8);
    int parallelization = getIntegerOption(options, "p", "parallelization", 1);
    double maxMemoryBytes =
        options.get("maxmem").isTruthy()
            ? options.get("maxmem").asNumber()
            : DEFAULT_SCRYPT_MAX_MEMORY_BYTES;
    if (cost < 2
        || Integer.bitCount(cost) > 1
        || (blockSize == 1 && cost > 0xffff)
        || 128.0 * blockSize * (cost + 2.0 + parallelization) > maxMemoryBytes) {
      throw errorFactory.createException(
          "RangeError", "ERR_CRYPTO_INVALID_SCRYPT_PARAMS", "Invalid scrypt params");
    }
    return new KeyDerivation.Scrypt(
        toLatin1String(call.getArgument(0), "password"),
        toLatin1String(call.getArgument(1), "salt"),
        cost,
        blockSize,
        parallelization,
        parseKeyLength(call.getArgument(2)));
  }

  private int getIntegerOption(
      JsValue options, String shortName, String longName, int defaultValue) {
    String key = options.hasProperty(shortName) ? shortName : longName;
    return options.get(key).isTruthy()
        ? (int) errorFactory.validateInteger(options.get(key), key, 0, Integer.MAX_VALUE)
        : defaultValue;
  }

  private int parseKeyLength(JsValue argument) {
    return (int) errorFactory.validateInteger(argument, "keylen", 0, Integer.MAX_VALUE);
  }

  private String toLatin1String(JsValue argument, String argumentName) {
    return BufferEncoding.LATIN1.decodeBytes(bufferModule.toBytes(argument, argumentName));
  }
}
