package dev.loopscope.host.streams;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.inspect.HostObjectDescription;
import dev.loopscope.engine.inspect.Inspectable;
import dev.loopscope.host.common.Blob;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/** https://streams.spec.whatwg.org/#default-reader-class */
public final class StreamReader implements Inspectable {
  record ReadRequest(Consumer<JsValue> onChunk, Runnable onClose, Consumer<JsValue> onError) {}

  final ReadableStream stream;
  final Deque<ReadRequest> readRequests = new ArrayDeque<>();
  StreamPromise closedPromise;
  private final StreamContext context;

  /** Locks {@code stream}, which must not be locked. */
  public StreamReader(ReadableStream stream) {
    this.stream = stream;
    context = stream.context;
    stream.reader = this;
    closedPromise = context.createPromise().markHandled();
    if (stream.state == ReadableStream.State.CLOSED) {
      closedPromise.resolve();
    } else if (stream.state == ReadableStream.State.ERRORED) {
      closedPromise.reject(stream.storedError);
    }
  }

  /** Locks {@code stream} for {@code call}, and throws if it is locked already. */
  public static StreamReader acquireLock(ReadableStream stream, HostCall call) {
    stream.context.checkState(
        !stream.isLocked(),
        call,
        "ReadableStream is locked",
        "ReadableStreamDefaultReader constructor can only accept readable streams that are not yet locked to a reader");
    var reader = new StreamReader(stream);
    // Previews describe the reader while a step is recorded, when no promise may be created.
    reader.closedPromise.toJsValue();
    return reader;
  }

  public StreamPromise getClosedPromise() {
    return closedPromise;
  }

  boolean isAttached() {
    return this.equals(stream.reader);
  }

  void read(ReadRequest request) {
    stream.serveReadRequest(this, request);
  }

  /** Returns a promise for the next {@code {value, done}}. */
  public StreamPromise read() {
    StreamPromise promise = context.createPromise();
    read(
        new ReadRequest(
            chunk -> promise.resolve(context.createReadResult(chunk, false)),
            () -> promise.resolve(context.createReadResult(context.undefined, true)),
            promise::reject));
    return promise;
  }

  /**
   * Passes each chunk to {@code onChunk}, one for each microtask, and then calls {@code onEnd}. The
   * result rejects if the stream fails or a chunk is not a {@code Uint8Array}.
   */
  public StreamPromise readBytesToEnd(Consumer<byte[]> onChunk, Runnable onEnd) {
    StreamPromise completion = context.createPromise();
    readRemainingBytes(onChunk, onEnd, completion);
    return completion;
  }

  private void readRemainingBytes(
      Consumer<byte[]> onChunk, Runnable onEnd, StreamPromise completion) {
    read()
        .react(
            result ->
                context
                    .realm
                    .getErrorHandler()
                    .runCatching(
                        () -> {
                          JsValue chunk = result.get("value");
                          if (result.get("done").isTruthy()) {
                            onEnd.run();
                            completion.resolve();
                          } else if (chunk
                              .get(context.realm.getIntrinsic("Symbol.toStringTag"))
                              .asString()
                              .equals("Uint8Array")) {
                            onChunk.accept(Blob.convertToBytes(chunk));
                            readRemainingBytes(onChunk, onEnd, completion);
                          } else {
                            completion.reject(
                                context
                                    .realm
                                    .getErrorHandler()
                                    .createError("TypeError", "Received non-Uint8Array chunk"));
                          }
                        },
                        completion::reject),
            completion::reject);
  }

  void drainReadRequests(Consumer<ReadRequest> action) {
    List<ReadRequest> requests = List.copyOf(readRequests);
    readRequests.clear();
    requests.forEach(action);
  }

  void releaseLock() {
    if (isAttached()) {
      closedPromise =
          closedPromise.rejectOrReplace(
              context.createStateError(
                  "Reader released", formatReleasedMessage("monitor the stream's state")));
      stream.reader = null;
      drainReadRequests(
          request ->
              request.onError.accept(
                  context.createStateError("Releasing reader", "Releasing Default reader")));
    }
  }

  static String formatReleasedMessage(String operation) {
    return "This readable stream reader has been released and cannot be used to " + operation;
  }

  @Override
  public HostObjectDescription describeObject() {
    var description = HostObjectDescription.ofObject("ReadableStreamDefaultReader");
    if (context.isNode) {
      description
          .addField("stream", isAttached() ? stream.describeObject() : context.undefined.getRaw())
          .addField("readRequests", readRequests.size());
    }
    return description.addField(
        context.isNode ? "close" : "closed", closedPromise.toJsValue().getRaw());
  }
}
