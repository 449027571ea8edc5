package dev.loopscope.replay.explain;

import static java.util.Objects.requireNonNull;

import dev.loopscope.replay.CardTransition;
import dev.loopscope.replay.ConsoleLine;
import dev.loopscope.replay.DisplayNames;
import dev.loopscope.replay.FrameSnapshot;
import dev.loopscope.replay.JobExecution;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.StepSnapshot;
import dev.loopscope.replay.ThreadSnapshot;
import dev.loopscope.text.FileText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.TeachingText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.LoopPhase;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.UnitConversions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Builds the sequence of explanation entries that describes what caused a card to run, a frame to
 * be called or a console line to be printed.
 */
public final class CausalChainBuilder {
  private static final int MAX_LISTED_CALLS = 2;
  private static final int MAX_LOOKBACK_STEPS = 5_000;

  private final Replay replay;
  private final CausalityIndex causalityIndex;

  public CausalChainBuilder(Replay replay) {
    this.replay = replay;
    causalityIndex = new CausalityIndex(replay);
  }

  public List<ExplanationEntry> explainLine(ConsoleLine line) {
    var entries = new ArrayList<>(new RejectionExplainer(causalityIndex).explainReport(line));
    boolean isRejectionReport = !entries.isEmpty();
    Optional<JobExecution> lastJob =
        causalityIndex.streamJobsBackward(line.stepIndex(), line.threadId()).findFirst();
    OptionalInt rejectionStepIndex = causalityIndex.findRejectionReportIndex(line);
    if (causalityIndex.findRunningJob(line.stepIndex(), line.threadId()).isPresent()) {
      entries.addAll(explainStack(line.stepIndex(), 0));
    } else if (rejectionStepIndex.isPresent() || isRejectionReport) {
      entries.add(
          createEntry(
              TeachingText.ENTRY_REJECTION,
              rejectionStepIndex.orElse(line.stepIndex()),
              CardLocation.WAITING));
    } else if (lastJob.isEmpty()
        || causalityIndex.getPhaseChangeAt(line.stepIndex()).phase() == LoopPhase.EXIT) {
      entries.add(createEntry(TeachingText.ENTRY_EXIT, line.stepIndex(), CardLocation.STACK));
    } else {
      entries.addAll(explainHistory(lastJob.get().card()));
      entries.add(
          createEntry(
              TeachingText.ENTRY_LEFT_PENDING,
              replay.getEndStepIndex(lastJob.get()),
              CardLocation.STACK));
    }
    entries.add(createPrintEntry(line));
    return entries;
  }

  /**
   * Explains the full history of {@code card}. For a card that is only a stack frame, explains what
   * caused its call, as of {@code stepIndex}.
   */
  public List<ExplanationEntry> explainCard(Card card, int stepIndex) {
    return replay.findCard(card.id()).isPresent()
        ? explainHistory(card)
        : explainStack(stepIndex, card.id());
  }

  /** Returns one entry that states which job printed {@code line} and when. */
  public ExplanationEntry summarizeLine(ConsoleLine line) {
    String formattedTime =
        UnitConversions.formatDuration(replay.getStep(line.stepIndex()).timeNanos());
    return causalityIndex
        .findRunningJob(line.stepIndex(), line.threadId())
        .map(
            job -> {
              boolean isScript = job.card().kind() == Card.Kind.SCRIPT;
              TextKey key =
                  isScript
                      ? TeachingText.ENTRY_BY_SCRIPT
                      : CardHistory.isQueue(job.sourceQueue())
                          ? TeachingText.ENTRY_BY_JOB
                          : TeachingText.ENTRY_BY_LISTENER;
              Object[] args = {
                ExplanationEntry.quoteLine(line),
                formattedTime,
                job.card().id(),
                DisplayNames.getLocationName(job.sourceQueue())
              };
              return createEntry(
                  key, line.stepIndex(), isScript ? CardLocation.STACK : job.sourceQueue(), args);
            })
        .orElseGet(() -> createPrintEntry(line));
  }

  private ExplanationEntry createPrintEntry(ConsoleLine line) {
    String formattedTime =
        UnitConversions.formatDuration(replay.getStep(line.stepIndex()).timeNanos());
    TextKey printedKey =
        line.span().inMainFile() ? TeachingText.ENTRY_PRINTED : FileText.ENTRY_PRINTED_IN_FILE;
    TextKey key = line.span().exists() ? printedKey : TeachingText.ENTRY_REPORTED;
    return createEntry(
        key,
        line.stepIndex(),
        CardLocation.STACK,
        ExplanationEntry.quoteLine(line),
        formattedTime,
        line.span().line(),
        line.span().file());
  }

