package dev.loopscope.host.node.pool;

import dev.loopscope.engine.JsValue;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Allocates the threads of libuv's pool, which is shared by all threads of the process, in FIFO
 * order.
 */
final class PoolThreadAllocator {
  private static final int DEFAULT_THREAD_COUNT = 4;
  private static final int MAX_THREAD_COUNT = 1024;
  private static final Pattern LEADING_NUMBER = Pattern.compile("\\s*\\+?(\\d{1,9})");

  private final @Nullable PoolWorkItem[] workByThread;
  private final Deque<PoolWorkItem> waitQueue = new ArrayDeque<>();

  /**
   * Parses {@code sizeSetting} as libuv parses {@code UV_THREADPOOL_SIZE}: once, on first use, with
   * {@code atoi}.
   */
  PoolThreadAllocator(JsValue sizeSetting) {
    Matcher matcher = LEADING_NUMBER.matcher(sizeSetting.asString());
    int requestedCount = matcher.lookingAt() ? Integer.parseInt(matcher.group(1)) : 0;
    workByThread =
        new PoolWorkItem
            [sizeSetting.isUndefined()
                ? DEFAULT_THREAD_COUNT
                : Math.clamp(requestedCount, 1, MAX_THREAD_COUNT)];
  }

  int getThreadCount() {
    return workByThread.length;
  }

  /**
   * Returns the index of the thread assigned to {@code work}. If all threads are busy, queues
   * {@code work} and returns empty.
   */
  OptionalInt acquireThread(PoolWorkItem work) {
    int threadIndex = Arrays.asList(workByThread).indexOf(null);
    if (threadIndex < 0) {
      waitQueue.add(work);
      return OptionalInt.empty();
    }
    workByThread[threadIndex] = work;
    return OptionalInt.of(threadIndex);
  }

  /**
   * Removes {@code work} from the pool, and assigns its thread to the next queued work item at
   * {@code timeNanos}.
   */
  void releaseThread(PoolWorkItem work, long timeNanos) {
    int threadIndex = Arrays.asList(workByThread).indexOf(work);
    if (threadIndex < 0) {
      waitQueue.remove(work);
      return;
    }
    PoolWorkItem nextWork = waitQueue.poll();
    workByThread[threadIndex] = nextWork;
    if (nextWork != null) {
      nextWork.assignThread(threadIndex, timeNanos);
    }
  }
}
