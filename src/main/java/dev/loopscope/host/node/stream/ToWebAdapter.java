package dev.loopscope.host.node.stream;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.host.common.Blob;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.streams.QueuingStrategy;
import dev.loopscope.host.streams.ReadableStream;
import dev.loopscope.host.streams.StreamContext;
import dev.loopscope.host.streams.StreamPromise;
import dev.loopscope.host.streams.WritableStream;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code Readable.toWeb}, {@code Writable.toWeb} and {@code Duplex.toWeb}. */
final class ToWebAdapter {
  private final NodeEnvironment env;
  private final StreamContext context;
  private final JsValue module;
  private final JsValue nodeStream;
  private final EventEmitterAdapter emitter;
  private boolean isCanceled;

  ToWebAdapter(NodeEnvironment env, JsValue nodeStream) {
    this.env = env;
    this.nodeStream = nodeStream;
    context = StreamContext.of(env.getRealm());
    module = env.requireBuiltIn("stream");
    emitter = new EventEmitterAdapter(nodeStream);
  }

  JsValue createReadable(HostCall call) {
    if (!nodeStream.hasProperty("_readableState")) {
      throw env.getErrorFactory()
          .createInvalidTypeError("streamReadable", "an stream.Readable", nodeStream);
    }
    boolean isObjectMode = nodeStream.get("readableObjectMode").isTruthy();
    double highWaterMark = nodeStream.get("readableHighWaterMark").asNumber();
    JsValue strategy = call.getArgument(1).get("strategy");
    var source =
        ReadableStream.Source.of(
            unused -> {
              nodeStream.callMethod("resume");
              return context.createResolvedPromise();
            },
            this::destroyNodeStream);
    var stream =
        new ReadableStream(
            context,
            source,
            strategy.isTruthy()
                ? QueuingStrategy.parseArgument(call, strategy, 1)
                : isObjectMode
                    ? QueuingStrategy.ofCount(highWaterMark)
                    : QueuingStrategy.ofByteLength(highWaterMark),
            /* isByteStream= */ false);
    if (!nodeStream.get("readable").isTruthy()) {
      stream.requestClose();
      return stream.getWrapper();
    }
    nodeStream.callMethod("pause");
    observeCompletion(
        error -> {
          if (error != null) {
            stream.fail(error);
          } else if (!isCanceled) {
            stream.requestClose();
          }
        });
    emitter.addListener(
        "data",
        event -> {
          JsValue chunk = event.getArgument(0);
          if (isObjectMode || chunk.isString()) {
            stream.enqueueChunk(chunk);
          } else {
            stream.enqueueBytes(Blob.convertToBytes(chunk));
          }
          if (stream.getDesiredSize() <= 0) {
            nodeStream.callMethod("pause");
          }
        });
    return stream.startInMicrotask().getWrapper();
  }

  JsValue createWritable() {
    if (!nodeStream.get("write").isFunction() || !nodeStream.get("on").isFunction()) {
      throw env.getErrorFactory()
          .createInvalidTypeError("streamWritable", "an stream.Writable", nodeStream);
    }
    var sink = new NodeSink();
    var stream =
        new WritableStream(
            context,
            sink,
            QueuingStrategy.ofCount(nodeStream.get("writableHighWaterMark").asNumber()));
    if (nodeStream.get("destroyed").isTruthy() || nodeStream.get("writableEnded").isTruthy()) {
      stream.close();
    } else {
      observeCompletion(
          error -> {
            if (error != null) {
              sink.drainPromise.reject(error);
              sink.closePromise.reject(error);
              stream.fail(error);
            } else if (sink.isClosing) {
              sink.closePromise.resolve();
            } else {
              stream.fail(createAbortError(null));
            }
          });
      emitter.addListener("drain", event -> sink.drainPromise.resolve());
    }
    return stream.startAfter(context.createResolvedPromise()).getWrapper();
  }

  private final class NodeSink implements WritableStream.Sink {
    /** The microtasks that Node's {@code finally} and async wrapper add after {@code drain}. */
    private static final int DRAIN_MICROTASK_COUNT = 6;

    final StreamPromise closePromise = context.createPromise();
    StreamPromise drainPromise = context.createResolvedPromise();
    boolean isClosing;

    @Override
    public StreamPromise write(JsValue chunk) {
      return context.runRejectingOnThrow(
          () -> {
            if (!nodeStream.get("writableNeedDrain").isTruthy()
                && nodeStream.callMethod("write", chunk).isTruthy()) {
              return context.createResolvedPromise();
            }
            drainPromise = context.createPromise();
            return drainPromise.delayBy(DRAIN_MICROTASK_COUNT);
          });
    }

    @Override
    public StreamPromise close() {
      if (nodeStream.get("writableEnded").isTruthy()) {
        return context.createResolvedPromise();
      }
      isClosing = true;
      nodeStream.callMethod("end");
      return closePromise.delayBy(1);
    }

    @Override
    public StreamPromise abort(JsValue reason) {
      return destroyNodeStream(reason);
    }
  }

  private StreamPromise destroyNodeStream(JsValue reason) {
    isCanceled = true;
    module.callMethod("destroy", nodeStream, reason);
    return context.createResolvedPromise();
  }

  /** Calls {@code onFinished} with the error of the Node stream, or with null if it succeeds. */
  private void observeCompletion(Consumer<@Nullable JsValue> onFinished) {
    module.callMethod(
        "finished",
        nodeStream,
        EventEmitterAdapter.createInternalFunction(
            env.getRealm(),
            call -> {
              JsValue error = call.getArgument(0);
              boolean isPremature =
                  error.get("code").asString().equals("ERR_STREAM_PREMATURE_CLOSE");
              onFinished.accept(
                  error.isNullish() ? null : isPremature ? createAbortError(error) : error);
            }));
  }

  private JsValue createAbortError(@Nullable JsValue cause) {
    return env.getErrorFactory()
        .createAbortError(env.getRealm().getValues().createObject().set("reason", cause));
  }
}
