package dev.loopscope.engine;

import dev.loopscope.engine.v8.V8Compatibility;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;
import org.jspecify.annotations.Nullable;

/**
 * Creates GraalJS contexts. Each is used once. The next is initialized in the background when one
 * is released, so that a recording does not wait for it.
 */
final class ContextFactory {
  private static final Engine ENGINE = TracerInstrument.createEngine();
  private static final Executor EXECUTOR =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().name("context-factory").daemon().factory());
  private static final AtomicReference<@Nullable CompletableFuture<Context>> NEXT_CONTEXT =
      new AtomicReference<>();

  private ContextFactory() {}

  /**
   * Returns a new context with GraalJS's default permissions: no file, socket, process, thread or
   * Java class.
   */
  static Context acquireContext() {
    CompletableFuture<Context> nextContext = NEXT_CONTEXT.getAndSet(null);
    return nextContext == null ? createContext() : nextContext.join();
  }

  /** Closes {@code context}, which no thread may have entered. */
  static void releaseContext(Context context) {
    var nextContext = new CompletableFuture<Context>();
    if (NEXT_CONTEXT.compareAndSet(null, nextContext)) {
      var unused = nextContext.completeAsync(ContextFactory::createContext, EXECUTOR);
    }
    context.close();
  }

  private static Context createContext() {
    Context context =
        Context.newBuilder("js")
            .engine(ENGINE)
            .allowExperimentalOptions(true)
            .options(V8Compatibility.getContextOptions())
            .build();
    context.initialize("js");
    return context;
  }
}
