package dev.loopscope.host.streams;

import static java.util.Objects.requireNonNull;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.inspect.BinaryDataConverter;
import dev.loopscope.engine.inspect.HostObjectDescription;
import dev.loopscope.engine.inspect.Inspectable;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.StreamsText;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** https://streams.spec.whatwg.org/#rs-model: a readable stream together with its controller. */
public final class ReadableStream implements Inspectable {
  enum State {
    READABLE,
    CLOSED,
    ERRORED
  }

  /** The algorithms of an underlying source. */
  public interface Source {
    StreamPromise pull(ReadableStream stream);

    StreamPromise cancel(JsValue reason);

    /**
     * Returns whether {@link #pull} calls the snippet, which gives cards to the microtasks that
     * pull.
     */
    default boolean isTraced() {
      return false;
    }

    static Source of(
        Function<ReadableStream, StreamPromise> pullAlgorithm,
        Function<JsValue, StreamPromise> cancelAlgorithm) {
      return new Source() {
        @Override
        public StreamPromise pull(ReadableStream stream) {
          return pullAlgorithm.apply(stream);
        }

        @Override
        public StreamPromise cancel(JsValue reason) {
          return cancelAlgorithm.apply(reason);
        }
      };
    }
  }

  final StreamContext context;
  final boolean isByteStream;
  final Source source;

  /** Settles when the stream closes or fails, for Node's {@code stream.finished}. */
  final StreamPromise finishedPromise;

  State state = State.READABLE;
  JsValue storedError;
  @Nullable StreamReader reader;
  boolean isDisturbed;
  boolean isCloseRequested;
  private final ChunkQueue queue;
  private boolean isStarted;
  private boolean isPulling;
  private boolean shouldPullAgain;
  private @Nullable JsValue wrapper;

  /** Creates a stream that does not pull until it is {@link #startAfter started}. */
  public ReadableStream(
      StreamContext context, Source source, QueuingStrategy strategy, boolean isByteStream) {
    this.context = context;
    this.source = source;
    this.isByteStream = isByteStream;
    queue = new ChunkQueue(strategy);
    storedError = context.undefined;
    finishedPromise = context.createPromise().markHandled();
  }

  /** Creates a byte stream that pulls only for a read, and is not started. */
  public static ReadableStream ofBytes(StreamContext context, Source source) {
    return new ReadableStream(
        context, source, QueuingStrategy.ofByteLength(0), /* isByteStream= */ true);
  }

  public JsValue getWrapper() {
    if (wrapper == null) {
      wrapper = context.createWrapper("ReadableStream", this);
    }
    return wrapper;
  }

  void attachWrapper(JsValue instance) {
    wrapper = instance.withPeer(this);
  }

  public boolean isLocked() {
    return reader != null;
  }

  public boolean isDisturbed() {
    return isDisturbed;
  }

  /** Locks and disturbs this stream for good, because the host reads its data directly. */
  public void markConsumed() {
    reader = new StreamReader(this);
    isDisturbed = true;
  }

  /** Starts a stream that stands for one whose start microtask has already run. */
  public ReadableStream startImmediately() {
    isStarted = true;
    return this;
  }

  public ReadableStream startInMicrotask() {
    return startAfter(context.createResolvedPromise());
  }

  ReadableStream startAfter(StreamPromise startPromise) {
    context
        .adoptInNode(startPromise)
        .react(
            getPullLabel(),
            value -> {
              isStarted = true;
              pullIfNeeded();
            },
            this::fail);
    return this;
  }

  private @Nullable LocalizableText getPullLabel() {
    return source.isTraced() && canEnqueue() ? StreamsText.CARD_PULL.toText() : null;
  }

  boolean canEnqueue() {
    return state == State.READABLE && !isCloseRequested;
  }

  boolean hasReadRequest() {
    return reader != null && !reader.readRequests.isEmpty();
  }

