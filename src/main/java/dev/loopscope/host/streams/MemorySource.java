package dev.loopscope.host.streams;

import dev.loopscope.engine.JsValue;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/** The source of a blob or a constructed body, whose chunks all exist already. */
public final class MemorySource implements ReadableStream.Source {
  private final StreamContext context;
  private final Deque<byte[]> chunks;
  private final Consumer<Runnable> readScheduler;

  /**
   * Creates a source that enqueues each of {@code chunks} when {@code readScheduler} runs its read.
   */
  public MemorySource(
      StreamContext context, List<byte[]> chunks, Consumer<Runnable> readScheduler) {
    this.context = context;
    this.chunks = new ArrayDeque<>(chunks);
    this.chunks.removeIf(chunk -> chunk.length == 0);
    this.readScheduler = readScheduler;
  }

  @Override
  public StreamPromise pull(ReadableStream stream) {
    StreamPromise completion = context.createPromise();
    readScheduler.accept(
        () -> {
          if (chunks.isEmpty()) {
            stream.requestClose();
          } else {
            stream.enqueueBytes(chunks.remove());
          }
          context.queueMicrotask(
              () -> {
                if (chunks.isEmpty()) {
                  stream.requestClose();
                }
                completion.resolve();
              });
        });
    return completion;
  }

  @Override
  public StreamPromise cancel(JsValue reason) {
    chunks.clear();
    return context.createResolvedPromise();
  }
}
