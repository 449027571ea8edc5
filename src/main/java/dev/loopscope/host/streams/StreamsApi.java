package dev.loopscope.host.streams;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.common.BlobApi;
import java.util.List;
import java.util.function.Consumer;

/** Installs the globals of the Streams Standard, each of which is created on first use. */
public final class StreamsApi {
  private static final List<String> CLASS_NAMES =
      List.of(
          "ReadableStream",
          "ReadableStreamDefaultReader",
          "ReadableStreamDefaultController",
          "ReadableByteStreamController",
          "WritableStream",
          "WritableStreamDefaultWriter",
          "WritableStreamDefaultController",
          "TransformStream",
          "TransformStreamDefaultController",
          "CountQueuingStrategy",
          "ByteLengthQueuingStrategy",
          "TextDecoderStream",
          "TextEncoderStream");

  private StreamsApi() {}

  public static void installApi(Realm realm) {
    realm
        .getServices()
        .getOrCreate(
            BlobApi.StreamFactory.class,
            unused -> (chunks, readScheduler) -> createBlobStream(realm, chunks, readScheduler));
    for (String name : CLASS_NAMES) {
      realm
          .getGlobalObject()
          .defineLazyProperty(name, () -> createClass(StreamContext.of(realm), name));
    }
  }

  /** Creates the exports of Node's {@code stream/web}. */
  public static JsValue createExports(Realm realm) {
    JsValue exports = realm.getValues().createObject();
    CLASS_NAMES.forEach(name -> exports.set(name, realm.getIntrinsic(name)));
    return exports;
  }

  private static JsValue createBlobStream(
      Realm realm, List<byte[]> chunks, Consumer<Runnable> readScheduler) {
    StreamContext context = StreamContext.of(realm);
    return ReadableStream.ofBytes(context, new MemorySource(context, chunks, readScheduler))
        .startInMicrotask()
        .getWrapper();
  }

  private static JsValue createClass(StreamContext context, String name) {
    return switch (name) {
      case "ReadableStream" -> new ReadableStreamApi(context).createStreamClass();
      case "ReadableStreamDefaultReader" -> new ReadableStreamApi(context).createReaderClass();
      case "ReadableStreamDefaultController" ->
          new ReadableStreamApi(context).createDefaultControllerClass();
      case "ReadableByteStreamController" ->
          new ReadableStreamApi(context).createByteControllerClass();
      case "WritableStream" -> new WritableStreamApi(context).createStreamClass();
      case "WritableStreamDefaultWriter" -> new WritableStreamApi(context).createWriterClass();
      case "WritableStreamDefaultController" ->
          new WritableStreamApi(context).createControllerClass();
      case "TransformStream" -> new TransformStreamApi(context).createStreamClass();
      case "TransformStreamDefaultController" ->
          new TransformStreamApi(context).createControllerClass();
      case "CountQueuingStrategy" ->
          QueuingStrategy.createClass(context, name, QueuingStrategy::ofCount);
      case "ByteLengthQueuingStrategy" ->
          QueuingStrategy.createClass(context, name, QueuingStrategy::ofByteLength);
      case "TextDecoderStream" -> new TextStreamApi(context).createDecoderClass();
      case "TextEncoderStream" -> new TextStreamApi(context).createEncoderClass();
      default -> throw new IllegalArgumentException("name is not in CLASS_NAMES: " + name);
    };
  }
}
