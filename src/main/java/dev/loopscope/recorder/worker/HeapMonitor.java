package dev.loopscope.recorder.worker;

import java.lang.ref.SoftReference;

/**
 * Detects that the worker's heap is effectively exhausted. The JVM clears soft references at that
 * point, but continues garbage collection for seconds before it throws an {@link OutOfMemoryError}.
 */
final class HeapMonitor {
  /**
   * The size of a reserve that is freed on heap exhaustion, which leaves memory to flush the last
   * steps.
   */
  private static final int RESERVE_BYTES = 4 << 20;

  private static final double NEARLY_FULL_RATIO = 0.85;
  private static final double MAX_RETAINED_RATIO = 0.3;

  private SoftReference<byte[]> reserve = new SoftReference<>(new byte[RESERVE_BYTES]);

  static boolean isNearlyFull() {
    return getUsedRatio() > NEARLY_FULL_RATIO;
  }

  /**
   * Returns whether finished runs still occupy so much of the heap that the next run could be short
   * of memory. The inline caches of GraalJS's shared built-ins keep the first few callbacks that
   * they called, and with them their realms.
   */
  static boolean isRetainingOldRuns() {
    if (getUsedRatio() <= MAX_RETAINED_RATIO) {
      return false;
    }
    System.gc();
    return getUsedRatio() > MAX_RETAINED_RATIO;
  }

  private static double getUsedRatio() {
    var runtime = Runtime.getRuntime();
    return (runtime.totalMemory() - runtime.freeMemory()) / (double) runtime.maxMemory();
  }

  /**
   * Returns whether the heap is exhausted. G1 also clears {@code reserve} when garbage forces a
   * full collection, so heap usage is checked as well.
   */
  synchronized boolean isExhausted() {
    if (reserve.get() != null) {
      return false;
    }
    if (isNearlyFull()) {
      return true;
    }
    reserve = new SoftReference<>(new byte[RESERVE_BYTES]);
    return false;
  }
}