  /**
   * Explains the running job and the last calls up to {@code frameId}, or up to the top frame if it
   * is 0.
   */
  private List<ExplanationEntry> explainStack(int stepIndex, int frameId) {
    StepSnapshot snapshot = replay.getSnapshot(stepIndex);
    ThreadSnapshot thread =
        snapshot.threads().stream()
            .filter(
                candidateThread ->
                    candidateThread.frames().stream()
                        .anyMatch(frame -> frame.card().id() == frameId))
            .findFirst()
            .orElse(snapshot.getActiveThread());
    var entries = new ArrayList<ExplanationEntry>();
    causalityIndex
        .findRunningJob(stepIndex, thread.id())
        .ifPresent(job -> entries.addAll(explainHistory(job.card())));
    List<Card> callFrames =
        thread.frames().stream()
            .map(FrameSnapshot::card)
            .dropWhile(card -> frameId != 0 && card.id() != frameId)
            .filter(card -> isSnippetFunction(card) && card.id() != thread.jobCardId())
            .limit(MAX_LISTED_CALLS)
            .toList();
    for (Card callFrame : callFrames.reversed()) {

      findCallStepIndex(callFrame, stepIndex)
          .ifPresent(
              callStepIndex ->
                  entries.add(
                      createEntry(
                          TeachingText.ENTRY_CALLED,
                          callStepIndex,
                          CardLocation.STACK,
                          callFrame.label())));
    }
    return entries;
  }

  /** Returns whether {@code frame} belongs to a function defined in the snippet. */
  static boolean isSnippetFunction(Card frame) {
    return frame.kind() == Card.Kind.FUNCTION || frame.kind() == Card.Kind.LISTENER;
  }

  private OptionalInt findCallStepIndex(Card frame, int stepIndex) {
    Predicate<StepChange> startsFrame =
        change ->
            change.equals(new StepChange.FramePushed(frame))
                || (change instanceof StepChange.CardDequeued dequeued
                    && dequeued.cardId() == frame.id());
    return IntStream.iterate(
            stepIndex,
            candidateIndex -> candidateIndex >= Math.max(0, stepIndex - MAX_LOOKBACK_STEPS),
            candidateIndex -> candidateIndex - 1)
        .filter(
            candidateIndex ->
                replay.getStep(candidateIndex).changes().stream().anyMatch(startsFrame))
        .findFirst();
  }

  private List<ExplanationEntry> explainHistory(Card card) {
    CardHistory history = causalityIndex.getHistory(card);
    CardTransition lastTransition = history.transitions().getLast();
    var entries = new ArrayList<ExplanationEntry>();
    Map<Boolean, List<ExplanationEntry>> rejectionEntriesByIsEarly =
        new RejectionExplainer(causalityIndex)
            .explainReaction(card).stream()
                .collect(
                    Collectors.partitioningBy(
                        entry ->
                            history.findFirstTransitionTo(CardLocation.WAITING).isEmpty()
                                || entry.stepIndex() < history.getRegistration().stepIndex()));
    entries.addAll(rejectionEntriesByIsEarly.getOrDefault(true, List.of()));
    Optional<ExplanationEntry> postEntry = new MessageExplainer(causalityIndex).explainPost(card);
    postEntry.ifPresent(entries::add);
    if (card.kind() != Card.Kind.SCRIPT
        && (postEntry.isEmpty() || card.kind() == Card.Kind.LISTENER)) {
      entries.add(createRegistrationEntry(history));
    }
    Stream.of(CardLocation.APIS, CardLocation.WAITING, CardLocation.POOL_QUEUE, CardLocation.POOL)
        .flatMap(location -> history.findFirstTransitionTo(location).stream())
        .sorted(Comparator.comparingInt(CardTransition::stepIndex))
        .forEach(transition -> entries.add(createWaitEntry(history, transition)));
    entries.addAll(rejectionEntriesByIsEarly.getOrDefault(false, List.of()));
    history
        .findEnqueueTransition()
        .filter(transition -> card.kind() != Card.Kind.SCRIPT || transition.stepIndex() > 0)
        .ifPresent(
            transition -> {
              entries.add(createEnqueueEntry(causalityIndex, history, transition));
              entries.addAll(
                  explainQueueDelay(
                      transition,
                      lastTransition.equals(transition)
                          ? replay.getStepCount()
                          : lastTransition.stepIndex()));
            });
    entries.add(createOutcomeEntry(history, lastTransition));
    return entries;
  }

