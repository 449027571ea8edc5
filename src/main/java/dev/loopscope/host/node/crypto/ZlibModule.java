package dev.loopscope.host.node.crypto;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.pool.PoolRequest;
import dev.loopscope.host.node.pool.ThreadPoolClient;
import dev.loopscope.host.node.stream.BufferModule;
import dev.loopscope.host.node.stream.EventEmitterAdapter;
import dev.loopscope.host.node.stream.StreamModule;
import dev.loopscope.trace.UnitConversions;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * The {@code zlib} module. Each codec is a {@code Transform} that submits one thread pool operation
 * per chunk.
 */
public final class ZlibModule {
  private static final long CALL_OVERHEAD_NANOS = 200 * UnitConversions.NANOS_PER_MICROSECOND;
  private static final List<String> UNSUPPORTED_OPTIONS =
      List.of(
          "chunkSize",
          "dictionary",
          "finishFlush",
          "flush",
          "info",
          "maxOutputLength",
          "memLevel",
          "strategy",
          "windowBits");
  private static final List<String> FLUSH_OPTIONS = List.of("flush", "finishFlush");
  private static final int Z_FINISH = 4;
  private static final int CHUNK_SIZE = 16_384;

  private final NodeEnvironment env;
  private final Realm realm;
  private final BufferModule bufferModule;
  private final JsValue exports;

  private ZlibModule(NodeEnvironment env) {
    this.env = env;
    realm = env.getRealm();
    bufferModule = BufferModule.of(env);
    exports = realm.getValues().createObject();
  }

  public static JsValue createExports(NodeEnvironment env) {
    var module = new ZlibModule(env);
    module.defineCodec("Gzip", ZlibCodec.Format.GZIP, true);
    module.defineCodec("Gunzip", ZlibCodec.Format.GZIP, false);
    module.defineCodec("Deflate", ZlibCodec.Format.ZLIB, true);
    module.defineCodec("Inflate", ZlibCodec.Format.ZLIB, false);
    module.defineCodec("DeflateRaw", ZlibCodec.Format.RAW, true);
    module.defineCodec("InflateRaw", ZlibCodec.Format.RAW, false);
    module.defineCodec("Unzip", ZlibCodec.Format.AUTO_DETECT, false);
    return HostInterface.complete("zlib", module.exports);
  }

  private void defineCodec(String className, ZlibCodec.Format format, boolean compressing) {
    String apiName = "zlib." + Character.toLowerCase(className.charAt(0)) + className.substring(1);
    Function<JsValue, ZlibCodec> codecFactory =
        options ->
            new ZlibCodec(
                format,
                compressing,
                parseLevel(options, compressing),
                /* allowsTruncation= */ options.get("finishFlush").isNumber()
                    && options.get("finishFlush").asInt32() != Z_FINISH);
    exports
        .defineLazyProperty(className, () -> createStreamClass(className, apiName, codecFactory))
        .defineMethod(
            "zlib.create" + className,
            call -> exports.get(className).newInstance(call.getArgument(0)))
        .defineVoidMethod(
            apiName,
            call ->
                processWithCallback(
                    exports
                        .get(className)
                        .newInstance(call.getArgument(1).isFunction() ? null : call.getArgument(1)),
                    call))
        .defineMethod(
            apiName + "Sync",
            call ->
                processSynchronously(
                    apiName + "Sync",
                    codecFactory.apply(call.getArgument(1)),
                    call.getArgument(0)));
  }

  /**
   * Returns the compression level in {@code options}, whose only other options may be the flush
   * modes of a decompressor.
   */
  private int parseLevel(JsValue options, boolean compressing) {
    for (String name : UNSUPPORTED_OPTIONS) {
      if (!options.get(name).isUndefined() && (compressing || !FLUSH_OPTIONS.contains(name))) {
        throw env.getAgent().abortAsUnsupported("the zlib option " + name);
      }
    }
    JsValue levelOption = options.get("level");
    return levelOption.isUndefined()
        ? -1
        : (int) env.getErrorFactory().validateInteger(levelOption, "options.level", -1, 9);
  }

