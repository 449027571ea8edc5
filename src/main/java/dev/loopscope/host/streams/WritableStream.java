package dev.loopscope.host.streams;

import dev.loopscope.engine.ErrorHandler;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.inspect.HostObjectDescription;
import dev.loopscope.engine.inspect.Inspectable;
import dev.loopscope.host.events.AbortSignalState;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.StreamsText;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** https://streams.spec.whatwg.org/#ws-model: a writable stream together with its controller. */
public final class WritableStream implements Inspectable {
  enum State {
    WRITABLE,
    ERRORING,
    ERRORED,
    CLOSED
  }

  /** The algorithms of an underlying sink. */
  public interface Sink {
    StreamPromise write(JsValue chunk);

    StreamPromise close();

    StreamPromise abort(JsValue reason);

    /**
     * Returns whether {@link #write} calls the snippet, which gives cards to the microtasks that
     * write.
     */
    default boolean isTraced() {
      return false;
    }
  }

  private record AbortRequest(StreamPromise promise, JsValue reason, boolean wasAlreadyErroring) {}

  final StreamContext context;
  final Sink sink;

  /** Settles when the stream closes or fails, for Node's {@code stream.finished}. */
  final StreamPromise finishedPromise;

  State state = State.WRITABLE;
  JsValue storedError;
  @Nullable StreamWriter writer;
  boolean hasBackpressure;
  private final ChunkQueue queue;
  private final Deque<StreamPromise> writeRequests = new ArrayDeque<>();
  private @Nullable StreamPromise closeRequest;
  private @Nullable AbortRequest abortRequest;
  private @Nullable AbortSignalState signal;
  private @Nullable JsValue signalReason;
  private @Nullable JsValue wrapper;
  private boolean isStarted;
  private boolean isOperationInFlight;

  /** Creates a stream that does not write until it is {@link #startAfter started}. */
  public WritableStream(StreamContext context, Sink sink, QueuingStrategy strategy) {
    this.context = context;
    this.sink = sink;
    queue = new ChunkQueue(strategy);
    storedError = context.undefined;
    finishedPromise = context.createPromise().markHandled();
    hasBackpressure = queue.getDesiredSize() <= 0;
  }

  public JsValue getWrapper() {
    if (wrapper == null) {
      wrapper = context.createWrapper("WritableStream", this);
    }
    return wrapper;
  }

  void attachWrapper(JsValue instance) {
    wrapper = instance.withPeer(this);
  }

  AbortSignalState getSignal() {
    if (signal == null) {
      signal = AbortSignalState.createSignal(context.realm);
      if (signalReason != null) {
        signal.signalAbort(signalReason);
      }
    }
    return signal;
  }

  public WritableStream startAfter(StreamPromise startPromise) {
    context
        .adoptInNode(startPromise)
        .react(
            getWriteLabel(),
            value -> {
              isStarted = true;
              advanceQueue();
            },
            error -> {
              isStarted = true;
              handleRejection(error);
            });
    return this;
  }

  private @Nullable LocalizableText getWriteLabel() {
    return sink.isTraced() ? StreamsText.CARD_WRITE.toText() : null;
  }

  boolean isClosing() {
    return closeRequest != null;
  }

  boolean acceptsWrites() {
    return state == State.WRITABLE && !isClosing();
  }

  boolean hasError() {
    return state == State.ERRORING || state == State.ERRORED;
  }

  double getDesiredSize() {
    return state == State.CLOSED ? 0 : queue.getDesiredSize();
  }

  public StreamPromise write(JsValue chunk) {
    ErrorHandler errorHandler = context.realm.getErrorHandler();
    double[] size = {1};
    errorHandler.runCatching(
        () -> size[0] = queue.strategy.sizeAlgorithm().applyAsDouble(chunk), this::fail);
    StreamPromise promise = context.createPromise();
    if (state != State.ERRORED && (isClosing() || state == State.CLOSED)) {
      return promise.reject(createClosedError("write to"));
    }
    if (hasError()) {
      return promise.reject(storedError);
    }
    writeRequests.add(promise);
    errorHandler.runCatching(() -> queue.addChunk(chunk, size[0], () -> ""), this::fail);
    updateBackpressure();
    advanceQueue();
    return promise;
  }

  public StreamPromise close() {
    StreamPromise promise = context.createPromise();
    if (state == State.CLOSED || state == State.ERRORED || isClosing()) {
      return promise.reject(createClosedError("close"));
    }
    closeRequest = promise;
    if (writer != null && hasBackpressure && state == State.WRITABLE) {
      writer.readyPromise.resolve();
    }
    advanceQueue();
    return promise;
  }

