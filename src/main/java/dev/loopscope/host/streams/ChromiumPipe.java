package dev.loopscope.host.streams;

import dev.loopscope.engine.JsValue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Chromium's pipe, which reads at once if the destination has room, and writes in a microtask. */
final class ChromiumPipe extends StreamPipe {
  private boolean isReading;

  ChromiumPipe(ReadableStream source, WritableStream destination, Options options) {
    super(source, destination, options);
  }

  @Override
  void startLoop() {
    if (source.state == ReadableStream.State.ERRORED) {
      handleSourceError(source.storedError);
    } else if (destination.state == WritableStream.State.ERRORED) {
      handleDestinationError(destination.storedError);
    } else if (source.state == ReadableStream.State.CLOSED) {
      handleSourceClose();
    }
    rejectClosedDestination();
    if (!isShuttingDown) {
      reader.closedPromise.react(
          value -> {
            if (!isReading) {
              handleSourceClose();
            }
          },
          this::handleSourceError);
      writer.closedPromise.react(value -> {}, this::handleDestinationError);
      readWhenReady();
    }
  }

  private void readWhenReady() {
    if (isShuttingDown || destination.hasError()) {
      return;
    }
    if (destination.getDesiredSize() <= 0) {
      writer.readyPromise.react(value -> readWhenReady(), this::handleDestinationError);
      return;
    }
    isReading = true;
    reader.read(
        new StreamReader.ReadRequest(
            chunk ->
                context.enqueueJob(context.createJob(getTransferLabel(), () -> writeChunk(chunk))),
            this::handleSourceClose,
            this::handleSourceError));
  }

  private void writeChunk(JsValue chunk) {
    isReading = false;
    if (!isShuttingDown) {
      StreamPromise write = destination.write(chunk);
      write.react(value -> {}, this::handleDestinationError);
      lastWrite = write;
      readWhenReady();
    }
  }

  @Override
  void finishAfterWrites(@Nullable Supplier<StreamPromise> action, @Nullable JsValue error) {
    StreamPromise writes =
        lastWrite == null
            ? context.createResolvedPromise()
            : lastWrite.then(null, value -> null, reason -> null);
    (action == null ? writes : writes.then(value -> action.get()))
        .react(value -> finalizePipe(error), this::finalizePipe);
  }
}
