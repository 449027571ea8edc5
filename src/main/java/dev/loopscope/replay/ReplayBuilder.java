package dev.loopscope.replay;

import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.StepChange.CardAdded;
import dev.loopscope.trace.StepChange.CardDequeued;
import dev.loopscope.trace.StepChange.CardMoved;
import dev.loopscope.trace.StepChange.CardRemoved;
import dev.loopscope.trace.StepChange.OutputPrinted;
import dev.loopscope.trace.StepChange.PromiseCreated;
import dev.loopscope.trace.StepChange.PromiseStateChanged;
import dev.loopscope.trace.StepChange.RaceDetected;
import dev.loopscope.trace.StepChange.ResourceMissing;
import dev.loopscope.trace.StepChange.TimelineMarked;
import dev.loopscope.trace.StepChunk;
import dev.loopscope.trace.TraceSink;
import dev.loopscope.trace.TraceStep;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Indexes a trace incrementally. One thread adds the chunks, and may publish the {@link Replay}s
 * that it builds to any other thread.
 */
public final class ReplayBuilder implements TraceSink {
  final RecordingRequest request;
  final AppendOnlyList<IndexedChunk> chunks = new AppendOnlyList<>();
  final AppendOnlyList<ConsoleLine> consoleLines = new AppendOnlyList<>();
  final AppendOnlyList<JobExecution> jobExecutions = new AppendOnlyList<>();
  final AppendOnlyList<IndexedChange<TimelineMarked>> marks = new AppendOnlyList<>();
  final AppendOnlyList<IndexedChange<RaceDetected>> races = new AppendOnlyList<>();
  final AppendOnlyList<IndexedChange<ResourceMissing>> missingResources = new AppendOnlyList<>();

  final AppendOnlyList<StepChange.SourceLoaded> loadedSources = new AppendOnlyList<>();

  /**
   * By promise ID: the index of the step that created the promise, then of each step that changed
   * it.
   */
  final PackedEventIndex promiseSteps = new PackedEventIndex();

  final AppendOnlyList<StepChange> promiseSiteFacts = new AppendOnlyList<>();
  boolean hasUnhandledRejection;

  final AppendOnlyList<IndexedChange<StepChange.ExchangeEnded>> exchanges = new AppendOnlyList<>();
  final AppendOnlyList<StepChange.FixSuggested> suggestedFixes = new AppendOnlyList<>();
  int promiseCount;
  final AppendOnlyList<String> readPaths = new AppendOnlyList<>();
  final AppendOnlyList<Card> cards = new AppendOnlyList<>();
  final PackedEventIndex cardTransitions = new PackedEventIndex();

  /** By card ID: the card's one-based position in {@link #cards}. */
  final PagedIntArray cardPositions = new PagedIntArray();

  /** By a job's card ID: the number of steps up to and including the job's last step. */
  final PagedIntArray jobEndStepCounts = new PagedIntArray();

  /** By thread ID: the card ID of the job on that thread's stack. */
  private final PagedIntArray runningCardIds = new PagedIntArray();

  final Set<CardLocation> usedLocations = EnumSet.of(CardLocation.STACK);
  HostType hostType = HostType.BROWSER;
  @Nullable StepSnapshot lastSnapshot;
  @Nullable RunResult runResult;
  private SnapshotBuilder snapshotBuilder = new SnapshotBuilder(hostType, null);
  private int stepCount;

  public ReplayBuilder(RecordingRequest request) {
    this.request = request;
  }

  /** Returns a replay of the steps received so far. */
  public Replay build() {
    return new Replay(this);
  }

  @Override
  public void onStarted(HostType hostType) {
    this.hostType = hostType;
    snapshotBuilder = new SnapshotBuilder(hostType, null);
  }

