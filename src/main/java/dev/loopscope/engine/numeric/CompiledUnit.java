package dev.loopscope.engine.numeric;

import org.jspecify.annotations.Nullable;

/** Runs the compiled code of one site, and transfers its results and its time to the realm. */
final class CompiledUnit {
  /** The maximum number of operations between two updates of a loop's variables. */
  private static final long MAX_BATCH_OPERATIONS = 1 << 22;

  /** The number of operations that the interpreter could run in the time that entering takes. */
  private static final long ENTRY_COST_OPERATIONS = 16;

  private final NumericOptimizer optimizer;
  private final InputTable inputTable;
  private final CompiledCode code;
  private final double[] values;

  /** The counters of the current run that the clock, the budget and the tracer already have. */
  private long reportedOperationCount;

  private long reportedCallCount;

  CompiledUnit(
      NumericOptimizer optimizer, InputTable inputTable, String classBody, int argumentCount) {
    this.optimizer = optimizer;
    this.inputTable = inputTable;
    code = JavaCompiler.instantiateClass(classBody);
    code.randomSeed = optimizer.mathLibrary.randomSequence.seed;
    values = new double[inputTable.inputs.size() + argumentCount];
  }

  /**
   * Runs the loop up to the iteration that ends it or bails out, pausing for each clock event.
   * Returns whether that saved more time than it took.
   */
  boolean runLoop(Activation activation) {
    inputTable.loadValues(values);
    long savedOperationCount = -ENTRY_COST_OPERATIONS;
    for (boolean isPaused = true; isPaused; ) {
      long fuel =
          CompiledCode.RESERVE_FUEL + optimizer.meter.getOperationsUntilEvent(MAX_BATCH_OPERATIONS);
      resetCounters(activation, fuel, 0);
      try {
        isPaused = code.run(values, fuel, activation.getRemainingDepth()) != 0;
      } catch (CompiledCode.Bailout bailout) {
        isPaused = false;
      }
      inputTable.storeResults(values, code);
      long discardedCount = code.issuedFuel - code.returnedFuel - code.committedOperationCount;
      savedOperationCount += code.committedOperationCount - discardedCount;
      finishRun(
          activation,
          code.committedOperationCount,
          code.committedIterationCount,
          code.committedCallCount);
    }
    return savedOperationCount > 0;
  }

  /** Runs the body of the entered function. Returns its result, or null after a bailout. */
  @Nullable Object runFunction(Activation activation, Object[] arguments, ValueType returnType) {
    inputTable.loadValues(values);
    for (int index = 0; index < arguments.length; index++) {
      values[inputTable.inputs.size() + index] = ValueType.encodeValue(arguments[index]);
    }
    // The interpreter has already counted the call itself, and pushed its frame.
    resetCounters(activation, CompiledCode.RESERVE_FUEL, 1);
    double result;
    try {
      result = code.run(values, CompiledCode.RESERVE_FUEL, activation.getRemainingDepth() + 1);
    } catch (CompiledCode.Bailout bailout) {
      finishRun(activation, 1, 0, 1);
      return null;
    }
    inputTable.storeResults(values, code);
    finishRun(activation, code.issuedFuel - code.returnedFuel, 0, code.callCount);
    return returnType.decodeValue(result);
  }

  private void resetCounters(Activation activation, long fuel, int countedCallCount) {
    code.issuedFuel = fuel;
    code.callCount = 0;
    code.appendLogSize = 0;
    code.progressListener =
        operationCount -> {
          optimizer.agent.chargeCompiledOperations(operationCount - reportedOperationCount);
          reportProgress(activation, operationCount, 0, code.callCount);
        };
    reportedOperationCount = countedCallCount;
    reportedCallCount = countedCallCount;
  }

  /** Charges all executed operations to the budget, and the committed ones to the clock. */
  private void finishRun(
      Activation activation, long operationCount, long iterationCount, long callCount) {
    optimizer.agent.chargeCompiledOperations(
        code.issuedFuel - code.returnedFuel - reportedOperationCount);
    reportProgress(activation, operationCount, iterationCount, callCount);
  }

  private void reportProgress(
      Activation activation, long operationCount, long iterationCount, long callCount) {
    activation.reportProgress(iterationCount, callCount - reportedCallCount);
    optimizer.meter.countOperations(operationCount - reportedOperationCount);
    reportedCallCount = callCount;
    reportedOperationCount = operationCount;
  }
}