  /** Returns the free space of the queue, which is 0 unless the stream is readable. */
  public double getDesiredSize() {
    return state == State.READABLE ? queue.getDesiredSize() : 0;
  }

  /** Returns the value of a controller's {@code desiredSize}. */
  Object getDesiredSizeValue() {
    return state == State.ERRORED ? context.realm.getValues().getNull() : getDesiredSize();
  }

  boolean shouldPull() {
    return canEnqueue() && isStarted && (hasReadRequest() || getDesiredSize() > 0);
  }

  private void pullIfNeeded() {
    if (!shouldPull()) {
      return;
    }
    if (isPulling) {
      shouldPullAgain = true;
      return;
    }
    isPulling = true;
    source
        .pull(this)
        .react(
            getPullLabel(),
            value -> {
              isPulling = false;
              if (shouldPullAgain) {
                shouldPullAgain = false;
                pullIfNeeded();
              }
            },
            this::fail);
  }

  public void enqueueBytes(byte[] bytes) {
    enqueueChunk(context.realm.wrapGraalValue(BinaryDataConverter.createUint8Array(bytes)));
  }

  public void enqueueChunk(JsValue chunk) {
    enqueueChunk(chunk, () -> "");
  }

  void enqueueChunk(JsValue chunk, Supplier<String> errorPrefix) {
    if (!canEnqueue()) {
      return;
    }
    if (hasReadRequest()) {
      requireNonNull(reader).readRequests.remove().onChunk().accept(chunk);
    } else {
      context
          .realm
          .getErrorHandler()
          .runCatching(
              () ->
                  queue.addChunk(
                      chunk, queue.strategy.sizeAlgorithm().applyAsDouble(chunk), errorPrefix),
              error -> {
                fail(error);
                throw error.toException();
              });
    }
    pullIfNeeded();
  }

  /** Closes the stream once its queue is empty. */
  public void requestClose() {
    if (canEnqueue()) {
      isCloseRequested = true;
      if (queue.isEmpty()) {
        close();
      }
    }
  }

  private void close() {
    state = State.CLOSED;
    finishedPromise.resolve();
    if (reader != null) {
      reader.closedPromise.resolve();
      reader.drainReadRequests(request -> request.onClose().run());
    }
  }

  public void fail(JsValue error) {
    if (state != State.READABLE) {
      return;
    }
    queue.clear();
    state = State.ERRORED;
    storedError = error;
    finishedPromise.reject(error);
    if (reader != null) {
      reader.closedPromise.reject(error);
      reader.drainReadRequests(request -> request.onError().accept(error));
    }
  }

  public StreamPromise cancel(JsValue reason) {
    isDisturbed = true;
    if (state != State.READABLE) {
      return state == State.CLOSED
          ? context.createResolvedPromise()
          : context.createPromise().reject(storedError);
    }
    close();
    queue.clear();
    return source.cancel(reason).then(value -> null);
  }

  /** Serves {@code request} of {@code owner}, the reader that holds the lock. */
  void serveReadRequest(StreamReader owner, StreamReader.ReadRequest request) {
    isDisturbed = true;
    if (state == State.CLOSED) {
      request.onClose().run();
    } else if (state == State.ERRORED) {
      request.onError().accept(storedError);
    } else if (queue.isEmpty()) {
      owner.readRequests.add(request);
      pullIfNeeded();
    } else {
      JsValue chunk = queue.removeChunk();
      if (isCloseRequested && queue.isEmpty()) {
        close();
      } else {
        pullIfNeeded();
      }
      request.onChunk().accept(chunk);
    }
  }

  @Override
  public HostObjectDescription describeObject() {
    // Node formats the fields without the name, so they always fit on one line.
    return context.isNode
        ? HostObjectDescription.ofText(
            "ReadableStream { locked: %s, state: '%s', supportsBYOB: %s }"
                .formatted(isLocked(), state.name().toLowerCase(Locale.ROOT), isByteStream))
        : HostObjectDescription.ofObject("ReadableStream").addField("locked", isLocked());
  }
}