  @Override
  public void addChunk(StepChunk chunk) {
    List<TraceStep> steps = chunk.decodeSteps();
    chunks.add(new IndexedChunk(stepCount, chunk, lastSnapshot));
    for (TraceStep step : steps) {
      snapshotBuilder.apply(step, change -> indexChange(change, step));
      if (snapshotBuilder.getOrCreateThread(step.threadId()).isStackEmpty()) {
        endJob(step.threadId(), stepCount + 1);
      }
      stepCount++;
    }
    lastSnapshot = snapshotBuilder.buildSnapshot(stepCount - 1, steps.getLast());
  }

  @Override
  public void onFileRead(String path) {
    readPaths.add(path);
  }

  @Override
  public void onFinished(RunResult runResult) {
    this.runResult = runResult;
  }

  private void indexChange(StepChange change, TraceStep step) {
    MutableThreadState threadState = snapshotBuilder.getOrCreateThread(step.threadId());
    switch (change) {
      case CardAdded(var card, var targetSlot) -> {
        cards.add(card);
        cardPositions.set(card.id(), cards.size());
        recordTransition(card.id(), targetSlot.location(), step);
      }
      case CardMoved(var cardId, var sourceSlot, var targetSlot) -> {
        if (sourceSlot.location() != targetSlot.location()) {
          recordTransition(cardId, targetSlot.location(), step);
        }
      }
      case CardRemoved removed -> recordTransition(removed.cardId(), null, step);
      case CardDequeued(var cardId, var sourceSlot) -> {
        recordTransition(cardId, CardLocation.STACK, step);
        if (threadState.isStackEmpty()) {
          endJob(step.threadId(), stepCount);
          runningCardIds.set(step.threadId(), cardId);
          Card card = cards.get(cardPositions.get(cardId) - 1);
          jobExecutions.add(
              new JobExecution(
                  card,
                  sourceSlot.location(),
                  threadState.getPhase(),
                  step.threadId(),
                  stepCount,
                  step.timeNanos()));
        }
      }
      case OutputPrinted(var level, var text) ->
          consoleLines.add(
              new ConsoleLine(
                  level,
                  text,
                  stepCount,
                  step.threadId(),
                  threadState.getJobCardId(),
                  step.span()));
      case PromiseCreated creation -> {
        promiseCount = creation.promiseId();
        promiseSteps.add(promiseCount, stepCount);
      }
      case PromiseStateChanged changed -> promiseSteps.add(changed.promiseId(), stepCount);
      case TimelineMarked marked -> marks.add(toIndexedChange(marked, step));
      case RaceDetected race -> races.add(toIndexedChange(race, step));
      case StepChange.SourceLoaded source -> loadedSources.add(source);
      case StepChange.ExchangeEnded ended -> exchanges.add(toIndexedChange(ended, step));
      case StepChange.FixSuggested fix -> suggestedFixes.add(fix);
      case StepChange.PromiseUseAnalyzed fact -> promiseSiteFacts.add(fact);
      case StepChange.AwaitAnalyzed fact -> promiseSiteFacts.add(fact);
      case StepChange.PromiseReceived fact -> promiseSiteFacts.add(fact);
      case StepChange.RejectionUnhandled rejection -> hasUnhandledRejection = true;
      case ResourceMissing missingResource ->
          missingResources.add(toIndexedChange(missingResource, step));
      default -> {} // Other changes appear only in snapshots.
    }
  }

  private void endJob(int threadId, int endStepCount) {
    if (runningCardIds.get(threadId) != 0) {
      jobEndStepCounts.set(runningCardIds.get(threadId), endStepCount);
      runningCardIds.set(threadId, 0);
    }
  }

  private void recordTransition(int cardId, @Nullable CardLocation location, TraceStep step) {
    cardTransitions.add(
        cardId,
        new CardTransition(location, stepCount, step.threadId(), step.timeNanos())
            .toPackedFields());
    if (location != null) {
      usedLocations.add(location);
    }
  }

  private <T extends StepChange> IndexedChange<T> toIndexedChange(T change, TraceStep step) {
    return new IndexedChange<>(change, stepCount, step.threadId());
  }
}
