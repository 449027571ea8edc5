package dev.loopscope.host.streams;

import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.host.common.Blob;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** https://streams.spec.whatwg.org/#readable-stream-tee */
public final class StreamTee {
  private final StreamContext context;
  private final StreamReader reader;
  private final StreamPromise cancelPromise;
  private final List<ReadableStream> branches;
  private final @Nullable JsValue[] cancelReasons = new JsValue[2];

  /**
   * Node's tee of a default stream drops a pull during a read, and closes its branches in a tick.
   */
  private final boolean isNodeDefaultTee;

  private boolean isReading;
  private boolean shouldReadAgain;

  private StreamTee(StreamReader reader) {
    this.reader = reader;
    context = reader.stream.context;
    cancelPromise = context.createPromise();
    isNodeDefaultTee = context.isNode && !reader.stream.isByteStream;
    branches = List.of(createBranch(0), createBranch(1));
    reader.closedPromise.react(value -> {}, error -> finishBranches(branch -> branch.fail(error)));
  }

  /** Returns the two branches of the stream that {@code reader} has locked. */
  public static List<ReadableStream> createBranches(StreamReader reader) {
    return new StreamTee(reader).branches;
  }

  private ReadableStream createBranch(int index) {
    var source =
        ReadableStream.Source.of(
            branch -> {
              readChunk();
              return context.createResolvedPromise();
            },
            reason -> cancelBranch(index, reason));
    return (reader.stream.isByteStream
            ? ReadableStream.ofBytes(context, source)
            : new ReadableStream(
                context, source, QueuingStrategy.ofCount(1), /* isByteStream= */ false))
        .startInMicrotask();
  }

  private void readChunk() {
    if (isReading) {
      shouldReadAgain = !isNodeDefaultTee;
      return;
    }
    isReading = true;
    reader.read(
        new StreamReader.ReadRequest(
            chunk -> context.queueMicrotask(() -> distributeChunk(chunk)),
            this::closeBranches,
            error -> isReading = false));
  }

  private void distributeChunk(JsValue chunk) {
    shouldReadAgain = false;
    isReading = !isNodeDefaultTee;
    branches.getFirst().enqueueChunk(chunk);
    if (reader.stream.isByteStream) {
      branches.getLast().enqueueBytes(Blob.convertToBytes(chunk));
    } else {
      branches.getLast().enqueueChunk(chunk);
    }
    isReading &= isNodeDefaultTee;
    if (shouldReadAgain) {
      readChunk();
    }
  }

  private void closeBranches() {
    Runnable action = () -> finishBranches(ReadableStream::requestClose);
    if (isNodeDefaultTee) {
      context
          .realm
          .getIntrinsic("process")
          .callMethod(
              "nextTick",
              context
                  .realm
                  .getValues()
                  .createFunction("tee: close", HostFunctionBody.ofVoid(call -> action.run())));
    } else {
      action.run();
    }
  }

  private void finishBranches(Consumer<ReadableStream> action) {
    isReading = false;
    branches.forEach(action);
    if (cancelReasons[0] == null || cancelReasons[1] == null) {
      cancelPromise.resolve();
    }
  }

  private StreamPromise cancelBranch(int index, JsValue reason) {
    cancelReasons[index] = reason;
    if (cancelReasons[1 - index] != null) {
      cancelPromise.resolve(
          reader.stream.cancel(context.realm.toJsValue(Arrays.asList(cancelReasons))));
    }
    return cancelPromise;
  }
}
