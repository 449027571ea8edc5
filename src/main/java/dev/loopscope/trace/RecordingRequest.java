package dev.loopscope.trace;

import org.jspecify.annotations.Nullable;

/**
 * The input of a recording.
 *
 * @param fileName the file name, whose extension can distinguish a module or an HTML page from a
 *     script
 * @param hostType the host to use, or null to detect it from {@code source}
 * @param variablesStartIndex the index of the first of the {@link #VARIABLE_STEP_COUNT} steps that
 *     include variables. Nothing else in the trace depends on it, so recording again can capture
 *     the variables of any step.
 * @param directory the real directory whose files the snippet may read, or null for a paste
 */
public record RecordingRequest(
    String fileName,
    String source,
    @Nullable HostType hostType,
    RecordingBudget budget,
    int variablesStartIndex,
    @Nullable String directory,
    VariableSelection variableSelection) {
  public static final int VARIABLE_STEP_COUNT = 1_000;

  /** Replaces {@link #VARIABLE_STEP_COUNT} if there is a selection, which is slower to read. */
  private static final int SELECTION_STEP_COUNT = 100;

  /**
   * The number of frames, from the top of the stack, whose variables are read at every step. Deeper
   * frames keep their last values.
   */
  public static final int MAX_VARIABLE_FRAMES = 16;

  /** Creates a request with no {@link VariableSelection}. */
  public RecordingRequest(
      String fileName,
      String source,
      @Nullable HostType hostType,
      RecordingBudget budget,
      int variablesStartIndex,
      @Nullable String directory) {
    this(
        fileName, source, hostType, budget, variablesStartIndex, directory, VariableSelection.NONE);
  }

  /** Creates a request for a snippet that has no directory. */
  public RecordingRequest(
      String fileName,
      String source,
      @Nullable HostType hostType,
      RecordingBudget budget,
      int variablesStartIndex) {
    this(fileName, source, hostType, budget, variablesStartIndex, null);
  }

  public static RecordingRequest of(String fileName, String source, @Nullable HostType hostType) {
    return new RecordingRequest(fileName, source, hostType, RecordingBudget.STANDARD, 0);
  }

  public RecordingRequest withDirectory(@Nullable String newDirectory) {
    return new RecordingRequest(
        fileName, source, hostType, budget, variablesStartIndex, newDirectory);
  }

  /** Returns the request for a variant of this snippet, with the same name and directory. */
  public RecordingRequest withVariant(String newSource, @Nullable HostType newHostType) {
    return new RecordingRequest(fileName, newSource, newHostType, budget, 0, directory);
  }

  public RecordingRequest withBudget(RecordingBudget newBudget, int newVariablesStartIndex) {
    return new RecordingRequest(
        fileName,
        source,
        hostType,
        newBudget,
        newVariablesStartIndex,
        directory,
        variableSelection);
  }

  /** Returns this request for a caller that displays no variables, which records faster. */
  public RecordingRequest withoutVariables() {
    return withBudget(budget, Integer.MAX_VALUE);
  }

  /** Returns the request that reads {@code selection} in the range containing {@code stepIndex}. */
  public RecordingRequest withVariablesAround(int stepIndex, VariableSelection selection) {
    int startIndex = stepIndex - stepIndex % getVariableStepCount(selection);
    return new RecordingRequest(
        fileName, source, hostType, budget, startIndex, directory, selection);
  }

  private static int getVariableStepCount(VariableSelection selection) {
    return selection.suspendedCardId() == 0 && selection.expandedPaths().isEmpty()
        ? VARIABLE_STEP_COUNT
        : SELECTION_STEP_COUNT;
  }

  public boolean hasVariablesAt(int stepIndex) {
    return stepIndex >= variablesStartIndex
        && stepIndex - variablesStartIndex < getVariableStepCount(variableSelection);
  }

  /** Returns the last path segment of {@code fileName}. */
  public String toBaseName() {
    return fileName.replaceFirst(".*[/\\\\]", "");
  }
}
