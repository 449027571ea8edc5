package dev.loopscope.engine.numeric;

import java.util.SplittableRandom;

/**
 * The numbers of {@code Math.random}. Its only state is the number of draws, which compiled code
 * treats as one more variable.
 */
final class RandomSequence implements VariableSlot {
  /** The amount that {@link SplittableRandom} adds to its seed for each draw. */
  private static final long SEED_INCREMENT = 0x9e3779b97f4a7c15L;

  final long seed;
  private long drawCount;

  RandomSequence(long seed) {
    this.seed = seed;
  }

  /** Returns the number at {@code index} of the sequence for {@code seed}. */
  static double computeNumber(long seed, long index) {
    return new SplittableRandom(seed + index * SEED_INCREMENT).nextDouble();
  }

  double drawNumber() {
    return computeNumber(seed, drawCount++);
  }

  @Override
  public Object readValue() {
    return (double) drawCount;
  }

  @Override
  public boolean isWritable() {
    return true;
  }

  @Override
  public void writeValue(Object value) {
    drawCount = ((Number) value).longValue();
  }
}