  private JsValue processSynchronously(String apiName, ZlibCodec codec, JsValue input) {
    byte[] bytes = bufferModule.toBytes(input, "buffer");
    ThreadPoolClient.of(env)
        .executeSynchronously(
            PoolRequest.of(apiName, CALL_OVERHEAD_NANOS + codec.getDurationNanos(bytes.length)));
    return bufferModule.wrapBytes(runCodec(codec, bytes, true));
  }

  private void processWithCallback(JsValue stream, HostCall call) {
    JsValue callback =
        env.getErrorFactory().validateFunction(call.getTrailingCallback(), "callback");
    var output = new ByteArrayOutputStream();
    var emitter = new EventEmitterAdapter(stream);
    emitter.addListener(
        "data",
        dataCall -> output.writeBytes(bufferModule.toBytes(dataCall.getArgument(0), "chunk")));
    emitter.addListener("error", errorCall -> callback.call(null, errorCall.getArgument(0)));
    emitter.addListener(
        "end",
        endCall ->
            callback.call(
                null, realm.getValues().getNull(), bufferModule.wrapBytes(output.toByteArray())));
    stream.callMethod(
        "end", bufferModule.wrapBytes(bufferModule.toBytes(call.getArgument(0), "buffer")));
  }

  private JsValue createStreamClass(
      String className, String apiName, Function<JsValue, ZlibCodec> codecFactory) {
    JsValue transformClass = StreamModule.getStreamClass(env, "Transform");
    JsValue streamClass =
        EventEmitterAdapter.createSubclass(
            className,
            transformClass,
            call ->
                transformClass.call(
                    call.getThis()
                        .withPeer(codecFactory.apply(call.getArgument(0)))
                        .set("bytesWritten", 0)));
    streamClass
        .get("prototype")
        .defineVoidMethod("zlib.close", call -> call.getThis().callMethod("destroy"))
        .defineProperty(
            "_transform",
            EventEmitterAdapter.createInternalFunction(
                realm,
                call ->
                    submitChunk(
                        apiName,
                        call,
                        bufferModule.toBytes(call.getArgument(0), "chunk"),
                        call.getArgument(2))))
        .defineProperty(
            "_flush",
            EventEmitterAdapter.createInternalFunction(
                realm, call -> submitChunk(apiName, call, new byte[0], call.getArgument(0))))
        .defineProperty(
            "_final",
            EventEmitterAdapter.createInternalFunction(
                realm, call -> call.getArgument(0).call(null)));
    return HostInterface.complete("zlib." + className, streamClass);
  }

  private void submitChunk(String apiName, HostCall call, byte[] bytes, JsValue callback) {
    JsValue stream = call.getThis();
    ZlibCodec codec = call.getPeer(ZlibCodec.class);
    boolean isLastChunk =
        stream.get("writableEnded").isTruthy()
            && stream.get("writableLength").asInt32() == bytes.length;
    Runnable onComplete =
        () -> {
          var output = new ByteArrayOutputStream();
          realm
              .getErrorHandler()
              .runCatching(
                  () -> output.writeBytes(runCodec(codec, bytes, isLastChunk)),
                  error -> stream.callMethod("destroy", error));
          stream.set("bytesWritten", stream.get("bytesWritten").asNumber() + bytes.length);
          pushOutput(stream, output.toByteArray());
          callback.call(null);
        };
    ThreadPoolClient.of(env)
        .submitRequest(
            PoolRequest.of(apiName, CALL_OVERHEAD_NANOS + codec.getDurationNanos(bytes.length)),
            "zlib: chunk",
            onComplete);
  }

  private void pushOutput(JsValue stream, byte[] output) {
    for (int offset = 0;
        offset < output.length && !stream.get("destroyed").isTruthy();
        offset += CHUNK_SIZE) {
      stream.callMethod(
          "push",
          bufferModule.wrapBytes(
              Arrays.copyOfRange(output, offset, Math.min(offset + CHUNK_SIZE, output.length))));
    }
  }

  private byte[] runCodec(ZlibCodec codec, byte[] bytes, boolean isLastChunk) {
    try {
      return codec.processChunk(bytes, isLastChunk);
    } catch (ZlibCodec.ZlibException exception) {
      throw realm
          .getErrorHandler()
          .createError("Error", String.valueOf(exception.getMessage()))
          .set("errno", exception.errno)
          .set("code", exception.code)
          .toException();
    }
  }
}
