package dev.loopscope.loop;

import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.PromiseKind;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepAnnotation;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.StepChunk;
import dev.loopscope.trace.TraceSink;
import dev.loopscope.trace.TraceStep;
import dev.loopscope.trace.VariableSelection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Buffers the steps of all agents of a run and sends them to a {@link TraceSink} in chunks. */
public final class TraceBuffer {
  /** The number of changes that count as one additional step against the budget. */
  private static final int CHANGES_PER_STEP = 16;

  private final RecordingRequest request;
  private final TraceSink sink;
  private final Set<Integer> flippedRaces;
  private final List<TraceStep> pendingSteps = new ArrayList<>();

  /**
   * Unrecorded promise creations. All agents share the list because promises must be recorded in id
   * order.
   */
  final List<StepChange> pendingPromiseCreations = new ArrayList<>();

  private final Map<String, String> sourceTextsByFile = new HashMap<>();
  private final List<StepChange> pendingSourceFacts = new ArrayList<>();

  private int stepCount;
  private long weightedStepCount;
  private long latestNanos;
  private int cardCount;
  private int promiseCount;
  private int raceCount;
  private int siteCount;
  private int messageCount;
  private SourceSpan lastSpan = SourceSpan.NONE;

  /**
   * Creates a buffer that selects the alternative order for each race number in {@code
   * flippedRaces}.
   */
  public TraceBuffer(RecordingRequest request, Set<Integer> flippedRaces, TraceSink sink) {
    this.request = request;
    this.flippedRaces = flippedRaces;
    this.sink = sink;
  }

  public int allocateCardId() {
    return ++cardCount;
  }

  public int allocateSiteId() {
    return ++siteCount;
  }

  public int getPromiseCount() {
    return promiseCount;
  }

  /** Adds {@code fact} to the next step, with no effect on folding or on the budget. */
  public synchronized void addSourceFact(StepChange fact) {
    pendingSourceFacts.add(fact);
  }

  /** Allocates and returns a promise id. The next step includes the promise's creation. */
  public int registerPromise(PromiseKind kind, String label, SourceSpan callSite, int asyncCallId) {
    pendingPromiseCreations.add(
        new StepChange.PromiseCreated(++promiseCount, kind, label, callSite, asyncCallId));
    return promiseCount;
  }

  /** Adds {@code start} to the step that includes the creation of its promise. */
  public void registerAsyncCall(StepChange.AsyncCallStarted start) {
    pendingPromiseCreations.add(start);
  }

  /**
   * Returns whether the step {@code stepOffset} positions after the next one must include
   * variables.
   */
  public boolean shouldCaptureVariables(int stepOffset) {
    return request.hasVariablesAt(stepCount + stepOffset);
  }

  /**
   * Registers the {@code text} of {@code file}, which the next step includes if {@code file} is
   * new.
   */
  public void registerSource(String file, String text) {
    if (sourceTextsByFile.putIfAbsent(file, text) == null) {
      pendingSourceFacts.add(new StepChange.SourceLoaded(file, text));
    }
  }

  /** Returns the text of {@code file}, or {@code snippetText} for the snippet itself. */
  public String getSourceText(String file, String snippetText) {
    return sourceTextsByFile.getOrDefault(file, snippetText);
  }

  /** Returns the span of the most recent step that had one. */
  public SourceSpan getLastSpan() {
    return lastSpan;
  }

  /** Sends the pending steps to the sink. Thread-safe. */
  public synchronized void flushSteps() {
    if (!pendingSteps.isEmpty()) {
      sink.addChunk(StepChunk.of(pendingSteps));
      pendingSteps.clear();
    }
  }

  synchronized void addStep(
      long timeNanos,
      int threadId,
      LocalizableText caption,
      int cardId,
      SourceSpan span,
      SourceSpan topFrameSpan,
      @Nullable StepAnnotation annotation,
      List<StepChange> changes) {
    latestNanos = Math.max(latestNanos, timeNanos);
    List<StepChange> allChanges = changes;
    if (!pendingSourceFacts.isEmpty()) {
      allChanges = Stream.concat(pendingSourceFacts.stream(), changes.stream()).toList();
      pendingSourceFacts.clear();
    }
    pendingSteps.add(
        new TraceStep(
            latestNanos, threadId, caption, cardId, span, topFrameSpan, annotation, allChanges));
    lastSpan = span.exists() ? span : lastSpan;
    stepCount++;
    weightedStepCount += 1 + changes.size() / CHANGES_PER_STEP;
    if (pendingSteps.size() == StepChunk.MAX_STEPS) {
      flushSteps();
    }
  }

  StepChange.RaceDetected registerRace(LocalizableText reason) {
    raceCount++;
    return new StepChange.RaceDetected(raceCount, flippedRaces.contains(raceCount), reason);
  }

  int allocateMessageId() {
    return ++messageCount;
  }

  long getWeightedStepCount() {
    return weightedStepCount + pendingPromiseCreations.size() / CHANGES_PER_STEP;
  }

  public VariableSelection getVariableSelection() {
    return request.variableSelection();
  }
}
