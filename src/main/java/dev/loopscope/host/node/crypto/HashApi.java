package dev.loopscope.host.node.crypto;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.stream.BufferModule;
import dev.loopscope.host.node.stream.EventEmitterAdapter;
import dev.loopscope.host.node.stream.StreamModule;
import java.security.MessageDigest;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Implements {@code createHash} and {@code createHmac}. They run on the calling thread, never in
 * the thread pool.
 */
final class HashApi {
  /** The algorithms that OpenSSL supports but that are not simulated. */
  private static final Pattern UNSUPPORTED_ALGORITHMS =
      Pattern.compile("(?i)(rsa-)?(blake2|ripemd|rmd160|shake|sm3|md5-sha1|ssl3-).*");

  private final NodeEnvironment env;
  private final Realm realm;
  private final BufferModule bufferModule;

  /** The state of an incremental hash or HMAC computation. */
  private static final class HashState {
    final MessageDigest digest;
    final Function<MessageDigest, byte[]> finalizer;
    boolean finalized;

    HashState(MessageDigest digest, Function<MessageDigest, byte[]> finalizer) {
      this.digest = digest;
      this.finalizer = finalizer;
    }
  }

  HashApi(NodeEnvironment env) {
    this.env = env;
    realm = env.getRealm();
    bufferModule = BufferModule.of(env);
  }

  void installApi(JsValue crypto) {
    JsValue hashPrototype = createPrototype("Hash");
    JsValue hmacPrototype = createPrototype("Hmac");
    hashPrototype.defineMethod(
        "hash.copy",
        call ->
            realm
                .getValues()
                .createObject(hashPrototype)
                .withPeer(
                    new HashState(
                        HashAlgorithm.cloneDigest(requireUnfinalizedState(call).digest),
                        MessageDigest::digest)));
    HostInterface.complete("crypto.Hash", hashPrototype.get("constructor"));
    HostInterface.complete("crypto.Hmac", hmacPrototype.get("constructor"));
    crypto
        .defineMethod(
            "crypto.createHash",
            call ->
                realm
                    .getValues()
                    .createObject(hashPrototype)
                    .withPeer(
                        new HashState(createDigest(call.getArgument(0)), MessageDigest::digest)))
        .defineMethod(
            "crypto.createHmac",
            call -> {
              var hmac =
                  new Hmac(
                      parseAlgorithm(env, call.getArgument(0), "hmac"),
                      bufferModule.toBytes(call.getArgument(1), "key"));
              return realm
                  .getValues()
                  .createObject(hmacPrototype)
                  .withPeer(new HashState(hmac.createInnerDigest(), hmac::computeMac));
            })
        .defineMethod(
            "crypto.hash",
            call ->
                bufferModule.toStringOrBuffer(
                    createDigest(call.getArgument(0))
                        .digest(bufferModule.toBytes(call.getArgument(1), "input")),
                    realm.toJsValue(
                        ArgumentConverters.toOptionalString(call.getArgument(2), "hex"))))
        .defineMethod("crypto.getHashes", call -> HashAlgorithm.ALGORITHMS_BY_NAME.keySet());
  }

  static HashAlgorithm parseAlgorithm(
      NodeEnvironment env, JsValue algorithmName, String argumentName) {
    String name = env.getErrorFactory().validateString(algorithmName, argumentName);
    if (UNSUPPORTED_ALGORITHMS.matcher(name).matches()) {
      throw env.getAgent().abortAsUnsupported("crypto: " + name);
    }
    return HashAlgorithm.findByName(name)
        .orElseThrow(
            () ->
                argumentName.equals("algorithm")
                    ? env.getRealm()
                        .getErrorHandler()
                        .createException("Error", "Digest method not supported")
                    : env.getErrorFactory()
                        .createException(
                            "TypeError", "ERR_CRYPTO_INVALID_DIGEST", "Invalid digest: " + name));
  }

  private MessageDigest createDigest(JsValue algorithmName) {
    return parseAlgorithm(env, algorithmName, "algorithm").createDigest();
  }

  /**
   * Creates the prototype of {@code className}. As in Node, a hash is initialized as a {@code
   * Transform} only when a stream method is first called.
   */
  private JsValue createPrototype(String className) {
    JsValue prototype = defineHashMethods(realm.getValues().createObject(), className);
    for (String methodName :
        List.of(
            "addListener",
            "cork",
            "destroy",
            "emit",
            "end",
            "off",
            "on",
            "once",
            "pause",
            "pipe",
            "read",
            "removeListener",
            "resume",
            "setEncoding",
            "uncork",
            "unpipe",
            "write")) {
      prototype.defineProperty(
          methodName,
          realm
              .getValues()
              .createUntracedFunction(
                  call ->
                      convertToTransform(call.getThis(), className)
                          .callMethod(methodName, call.getArgumentsFrom(0))));
    }
    return prototype;
  }

  private JsValue defineHashMethods(JsValue prototype, String className) {
    String prefix = className.toLowerCase(Locale.ROOT);
    realm.getValues().createConstructor(className, prototype, call -> null);
    return prototype
        .defineMethod(prefix + ".update", HostFunctionBody.ofChainable(this::updateHash))
        .defineMethod(
            prefix + ".digest",
            call -> bufferModule.toStringOrBuffer(finalizeHash(call), call.getArgument(0)));
  }

  private JsValue convertToTransform(JsValue hash, String className) {
    JsValue transformClass = StreamModule.getStreamClass(env, "Transform");
    Consumer<HostCall> transformChunk =
        call -> {
          updateHash(call);
          call.getArgument(2).call(null);
        };
    JsValue prototype =
        defineHashMethods(
                realm.getValues().createObject(transformClass.get("prototype")), className)
            .defineProperty(
                "_transform", EventEmitterAdapter.createInternalFunction(realm, transformChunk))
            .defineProperty(
                "_flush",
                EventEmitterAdapter.createInternalFunction(
                    realm,
                    call ->
                        call.getArgument(0)
                            .call(
                                null,
                                null,
                                bufferModule.wrapBytes(
                                    computeDigest(call.getPeer(HashState.class))))));
    transformClass.call(hash.withPrototype(prototype));
    return hash;
  }

  /** Implements {@code update}. MODEL: hashing takes one nanosecond per byte. */
  private void updateHash(HostCall call) {
    byte[] bytes = bufferModule.toBytes(call.getArgument(0), call.getArgument(1), "data");
    requireUnfinalizedState(call).digest.update(bytes);
    env.getAgent().getClock().advanceBy(bytes.length);
  }

  private byte[] finalizeHash(HostCall call) {
    HashState state = requireUnfinalizedState(call);
    state.finalized = true;
    return computeDigest(state);
  }

  private static byte[] computeDigest(HashState state) {
    return state.finalizer.apply(HashAlgorithm.cloneDigest(state.digest));
  }

  private HashState requireUnfinalizedState(HostCall call) {
    HashState state = call.getPeer(HashState.class);
    if (state.finalized) {
      throw env.getErrorFactory()
          .createException("Error", "ERR_CRYPTO_HASH_FINALIZED", "Digest already called");
    }
    return state;
  }
}
