package dev.loopscope.host.streams;

import dev.loopscope.engine.JsValue;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Node's pipe, an async loop that awaits {@code writer.ready} and writes each chunk as it is read.
 */
final class NodePipe extends StreamPipe {
  NodePipe(ReadableStream source, WritableStream destination, Options options) {
    super(source, destination, options);
  }

  @Override
  void startLoop() {
    transferChunks();
    if (source.state == ReadableStream.State.ERRORED) {
      handleSourceError(source.storedError);
    } else {
      reader.closedPromise.react(value -> {}, this::handleSourceError);
    }
    if (destination.state == WritableStream.State.ERRORED) {
      handleDestinationError(destination.storedError);
    } else {
      writer.closedPromise.react(value -> {}, this::handleDestinationError);
    }
    if (source.state == ReadableStream.State.CLOSED) {
      handleSourceClose();
    } else {
      reader.closedPromise.react(value -> handleSourceClose(), error -> {});
    }
    rejectClosedDestination();
  }

  private void transferChunks() {
    if (!isShuttingDown) {
      writer
          .readyPromise
          .then(getTransferLabel(), value -> transferChunk(), StreamPromise::rethrowReason)
          .react(
              isDone -> {
                if (!isDone.isTruthy()) {
                  transferChunks();
                }
              },
              error -> {});
    }
  }

  /** Returns a promise for whether the source has ended. */
  private StreamPromise transferChunk() {
    StreamPromise isDone = context.createPromise();
    if (reader.isAttached()) {
      reader.read(
          new StreamReader.ReadRequest(
              chunk -> {
                lastWrite = destination.write(chunk);
                isDone.resolve(false);
              },
              () -> isDone.resolve(true),
              isDone::reject));
    }
    return isDone;
  }

  @Override
  void finishAfterWrites(@Nullable Supplier<StreamPromise> action, @Nullable JsValue error) {
    waitForLastWrite().react(value -> finishWithAction(action, error), this::finalizePipe);
  }

  private StreamPromise waitForLastWrite() {
    StreamPromise write = lastWrite;
    StreamPromise result = context.createPromise();
    (write == null ? context.createResolvedPromise() : write)
        .react(
            value -> {
              if (Objects.equals(write, lastWrite)) {
                result.resolve();
              } else {
                waitForLastWrite().react(result::resolve, result::reject);
              }
            },
            result::reject);
    return result;
  }
}
