package dev.loopscope.replay;

import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.StepChange.RaceDetected;
import dev.loopscope.trace.StepChange.ResourceMissing;
import dev.loopscope.trace.StepChange.TimelineMarked;
import dev.loopscope.trace.TraceStep;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A recorded run, or the portion received so far. It is immutable, and any thread may read it. */
public final class Replay {

  private static final int MAX_CACHED_LABELS = 1_024;

  private final RecordingRequest request;
  private final HostType hostType;
  private final int stepCount;
  private final @Nullable RunResult runResult;
  private final List<IndexedChunk> chunks;
  private final List<ConsoleLine> consoleLines;
  private final List<JobExecution> jobExecutions;
  private final List<IndexedChange<TimelineMarked>> marks;
  private final List<IndexedChange<RaceDetected>> races;
  private final List<IndexedChange<ResourceMissing>> missingResources;
  private final List<StepChange.SourceLoaded> loadedSources;
  private final List<String> readPaths;
  private final List<IndexedChange<StepChange.ExchangeEnded>> exchanges;
  private final List<StepChange.FixSuggested> suggestedFixes;
  private final List<StepChange> promiseSiteFacts;
  private final boolean hasUnhandledRejection;
  private final PromiseIndex promiseIndex;
  private final List<Card> cards;
  private final PackedEventIndex.View cardTransitions;
  private final PagedIntArray.View cardPositions;
  private final PagedIntArray.View jobEndStepCounts;
  private final Set<CardLocation> usedLocations;
  private final Map<Class<?>, AtomicReference<Object>> analyses = new ConcurrentHashMap<>();

  /**
   * Reading a label decodes the chunk that created its promise, which evicts {@code cachedChunk}.
   */
  private final Map<Integer, String> promiseLabels = new ConcurrentHashMap<>();

  private volatile @Nullable DecodedChunk cachedChunk;

  private record DecodedChunk(IndexedChunk indexedChunk, List<TraceStep> steps) {}

  Replay(ReplayBuilder builder) {
    request = builder.request;
    hostType = builder.hostType;
    stepCount = builder.lastSnapshot == null ? 0 : builder.lastSnapshot.index() + 1;
    runResult = builder.runResult;
    chunks = builder.chunks.createView();
    consoleLines = builder.consoleLines.createView();
    jobExecutions = builder.jobExecutions.createView();
    marks = builder.marks.createView();
    races = builder.races.createView();
    missingResources = builder.missingResources.createView();
    loadedSources = builder.loadedSources.createView();
    readPaths = builder.readPaths.createView();
    exchanges = builder.exchanges.createView();
    suggestedFixes = builder.suggestedFixes.createView();
    promiseSiteFacts = builder.promiseSiteFacts.createView();
    hasUnhandledRejection = builder.hasUnhandledRejection;
    promiseIndex = new PromiseIndex(builder.promiseSteps.createView(), builder.promiseCount);
    cards = builder.cards.createView();
    cardTransitions = builder.cardTransitions.createView();
    cardPositions = builder.cardPositions.createView();
    jobEndStepCounts = builder.jobEndStepCounts.createView();
    usedLocations = Set.copyOf(builder.usedLocations);
  }

  public RecordingRequest getRequest() {
    return request;
  }

  public HostType getHostType() {
    return hostType;
  }

  /** Returns the number of steps, which is 0 for a snippet that could not start. */
  public int getStepCount() {
    return stepCount;
  }

  /** Returns the result of the run, or null while it is still being recorded. */
  public @Nullable RunResult getRunResult() {
    return runResult;
  }

  public TraceStep getStep(int stepIndex) {
    DecodedChunk decodedChunk = decodeChunk(stepIndex);
    return decodedChunk.steps().get(stepIndex - decodedChunk.indexedChunk().firstStepIndex());
  }

  /**
   * Returns the snapshot after the step at the zero-based {@code stepIndex}. The cost does not
   * depend on {@code stepIndex}.
   */
  public StepSnapshot getSnapshot(int stepIndex) {
    DecodedChunk decodedChunk = decodeChunk(stepIndex);
    var snapshotBuilder =
        new SnapshotBuilder(hostType, decodedChunk.indexedChunk().previousSnapshot());
    List<TraceStep> steps =
        decodedChunk
            .steps()
            .subList(0, stepIndex - decodedChunk.indexedChunk().firstStepIndex() + 1);
    steps.forEach(step -> snapshotBuilder.apply(step, change -> {}));
    return snapshotBuilder.buildSnapshot(stepIndex, steps.getLast());
  }

  /** Passes every step to {@code action}, in order, without evicting the chunk that seeks cache. */
  public void forEachStep(Consumer<TraceStep> action) {
    chunks.forEach(indexedChunk -> indexedChunk.chunk().decodeSteps().forEach(action));
  }

