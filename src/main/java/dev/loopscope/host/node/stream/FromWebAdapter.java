package dev.loopscope.host.node.stream;

import dev.loopscope.engine.ErrorHandler;
import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.streams.ReadableStream;
import dev.loopscope.host.streams.StreamContext;
import dev.loopscope.host.streams.StreamPromise;
import dev.loopscope.host.streams.StreamReader;
import dev.loopscope.host.streams.StreamWriter;
import dev.loopscope.host.streams.WritableStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** {@code Readable.fromWeb}, {@code Writable.fromWeb} and {@code Duplex.fromWeb}. */
final class FromWebAdapter {
  private static final List<String> OPTION_NAMES =
      List.of(
          "allowHalfOpen", "highWaterMark", "objectMode", "encoding", "decodeStrings", "signal");

  private final NodeEnvironment env;
  private final HostCall call;
  private final StreamContext context;
  private final JsValue options;

  /** For each side that is still open, the function that stops it with an error or with null. */
  private final Map<Object, Function<JsValue, StreamPromise>> stopActions = new LinkedHashMap<>();

  /** The actions that need the Node stream, which is constructed last. */
  private final List<Consumer<JsValue>> observers = new ArrayList<>();

  FromWebAdapter(NodeEnvironment env, HostCall call) {
    this.env = env;
    this.call = call;
    context = StreamContext.of(env.getRealm());
    options = env.getRealm().getValues().createObject().set("allowHalfOpen", false);
    for (String name : OPTION_NAMES) {
      if (call.getArgument(1).hasProperty(name)) {
        options.set(name, call.getArgument(1).get(name));
      }
    }
  }

  FromWebAdapter addReadable(JsValue value, String name) {
    ReadableStream stream = requirePeer(value, ReadableStream.class, name);
    StreamReader reader = StreamReader.acquireLock(stream, call);
    defineOption(
        "read",
        read ->
            reader
                .read()
                .react(
                    result ->
                        runReportingErrors(
                            () ->
                                read.getThis()
                                    .callMethod(
                                        "push",
                                        result.get("done").isTruthy()
                                            ? env.getRealm().getValues().getNull()
                                            : result.get("value"))),
                    error -> destroyNodeStream(read.getThis(), error)));
    stopActions.put(stream, stream::cancel);
    observeClose(stream, reader.getClosedPromise(), nodeStream -> {});
    return this;
  }

  FromWebAdapter addWritable(JsValue value, String name) {
    WritableStream stream = requirePeer(value, WritableStream.class, name);
    StreamWriter writer = StreamWriter.acquireLock(stream, call);
    defineOption(
        "write",
        write -> {
          Consumer<JsValue> callback = adaptCallback(write.getArgument(2));
          writer
              .getReadyPromise()
              .react(
                  unused -> stream.write(write.getArgument(0)).react(callback, callback), callback);
        });
    defineOption(
        "final",
        finish -> {
          Consumer<JsValue> callback = adaptCallback(finish.getArgument(0));
          if (stopActions.containsKey(stream)) {
            stream.close().react(callback, callback);
          }
        });
    stopActions.put(stream, error -> error.isNullish() ? stream.close() : stream.abort(error));
    observeClose(
        stream,
        writer.getClosedPromise(),
        nodeStream -> {
          if (!nodeStream.get("writableEnded").isTruthy()) {
            destroyNodeStream(
                nodeStream,
                env.getErrorFactory()
                    .createCodedError("Error", "ERR_STREAM_PREMATURE_CLOSE", "Premature close"));
          }
        });
    return this;
  }

  JsValue createNodeStream(String className) {
    defineOption(
        "destroy",
        destroy -> {
          JsValue error = destroy.getArgument(0);
          Consumer<JsValue> onStopped =
              unused -> adaptCallback(destroy.getArgument(1)).accept(error);
          List<StreamPromise> results =
              List.copyOf(stopActions.values()).stream()
                  .map(action -> action.apply(error))
                  .toList();
          if (results.isEmpty()) {
            onStopped.accept(error);
          } else {
            (results.size() == 1 ? results.getFirst() : context.waitForAll(results))
                .react(onStopped, onStopped);
          }
        });
    JsValue nodeStream = StreamModule.getStreamClass(env, className).newInstance(options);
    observers.forEach(observer -> observer.accept(nodeStream));
    return nodeStream;
  }

  private void observeClose(Object side, StreamPromise closedPromise, Consumer<JsValue> onClosed) {
    observers.add(
        nodeStream ->
            closedPromise.react(
                unused -> {
                  stopActions.remove(side);
                  onClosed.accept(nodeStream);
                },
                error -> {
                  stopActions.clear();
                  destroyNodeStream(nodeStream, error);
                }));
  }

  private void destroyNodeStream(JsValue nodeStream, JsValue error) {
    env.requireBuiltIn("stream").callMethod("destroy", nodeStream, error);
  }

  private Consumer<JsValue> adaptCallback(JsValue callback) {
    return error -> runReportingErrors(() -> callback.call(null, error));
  }

  private void runReportingErrors(Runnable action) {
    ErrorHandler errorHandler = env.getRealm().getErrorHandler();
    errorHandler.runCatching(action, errorHandler::reportUncaughtError);
  }

  private void defineOption(String name, Consumer<HostCall> action) {
    options.set(name, EventEmitterAdapter.createInternalFunction(env.getRealm(), action));
  }

  private <T> T requirePeer(JsValue value, Class<T> type, String name) {
    T peer = value.getPeer(type);
    if (peer == null) {
      throw env.getErrorFactory()
          .createInvalidTypeError(name, "an instance of " + type.getSimpleName(), value);
    }
    return peer;
  }
}
