package dev.loopscope.host.streams;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.inspect.HostObjectDescription;
import dev.loopscope.engine.inspect.Inspectable;

/** https://streams.spec.whatwg.org/#default-writer-class */
public final class StreamWriter implements Inspectable {
  final WritableStream stream;
  StreamPromise readyPromise;
  StreamPromise closedPromise;

  /** Locks {@code stream}, which must not be locked. */
  StreamWriter(WritableStream stream) {
    this.stream = stream;
    stream.writer = this;
    readyPromise = stream.context.createPromise();
    closedPromise = stream.context.createPromise().markHandled();
    if (stream.hasError()) {
      readyPromise.markHandled().reject(stream.storedError);
    } else if (!stream.acceptsWrites() || !stream.hasBackpressure) {
      readyPromise.resolve();
    }
    if (stream.state == WritableStream.State.CLOSED) {
      closedPromise.resolve();
    } else if (stream.state == WritableStream.State.ERRORED) {
      closedPromise.reject(stream.storedError);
    }
  }

  /** Locks {@code stream} for {@code call}, and throws if it is locked already. */
  public static StreamWriter acquireLock(WritableStream stream, HostCall call) {
    stream.context.checkState(
        stream.writer == null,
        call,
        "WritableStream is locked",
        "Cannot create writer when WritableStream is locked");
    var writer = new StreamWriter(stream);
    // Previews describe the writer while a step is recorded, when no promise may be created.
    writer.closedPromise.toJsValue();
    writer.readyPromise.toJsValue();
    return writer;
  }

  public StreamPromise getReadyPromise() {
    return readyPromise;
  }

  public StreamPromise getClosedPromise() {
    return closedPromise;
  }

  boolean isAttached() {
    return this.equals(stream.writer);
  }

  void releaseLock() {
    if (isAttached()) {
      JsValue error =
          stream.context.createStateError(
              "Writer has been released",
              formatReleasedMessage("used to monitor the stream's state"));
      readyPromise = readyPromise.rejectOrReplace(error);
      closedPromise = closedPromise.rejectOrReplace(error);
      stream.writer = null;
    }
  }

  static String formatReleasedMessage(String operation) {
    return "This writable stream writer has been released and cannot be " + operation;
  }

  @Override
  public HostObjectDescription describeObject() {
    StreamContext context = stream.context;
    var description = HostObjectDescription.ofObject("WritableStreamDefaultWriter");
    if (context.isNode) {
      description.addField(
          "stream", isAttached() ? stream.describeObject() : context.undefined.getRaw());
    }
    return description
        .addField(context.isNode ? "close" : "closed", closedPromise.toJsValue().getRaw())
        .addField("ready", readyPromise.toJsValue().getRaw())
        .addField("desiredSize", stream.hasError() ? null : stream.getDesiredSize());
  }
}
