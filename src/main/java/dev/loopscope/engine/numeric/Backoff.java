package dev.loopscope.engine.numeric;

/** Spaces out the attempts of an optimization, exponentially while they fail. */
final class Backoff {
  /** A prime, so that attempts do not keep meeting the same iteration of a repeated loop. */
  private static final long MAX_INTERVAL = 4_093;

  private long nextVisit;
  private long interval = 1;

  Backoff(long firstVisit) {
    nextVisit = firstVisit;
  }

  boolean isDue(long visitCount) {
    return visitCount >= nextVisit;
  }

  void recordAttempt(long visitCount, boolean wasSuccessful) {
    interval = wasSuccessful ? 1 : Math.min(interval * 2, MAX_INTERVAL);
    nextVisit = Math.max(nextVisit, visitCount + interval);
  }

  void disable() {
    nextVisit = Long.MAX_VALUE;
  }
}