  private ExplanationEntry createRegistrationEntry(CardHistory history) {
    CardTransition transition = history.getRegistration();
    Card card = history.card();
    int creatorCardId =
        causalityIndex.findInitiatingJob(card, transition).map(job -> job.card().id()).orElse(0);
    TextKey key;
    if (card.kind() == Card.Kind.HIDDEN || card.kind() == Card.Kind.MODULE) {
      key = creatorCardId == 0 ? TeachingText.ENTRY_CREATED : TeachingText.ENTRY_HIDDEN;
    } else if (card.kind() == Card.Kind.AWAIT) {
      key = TeachingText.ENTRY_AWAITS;
    } else {
      key =
          creatorCardId == 0 || !card.callSite().exists()
              ? TeachingText.ENTRY_CREATED
              : TeachingText.ENTRY_REGISTERED;
    }
    LocalizableText text =
        key.withArguments(card.id(), card.getDisplaySpan().toLineText(), creatorCardId);
    return new ExplanationEntry(
        text,
        transition.stepIndex(),
        CardLocation.STACK,
        causalityIndex.getExplainableCardId(creatorCardId));
  }

  private ExplanationEntry createWaitEntry(CardHistory history, CardTransition transition) {
    CardLocation location = requireNonNull(transition.location());
    if (location == CardLocation.WAITING) {
      int promiseId = causalityIndex.findSlot(history, transition).orElseThrow().decodePromiseId();
      return createEntry(
          TeachingText.ENTRY_PROMISE,
          transition.stepIndex(),
          location,
          promiseId,
          replay.getPromiseLabel(promiseId));
    }
    CardTransition finalTransition =
        history.findEnqueueTransition().orElse(history.transitions().getLast());
    CardTransition nextTransition =
        location == CardLocation.POOL_QUEUE
            ? history.findFirstTransitionTo(CardLocation.POOL).orElse(finalTransition)
            : finalTransition;
    if (nextTransition.equals(transition)) {
      return createEntry(
          TeachingText.ENTRY_PERSISTENT,
          transition.stepIndex(),
          location,
          DisplayNames.getLocationName(location));
    }
    String formattedTime =
        UnitConversions.formatDuration(nextTransition.nanos() - transition.nanos());
    boolean isInterval = history.isTimer() && history.card().parentId() != 0;
    return createEntry(
        isInterval ? TeachingText.ENTRY_REPEATS : getWaitKey(location),
        transition.stepIndex(),
        location,
        formattedTime);
  }

  static ExplanationEntry createEnqueueEntry(
      CausalityIndex causalityIndex, CardHistory history, CardTransition transition) {
    CardLocation queue = requireNonNull(transition.location());
    if (history.findFirstTransitionTo(CardLocation.WAITING).isEmpty()) {
      String formattedTime = UnitConversions.formatDuration(transition.nanos());
      return createEntry(
          TeachingText.ENTRY_QUEUED,
          transition.stepIndex(),
          queue,
          DisplayNames.getLocationName(queue),
          formattedTime);
    }
    int settlerCardId =
        causalityIndex.findRunningJob(transition).map(job -> job.card().id()).orElse(0);
    LocalizableText text =
        (settlerCardId == 0 ? TeachingText.ENTRY_SETTLED : TeachingText.ENTRY_SETTLED_BY)
            .withArguments(history.getCardId(), settlerCardId);
    return new ExplanationEntry(text, transition.stepIndex(), queue, settlerCardId);
  }

