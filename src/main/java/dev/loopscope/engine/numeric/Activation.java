package dev.loopscope.engine.numeric;

import com.oracle.truffle.api.frame.MaterializedFrame;

/** The interpreter's frame in whose place optimized code runs. */
public interface Activation {
  MaterializedFrame getFrame();

  /** Returns the number of nested calls that optimized code may make from this frame. */
  int getRemainingDepth();

  /**
   * Reports iterations of the optimized loop and calls that the interpreter did not execute. A
   * negative {@code callCount} withdraws calls that a bailout discarded.
   */
  void reportProgress(long iterationCount, long callCount);
}
