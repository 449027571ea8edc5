package dev.loopscope.host.streams;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.inspect.HostObjectDescription;
import dev.loopscope.engine.inspect.Inspectable;
import dev.loopscope.text.StreamsText;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** https://streams.spec.whatwg.org/#ts-model: a transform stream together with its controller. */
final class TransformStream implements WritableStream.Sink, Inspectable {
  /** The algorithms of a transformer. */
  interface Transformer {
    StreamPromise transform(TransformStream stream, JsValue chunk);

    StreamPromise flush(TransformStream stream);

    /** Only Node calls this. */
    default StreamPromise cancel(TransformStream stream, JsValue reason) {
      return stream.context.createResolvedPromise();
    }

    default boolean isTraced() {
      return false;
    }

    /** Returns the class name and the fields that the console prints before the two sides. */
    HostObjectDescription describeAttributes();

    /**
     * Returns whether Node prints {@code backpressure}, as it does for a plain transform stream.
     */
    default boolean exposesBackpressure() {
      return false;
    }
  }

  final StreamContext context;
  final ReadableStream readable;
  final WritableStream writable;
  final Transformer transformer;
  private final StreamPromise startPromise;
  private boolean hasBackpressure = true;
  private StreamPromise backpressureChange;

  /** In Node, the result of the first of close, abort and cancel. */
  private @Nullable StreamPromise finishPromise;

  TransformStream(
      StreamContext context,
      Transformer transformer,
      QueuingStrategy writableStrategy,
      QueuingStrategy readableStrategy) {
    this.context = context;
    this.transformer = transformer;
    startPromise = context.createPromise();
    backpressureChange = context.createPromise();
    writable = new WritableStream(context, this, writableStrategy).startAfter(startPromise);
    readable =
        new ReadableStream(
                context,
                ReadableStream.Source.of(stream -> setBackpressure(false), this::cancelReadable),
                readableStrategy,
                /* isByteStream= */ false)
            .startAfter(startPromise);
  }

  /**
   * Starts both sides after {@code startResult}, which Chromium adopts even if it is no promise.
   */
  void startAfter(StreamPromise startResult) {
    startPromise.resolve(context.isNode && !startResult.isPending() ? null : startResult);
  }

  /** Returns the promise for the next change. */
  private StreamPromise setBackpressure(boolean isApplied) {
    backpressureChange.resolve();
    backpressureChange = context.createPromise();
    hasBackpressure = isApplied;
    return backpressureChange;
  }

  void enqueueChunk(JsValue chunk) {
    context
        .realm
        .getErrorHandler()
        .runCatching(
            () -> readable.enqueueChunk(chunk),
            error -> {
              failWritable(error);
              throw readable.storedError.toException();
            });
    if (!readable.shouldPull() && !hasBackpressure) {
      setBackpressure(true);
    }
  }

  void fail(JsValue error) {
    readable.fail(error);
    failWritable(error);
  }

  void terminate() {
    readable.requestClose();
    failWritable(
        context.createStateError(
            "TransformStream has been terminated", "The transform stream has been terminated"));
  }

  private void failWritable(JsValue error) {
    writable.fail(error);
    if (hasBackpressure) {
      setBackpressure(false);
    }
  }

  @Override
  public boolean isTraced() {
    return transformer.isTraced();
  }

  @Override
  public StreamPromise write(JsValue chunk) {
    if (!hasBackpressure) {
      return transformChunk(chunk);
    }
    return backpressureChange.then(
        isTraced() ? StreamsText.CARD_TRANSFORM.toText() : null,
        value -> {
          if (writable.state == WritableStream.State.ERRORING) {
            throw writable.storedError.toException();
          }
          return transformChunk(chunk);
        },
        StreamPromise::rethrowReason);
  }

  private StreamPromise transformChunk(JsValue chunk) {
    return context
        .runRejectingOnThrow(() -> transformer.transform(this, chunk))
        .then(
            null,
            value -> null,
            error -> {
              fail(error);
              throw error.toException();
            });
  }

  @Override
  public StreamPromise close() {
    return finishOnce(
        () -> transformer.flush(this),
        () -> {
          throwIfReadableFailed();
          readable.requestClose();
        },
        context.isNode ? readable::fail : this::fail);
  }

  @Override
  public StreamPromise abort(JsValue reason) {
    if (!context.isNode) {
      fail(reason);
      return context.createResolvedPromise();
    }
    return context
        .createPromise()
        .resolve(
            finishOnce(
                () -> transformer.cancel(this, reason),
                () -> {
                  throwIfReadableFailed();
                  readable.fail(reason);
                },
                readable::fail));
  }

  private StreamPromise cancelReadable(JsValue reason) {
    if (!context.isNode) {
      failWritable(reason);
      return context.createResolvedPromise();
    }
    return finishOnce(
        () -> transformer.cancel(this, reason),
        () -> {
          if (writable.state == WritableStream.State.ERRORED) {
            throw writable.storedError.toException();
          }
          failWritable(reason);
        },
        this::failWritable);
  }

  private void throwIfReadableFailed() {
    if (readable.state == ReadableStream.State.ERRORED) {
      throw readable.storedError.toException();
    }
  }

  private StreamPromise finishOnce(
      Supplier<StreamPromise> algorithm, Runnable onFulfilled, Consumer<JsValue> onRejected) {
    if (finishPromise != null) {
      return finishPromise;
    }
    StreamPromise promise = context.createPromise();
    finishPromise = promise;
    context
        .runRejectingOnThrow(algorithm)
        .react(
            value ->
                promise.resolveFrom(
                    () -> {
                      onFulfilled.run();
                      return null;
                    }),
            error -> {
              onRejected.accept(error);
              promise.reject(error);
            });
    return promise;
  }

  @Override
  public HostObjectDescription describeObject() {
    HostObjectDescription description =
        transformer
            .describeAttributes()
            .addField("readable", readable.describeObject())
            .addField("writable", writable.describeObject());
    return context.isNode && transformer.exposesBackpressure()
        ? description.addField("backpressure", hasBackpressure)
        : description;
  }
}
