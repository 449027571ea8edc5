package dev.loopscope.engine.numeric;

import com.oracle.truffle.api.frame.MaterializedFrame;
import org.jspecify.annotations.Nullable;

/** A loop or a function that is compiled once it is hot, and again when a guard fails. */
abstract sealed class CompilationSite permits LoopSite, FunctionSite {
  private static final int MAX_COMPILATION_COUNT = 12;

  final NumericOptimizer optimizer;
  final Backoff compilationBackoff;
  long visitCount;

  private @Nullable InputTable inputTable;
  private @Nullable CompiledUnit unit;
  private int compilationCount;

  CompilationSite(NumericOptimizer optimizer) {
    this.optimizer = optimizer;
    compilationBackoff = new Backoff(optimizer.compileThreshold);
  }

  /** Compiles the site for the current values of its inputs, or returns null if it cannot. */
  abstract @Nullable CompiledUnit compileUnit(InputTable newInputTable, MaterializedFrame frame);

  /** Returns whether the guards that are not on inputs hold for {@code frame}. */
  boolean isSpecializedFor(MaterializedFrame frame) {
    return true;
  }

  /** Returns the compiled code whose guards hold for {@code frame}, or null. */
  final @Nullable CompiledUnit findUnit(MaterializedFrame frame) {
    if (inputTable != null && isSpecializedFor(frame) && inputTable.rebindInputs(frame)) {
      return unit;
    }
    if (compilationCount == MAX_COMPILATION_COUNT) {
      return null;
    }
    compilationCount++;
    inputTable = new InputTable(optimizer, frame);
    unit = compileUnit(inputTable, frame);
    return unit;
  }
}