  /** Explains the jobs that ran between {@code enqueueTransition} and {@code dequeueStepIndex}. */
  private List<ExplanationEntry> explainQueueDelay(
      CardTransition enqueueTransition, int dequeueStepIndex) {
    var entries = new ArrayList<ExplanationEntry>();
    causalityIndex
        .findRunningJob(enqueueTransition)
        .filter(
            job ->
                job.stepIndex() < dequeueStepIndex
                    && replay.getEndStepIndex(job) > enqueueTransition.stepIndex())
        .ifPresent(
            job ->
                entries.add(
                    createEntry(
                        TeachingText.ENTRY_BUSY,
                        replay.getEndStepIndex(job),
                        CardLocation.STACK,
                        job.card().id())));
    Map<CardLocation, List<JobExecution>> precedingJobsByCategory =
        causalityIndex
            .streamJobsBackward(dequeueStepIndex - 1, enqueueTransition.threadId())
            .takeWhile(job -> job.stepIndex() > enqueueTransition.stepIndex())
            .toList()
            .reversed()
            .stream()
            .collect(
                Collectors.groupingBy(
                    job ->
                        job.sourceQueue().isDrainedAfterCallback()
                            ? job.sourceQueue()
                            : CardLocation.TASK,
                    LinkedHashMap::new,
                    Collectors.toList()));
    precedingJobsByCategory.forEach(
        (category, jobs) -> {
          JobExecution job = jobs.getFirst();
          TextKey key = getQueuedBehindKey(category, jobs.size() > 1);
          entries.add(
              createEntry(
                  key,
                  job.stepIndex(),
                  job.sourceQueue(),
                  job.card().id(),
                  UnitConversions.formatCount(jobs.size())));
        });
    return entries;
  }

  private ExplanationEntry createOutcomeEntry(CardHistory history, CardTransition lastTransition) {
    String formattedTime = UnitConversions.formatDuration(lastTransition.nanos());
    if (lastTransition.location() == CardLocation.STACK) {
      boolean isScript = history.card().kind() == Card.Kind.SCRIPT;
      TextKey key =
          isScript
              ? TeachingText.ENTRY_SCRIPT
              : history.findEnqueueTransition().isPresent()
                  ? TeachingText.ENTRY_RAN
                  : TeachingText.ENTRY_CALLED_BY_HOST;
      return createEntry(key, lastTransition.stepIndex(), CardLocation.STACK, formattedTime);
    }
    List<JobExecution> childExecutions =
        replay.getJobExecutions().stream()
            .filter(job -> job.card().parentId() == history.getCardId())
            .toList();
    if (history.findFirstTransitionTo(CardLocation.WAITING).isPresent()
        && lastTransition.location() == null) {
      return createEntry(
          TeachingText.ENTRY_ALTERNATIVE_ORDER, lastTransition.stepIndex(), CardLocation.WAITING);
    }
    if (!childExecutions.isEmpty()) {
      JobExecution firstExecution = childExecutions.getFirst();
      Object[] args = {
        UnitConversions.formatDuration(firstExecution.nanos()),
        UnitConversions.formatCount(childExecutions.size())
      };
      LocalizableText text = TeachingText.ENTRY_FIRES.withArguments(args);
      return new ExplanationEntry(
          text,
          firstExecution.stepIndex(),
          firstExecution.sourceQueue(),
          firstExecution.card().id());
    }
    return lastTransition.location() == null
        ? createEntry(
            TeachingText.ENTRY_REMOVED,
            lastTransition.stepIndex(),
            CardLocation.WAITING,
            formattedTime)
        : createEntry(TeachingText.ENTRY_NEVER, replay.getStepCount() - 1, CardLocation.WAITING);
  }

  private static ExplanationEntry createEntry(
      TextKey key, int stepIndex, CardLocation colorLocation, Object... args) {
    return new ExplanationEntry(key.withArguments(args), stepIndex, colorLocation);
  }

  private static TextKey getWaitKey(CardLocation location) {
    return switch (location) {
      case POOL -> TeachingText.ENTRY_POOL;
      case POOL_QUEUE -> TeachingText.ENTRY_POOL_QUEUE;
      default -> TeachingText.ENTRY_APIS;
    };
  }

  private static TextKey getQueuedBehindKey(CardLocation queue, boolean isPlural) {
    return switch (queue) {
      case MICROTASK ->
          isPlural ? TeachingText.ENTRY_BEHIND_MICROTASK_MANY : TeachingText.ENTRY_BEHIND_MICROTASK;
      case NEXT_TICK ->
          isPlural ? TeachingText.ENTRY_BEHIND_NEXT_TICK_MANY : TeachingText.ENTRY_BEHIND_NEXT_TICK;
      default -> isPlural ? TeachingText.ENTRY_BEHIND_TASK_MANY : TeachingText.ENTRY_BEHIND_TASK;
    };
  }
}