  /**
   * Returns this replay's instance of {@code type}, which {@code factory} creates on the first
   * call. Concurrent callers for the same {@code type} wait for it.
   */
  public <T> T getOrCreateAnalysis(Class<T> type, Function<Replay, T> factory) {
    AtomicReference<Object> holder =
        analyses.computeIfAbsent(type, unused -> new AtomicReference<>());
    synchronized (holder) {
      if (holder.get() == null) {
        holder.set(factory.apply(this));
      }
      return type.cast(Objects.requireNonNull(holder.get()));
    }
  }

  public List<ConsoleLine> getConsoleLines() {
    return consoleLines;
  }

  /** Returns the console lines printed up to and including {@code stepIndex}. */
  public List<ConsoleLine> getConsoleLinesAt(int stepIndex) {
    return BinarySearch.findPrefix(consoleLines, ConsoleLine::stepIndex, stepIndex);
  }

  /** Returns all job executions, in order. */
  public List<JobExecution> getJobExecutions() {
    return jobExecutions;
  }

  /**
   * Returns the index of the step at which {@code job} left the stack, or of the last step if it is
   * still on the stack.
   */
  public int getEndStepIndex(JobExecution job) {
    int endStepCount = jobEndStepCounts.get(job.card().id());
    return (endStepCount == 0 ? stepCount : Math.min(endStepCount, stepCount)) - 1;
  }

  /** Returns the display label of {@code promiseId}, such as {@code load(7)}. */
  public String getPromiseLabel(int promiseId) {
    if (promiseLabels.size() >= MAX_CACHED_LABELS) {
      promiseLabels.clear();
    }
    return promiseLabels.computeIfAbsent(
        promiseId, id -> promiseIndex.getCreationChange(this, id).label());
  }

  public List<IndexedChange<TimelineMarked>> getMarks() {
    return marks;
  }

  public List<IndexedChange<RaceDetected>> getRaces() {
    return races;
  }

  /** Returns the resources that the snippet requested but that do not exist. */
  public List<IndexedChange<ResourceMissing>> getMissingResources() {
    return missingResources;
  }

  /** Returns the source files other than the snippet, in the order in which the run loaded them. */
  public List<StepChange.SourceLoaded> getLoadedSources() {
    return loadedSources;
  }

  /** Returns the paths of the files that the run read from disk. */
  public List<String> getReadPaths() {
    return readPaths;
  }

  /** Returns the text that the spans of {@code file} refer to. */
  public String getSourceText(String file) {
    return loadedSources.stream()
        .filter(source -> source.file().equals(file))
        .map(StepChange.SourceLoaded::text)
        .findFirst()
        .orElse(getRequest().source());
  }

  /** Returns the results of the {@code request} directives, in the order in which they ended. */
  public List<IndexedChange<StepChange.ExchangeEnded>> getExchanges() {
    return exchanges;
  }

  public List<StepChange.FixSuggested> getSuggestedFixes() {
    return suggestedFixes;
  }

  /** Returns the analyzed call sites and the promises that they produced, in recording order. */
  public List<StepChange> getPromiseSiteFacts() {
    return promiseSiteFacts;
  }

  public boolean hasUnhandledRejection() {
    return hasUnhandledRejection;
  }

  /** Returns the locations that contain a card at any step. */
  public Set<CardLocation> getUsedLocations() {
    return usedLocations;
  }

  /** Returns the card with {@code cardId}, or empty if that ID belongs only to a stack frame. */
  public Optional<Card> findCard(int cardId) {
    int position = cardPositions.get(cardId);
    return position == 0 || position > cards.size()
        ? Optional.empty()
        : Optional.of(cards.get(position - 1));
  }

  /** Returns the location transitions of {@code cardId}, in order. */
  public List<CardTransition> getCardTransitions(int cardId) {
    return cardTransitions.getEvents(cardId, CardTransition::fromPackedFields);
  }

  /**
   * Returns the promises created up to {@code snapshot}, oldest first. Each is computed on access.
   */
  public List<PromiseSnapshot> getPromisesAt(StepSnapshot snapshot) {
    return promiseIndex.getPromisesAt(this, snapshot);
  }

  private DecodedChunk decodeChunk(int stepIndex) {
    IndexedChunk indexedChunk =
        BinarySearch.findPrefix(
                chunks, IndexedChunk::firstStepIndex, Objects.checkIndex(stepIndex, stepCount))
            .getLast();
    DecodedChunk decodedChunk = cachedChunk;
    if (decodedChunk == null
        || decodedChunk.indexedChunk().firstStepIndex() != indexedChunk.firstStepIndex()) {
      decodedChunk = new DecodedChunk(indexedChunk, indexedChunk.chunk().decodeSteps());
      cachedChunk = decodedChunk;
    }
    return decodedChunk;
  }

  /** Returns whether the run ended with the description of one of its missing resources. */
  public boolean isResultMissingResource() {
    RunResult result = getRunResult();
    return result != null
        && missingResources.stream()
            .anyMatch(missing -> missing.change().description().equals(result.message()));
  }
}
