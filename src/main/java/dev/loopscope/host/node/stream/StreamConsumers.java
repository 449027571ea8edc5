package dev.loopscope.host.node.stream;

import static java.util.Objects.requireNonNull;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.node.core.NodeEnvironment;
import java.io.ByteArrayOutputStream;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The {@code stream/consumers} module. Each consumer takes as many microtasks as in Node 22. */
public final class StreamConsumers {
  private final NodeEnvironment env;
  private final Realm realm;

  /** The async function {@code (source, convertChunks)} that the patch of the streams defines. */
  private @Nullable JsValue chunkCollector;

  private StreamConsumers(NodeEnvironment env) {
    this.env = env;
    realm = env.getRealm();
  }

  static StreamConsumers of(NodeEnvironment env) {
    return env.getOrCreateService(StreamConsumers.class, StreamConsumers::new);
  }

  public static JsValue createExports(NodeEnvironment env) {
    StreamConsumers consumers = of(env);
    return env.getRealm()
        .getValues()
        .createObject()
        .defineMethod("consumers.arrayBuffer", consumers::readArrayBuffer)
        .defineMethod("consumers.blob", consumers::readBlob)
        .defineMethod("consumers.buffer", consumers::readBuffer)
        .defineMethod("consumers.text", consumers::readText)
        .defineMethod("consumers.json", consumers::readJson);
  }

  void setChunkCollector(JsValue chunkCollector) {
    this.chunkCollector = chunkCollector;
  }

  JsValue collectBytes(JsValue source, Function<byte[], Object> converter) {
    return collectChunks(
        source,
        chunks -> {
          var output = new ByteArrayOutputStream();
          chunks
              .asList()
              .forEach(chunk -> output.writeBytes(BufferModule.of(env).toBytes(chunk, "chunk")));
          return converter.apply(output.toByteArray());
        });
  }

  private JsValue collectChunks(JsValue source, Function<JsValue, Object> converter) {
    env.requireBuiltIn("stream");
    return requireNonNull(chunkCollector)
        .call(
            null,
            source,
            realm.getValues().createUntracedFunction(call -> converter.apply(call.getArgument(0))));
  }

  private JsValue readText(HostCall call) {
    return collectBytes(call.getArgument(0), BufferEncoding.UTF8::decodeBytes);
  }

  private JsValue readJson(HostCall call) {
    return mapResult(readText(call), text -> realm.getIntrinsic("JSON.parse").call(null, text));
  }

  private JsValue readBlob(HostCall call) {
    return collectChunks(
        call.getArgument(0), chunks -> realm.getIntrinsic("Blob").newInstance(chunks));
  }

  private JsValue readArrayBuffer(HostCall call) {
    return mapResult(readBlob(call), blob -> blob.callMethod("arrayBuffer"));
  }

  private JsValue readBuffer(HostCall call) {
    return mapResult(
        readArrayBuffer(call),
        arrayBuffer -> env.requireBuiltIn("buffer").get("Buffer").callMethod("from", arrayBuffer));
  }

  private JsValue mapResult(JsValue promise, UnaryOperator<JsValue> mapper) {
    return promise.callMethod(
        "then",
        realm
            .getValues()
            .createFunction("stream: convert", call -> mapper.apply(call.getArgument(0))));
  }
}
