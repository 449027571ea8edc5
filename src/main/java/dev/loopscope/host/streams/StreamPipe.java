package dev.loopscope.host.streams;

import dev.loopscope.engine.JsValue;
import dev.loopscope.host.events.AbortSignalState;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.StreamsText;
import java.util.ArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * https://streams.spec.whatwg.org/#readable-stream-pipe-to. The standard only states constraints,
 * and each host meets them with a loop of its own, which a subclass reproduces.
 */
abstract sealed class StreamPipe permits ChromiumPipe, NodePipe {
  record Options(
      boolean preventsAbort,
      boolean preventsCancel,
      boolean preventsClose,
      @Nullable AbortSignalState signal) {}

  final StreamContext context;
  final ReadableStream source;
  final WritableStream destination;
  final StreamReader reader;
  final StreamWriter writer;
  @Nullable StreamPromise lastWrite;
  boolean isShuttingDown;
  private final Options options;
  private final StreamPromise completion;
  private Runnable removeAbortAlgorithm = () -> {};

  StreamPipe(ReadableStream source, WritableStream destination, Options options) {
    this.source = source;
    this.destination = destination;
    this.options = options;
    context = source.context;
    reader = new StreamReader(source);
    writer = new StreamWriter(destination);
    completion = context.createPromise();
  }

  /** Pipes {@code source} to {@code destination}, neither of which may be locked. */
  static StreamPromise startPipe(
      ReadableStream source, WritableStream destination, Options options) {
    StreamPipe pipe =
        source.context.isNode
            ? new NodePipe(source, destination, options)
            : new ChromiumPipe(source, destination, options);
    source.isDisturbed = true;
    source.context.recordStep(StreamsText.PIPE_STARTED.toText());
    AbortSignalState signal = options.signal;
    if (signal != null && signal.isAborted()) {
      pipe.handleAbort(signal.getReason());
    } else {
      if (signal != null) {
        pipe.removeAbortAlgorithm = signal.addAbortAlgorithm(pipe::handleAbort);
      }
      pipe.startLoop();
    }
    return pipe.completion;
  }

  abstract void startLoop();

  /** Waits for the chunks that were read, runs {@code action} if there is one, and finalizes. */
  abstract void finishAfterWrites(
      @Nullable Supplier<StreamPromise> action, @Nullable JsValue error);

  /** Returns the label of the microtask that moves a chunk, if that can call the snippet. */
  final @Nullable LocalizableText getTransferLabel() {
    return destination.sink.isTraced() ? StreamsText.CARD_PIPE.toText() : null;
  }

  final void handleSourceError(JsValue error) {
    shutDown(options.preventsAbort ? null : () -> destination.abort(error), error);
  }

  final void handleDestinationError(JsValue error) {
    shutDown(options.preventsCancel ? null : () -> source.cancel(error), error);
  }

  final void handleSourceClose() {
    shutDown(options.preventsClose ? null : this::closeDestination, null);
  }

  final void rejectClosedDestination() {
    if (destination.isClosing() || destination.state == WritableStream.State.CLOSED) {
      handleDestinationError(
          context.createStateError(
              "Destination WritableStream is closed", "Destination stream closed"));
    }
  }

  private StreamPromise closeDestination() {
    if (destination.isClosing() || destination.state == WritableStream.State.CLOSED) {
      return context.createResolvedPromise();
    }
    return destination.state == WritableStream.State.ERRORED
        ? context.createPromise().reject(destination.storedError)
        : destination.close();
  }

  private void handleAbort(JsValue reason) {
    shutDown(
        () -> {
          var actions = new ArrayList<StreamPromise>();
          if (!options.preventsAbort) {
            actions.add(
                destination.state == WritableStream.State.WRITABLE
                    ? destination.abort(reason)
                    : context.createResolvedPromise());
          }
          if (!options.preventsCancel) {
            actions.add(
                source.state == ReadableStream.State.READABLE
                    ? source.cancel(reason)
                    : context.createResolvedPromise());
          }
          return context.waitForAll(actions);
        },
        reason);
  }

  private void shutDown(@Nullable Supplier<StreamPromise> action, @Nullable JsValue error) {
    if (isShuttingDown) {
      return;
    }
    isShuttingDown = true;
    if (destination.acceptsWrites()) {
      finishAfterWrites(action, error);
    } else {
      finishWithAction(action, error);
    }
  }

  final void finishWithAction(@Nullable Supplier<StreamPromise> action, @Nullable JsValue error) {
    if (action == null) {
      finalizePipe(error);
    } else {
      action.get().react(value -> finalizePipe(error), this::finalizePipe);
    }
  }

  final void finalizePipe(@Nullable JsValue error) {
    writer.releaseLock();
    reader.releaseLock();
    removeAbortAlgorithm.run();
    if (error == null) {
      completion.resolve();
    } else {
      completion.reject(error);
    }
  }
}