  private JsValue createClosedError(String operation) {
    return context.createStateError(
        "WritableStream is closed",
        "Cannot %s a %s writable stream".formatted(operation, isClosing() ? "closing" : state));
  }

  public StreamPromise abort(JsValue reason) {
    if (state != State.CLOSED && state != State.ERRORED && signalReason == null) {
      signalReason = reason;
      if (signal != null) {
        signal.signalAbort(reason);
      }
    }
    if (state == State.CLOSED || state == State.ERRORED) {
      return context.createResolvedPromise();
    }
    if (abortRequest != null) {
      return abortRequest.promise;
    }
    StreamPromise promise = context.createPromise();
    abortRequest = new AbortRequest(promise, reason, state == State.ERRORING);
    fail(reason);
    return promise;
  }

  /** Starts erroring, unless the stream has already failed or closed. */
  public void fail(JsValue error) {
    if (state != State.WRITABLE) {
      return;
    }
    state = State.ERRORING;
    storedError = error;
    if (writer != null) {
      writer.readyPromise = writer.readyPromise.rejectOrReplace(error);
    }
    advanceQueue();
  }

  private void handleRejection(JsValue error) {
    if (state == State.WRITABLE) {
      fail(error);
    } else {
      finishErroring();
    }
  }

  private void updateBackpressure() {
    boolean isFull = queue.getDesiredSize() <= 0;
    if (!acceptsWrites() || isFull == hasBackpressure) {
      return;
    }
    hasBackpressure = isFull;
    if (writer == null) {
      return;
    }
    if (sink.isTraced()) {
      context.recordStep(
          (isFull ? StreamsText.BACKPRESSURE_ON : StreamsText.BACKPRESSURE_OFF)
              .withArguments(context.formatNumber(getDesiredSize())));
    }
    writer.readyPromise =
        isFull ? writer.readyPromise.createReplacement() : writer.readyPromise.resolve();
  }

  private void advanceQueue() {
    if (!isStarted || isOperationInFlight) {
      return;
    }
    if (state == State.ERRORING) {
      finishErroring();
    } else if (!queue.isEmpty()) {
      processWrite(writeRequests.remove());
    } else if (closeRequest != null && state == State.WRITABLE) {
      processClose(closeRequest);
    }
  }

  private void processWrite(StreamPromise request) {
    isOperationInFlight = true;
    sink.write(queue.peekChunk())
        .react(
            getWriteLabel(),
            value -> {
              isOperationInFlight = false;
              request.resolve();
              queue.removeChunk();
              updateBackpressure();
              advanceQueue();
            },
            error -> {
              isOperationInFlight = false;
              request.reject(error);
              handleRejection(error);
            });
  }

  private void processClose(StreamPromise request) {
    isOperationInFlight = true;
    sink.close()
        .react(
            value -> {
              finishClose(request, StreamPromise::resolve);
              state = State.CLOSED;
              settleClosedPromises(StreamPromise::resolve);
            },
            error -> {
              finishClose(request, promise -> promise.reject(error));
              handleRejection(error);
            });
  }

  private void finishClose(StreamPromise request, Consumer<StreamPromise> settler) {
    isOperationInFlight = false;
    closeRequest = null;
    settler.accept(request);
    if (abortRequest != null) {
      settler.accept(abortRequest.promise);
      abortRequest = null;
    }
  }

  private void finishErroring() {
    state = State.ERRORED;
    queue.clear();
    writeRequests.forEach(request -> request.reject(storedError));
    writeRequests.clear();
    AbortRequest request = abortRequest;
    abortRequest = null;
    if (request == null) {
      rejectCloseRequest();
    } else if (request.wasAlreadyErroring) {
      request.promise.reject(storedError);
      rejectCloseRequest();
    } else {
      sink.abort(request.reason)
          .react(
              value -> {
                request.promise.resolve();
                rejectCloseRequest();
              },
              error -> {
                request.promise.reject(error);
                rejectCloseRequest();
              });
    }
  }

  private void rejectCloseRequest() {
    if (closeRequest != null) {
      closeRequest.reject(storedError);
      closeRequest = null;
    }
    settleClosedPromises(promise -> promise.reject(storedError));
  }

  private void settleClosedPromises(Consumer<StreamPromise> settler) {
    if (writer != null) {
      settler.accept(writer.closedPromise);
    }
    settler.accept(finishedPromise);
  }

  @Override
  public HostObjectDescription describeObject() {
    HostObjectDescription description =
        HostObjectDescription.ofObject("WritableStream").addField("locked", writer != null);
    return context.isNode
        ? description.addField("state", state.name().toLowerCase(Locale.ROOT))
        : description;
  }
}
