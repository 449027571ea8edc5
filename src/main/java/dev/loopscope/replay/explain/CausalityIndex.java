package dev.loopscope.replay.explain;

import dev.loopscope.replay.BinarySearch;
import dev.loopscope.replay.CardTransition;
import dev.loopscope.replay.ConsoleLine;
import dev.loopscope.replay.JobExecution;
import dev.loopscope.replay.QueuedCard;
import dev.loopscope.replay.Replay;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.CardSlot;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.LoopPhase;
import dev.loopscope.trace.StepAnnotation;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.UnitConversions;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Queries a replay for which job ran at each step and which job caused it. */
final class CausalityIndex {
  /** Cards of these kinds can be enqueued without any action by the running code. */
  private static final Set<Card.Kind> EXTERNALLY_QUEUED_KINDS =
      EnumSet.of(Card.Kind.INPUT, Card.Kind.NETWORK, Card.Kind.IO, Card.Kind.SCRIPT);

  private static final int MAX_REJECTION_REPORT_STEPS = 500;

  final Replay replay;

  /** A timer's delay and the virtual time at which it expires. */
  record TimerSchedule(long delayNanos, long dueNanos) {}

  CausalityIndex(Replay replay) {
    this.replay = replay;
  }

  CardHistory getHistory(Card card) {
    List<CardTransition> ownTransitions = replay.getCardTransitions(card.id());
    boolean isRestartedTimer =
        card.kind() == Card.Kind.TIMER && ownTransitions.getFirst().location() == CardLocation.APIS;
    Stream<CardTransition> parentTransitions =
        replay.getCardTransitions(card.parentId()).stream().limit(isRestartedTimer ? 0 : 1);
    return new CardHistory(
        card, Stream.concat(parentTransitions, ownTransitions.stream()).toList());
  }

  /** Returns the jobs that {@code threadId} has started up to {@code stepIndex}, latest first. */
  Stream<JobExecution> streamJobsBackward(int stepIndex, int threadId) {
    List<JobExecution> jobs =
        BinarySearch.findPrefix(replay.getJobExecutions(), JobExecution::stepIndex, stepIndex);
    return IntStream.range(0, jobs.size())
        .mapToObj(offsetFromEnd -> jobs.get(jobs.size() - 1 - offsetFromEnd))
        .filter(job -> job.threadId() == threadId);
  }

  /** Returns the job on the stack of {@code threadId} at {@code stepIndex}. */
  Optional<JobExecution> findRunningJob(int stepIndex, int threadId) {
    return streamJobsBackward(stepIndex, threadId)
        .findFirst()
        .filter(job -> stepIndex <= replay.getEndStepIndex(job));
  }

  /**
   * Returns the job that is running at {@code transition}. The settlement of a job's own promise,
   * which occurs just after the job leaves the stack, is attributed to that job.
   */
  Optional<JobExecution> findRunningJob(CardTransition transition) {
    return streamJobsBackward(transition.stepIndex(), transition.threadId())
        .findFirst()
        .filter(
            job ->
                transition.stepIndex() <= replay.getEndStepIndex(job)
                    || isPostJobSettlement(job, transition));
  }

  private boolean isPostJobSettlement(JobExecution job, CardTransition transition) {
    if (job.sourceQueue() == CardLocation.MICROTASK
        && transition.location() == CardLocation.MICROTASK
        && transition.stepIndex() == replay.getEndStepIndex(job) + 1) {
      return true; // Avoids decoding every step of a long promise chain.
    }
    return (transition.location() == CardLocation.MICROTASK
            || transition.location() == CardLocation.WAITING)
        && (job.sourceQueue() == CardLocation.MICROTASK || replay.getHostType() == HostType.BROWSER)
        && IntStream.rangeClosed(replay.getEndStepIndex(job) + 1, transition.stepIndex())
            .mapToObj(replay::getStep)
            .filter(step -> step.threadId() == transition.threadId())
            .flatMap(step -> step.changes().stream())
            .noneMatch(
                change ->
                    change instanceof StepChange.PhaseChanged
                        || (change instanceof StepChange.FramePushed(var frame)
                            && frame.kind() != Card.Kind.BUILT_IN));
  }

  /** Returns the job whose code caused {@code transition} of {@code card}. */
  Optional<JobExecution> findInitiatingJob(Card card, CardTransition transition) {
    boolean isExternalEvent =
        transition.location() == CardLocation.POLL
            || (CardHistory.isQueue(transition.location())
                && (EXTERNALLY_QUEUED_KINDS.contains(card.kind())
                    || mayBeFromWorker(card, transition)));
    return isExternalEvent
        ? Optional.empty()
        : findRunningJob(transition).filter(job -> !job.card().equals(card));
  }

  private boolean mayBeFromWorker(Card card, CardTransition transition) {
    return card.kind() == Card.Kind.MESSAGE
        && replay.getSnapshot(transition.stepIndex()).threads().size() > 1;
  }

  /**
   * Returns the job that had to run, at or after {@code stepIndex}, before the card could be
   * enqueued.
   */
  Optional<JobExecution> findCausingJob(CardHistory history, int stepIndex) {
    boolean waitedForHost = history.waitsForHost() && !isRequeued(history);
    Optional<CardTransition> causeTransition =
        waitedForHost ? Optional.of(history.getRegistration()) : history.findEnqueueTransition();
    return causeTransition
        .flatMap(transition -> findInitiatingJob(history.card(), transition))
        .filter(job -> job.stepIndex() >= stepIndex);
  }

  /** Returns the job that caused {@code job}, its cause, and so on back to {@code stepIndex}. */
  Stream<JobExecution> streamCausingJobs(JobExecution job, int stepIndex) {
    return Stream.iterate(
            Optional.of(job),
            Optional::isPresent,
            current ->
                findCausingJob(getHistory(current.orElseThrow().card()), stepIndex)
                    .filter(cause -> cause.stepIndex() < current.orElseThrow().stepIndex()))
        .skip(1)
        .map(Optional::orElseThrow);
  }

  /** Returns {@code jobCardId}, or 0 for a script, which has no cause to explain. */
  int getExplainableCardId(int jobCardId) {
    return replay
        .findCard(jobCardId)
        .filter(card -> card.kind() != Card.Kind.SCRIPT)
        .map(Card::id)
        .orElse(0);
  }

  /** Returns the index of the step since which the card has been pending. */
  int getPendingSinceIndex(CardHistory history) {
    return (isRequeued(history)
            ? history.findEnqueueTransition().orElseThrow()
            : history.getRegistration())
        .stepIndex();
  }

  /**
   * Returns whether the card is an interval with zero delay, which has no countdown: each execution
   * enqueues the next.
   */
  boolean isRequeued(CardHistory history) {
    return history.isTimer()
        && history.card().parentId() != 0
        && history
            .findEnqueueTransition()
            .filter(transition -> findCountdownAt(history, transition.stepIndex() - 1).isEmpty())
            .isPresent();
  }

  /**
   * Returns the task that started the chain of microtasks and ticks containing {@code job}, or else
   * the chain's first job.
   */
  JobExecution findRootJob(JobExecution job) {
    JobExecution rootJob = job;
    while (rootJob.sourceQueue().isDrainedAfterCallback()) {
      Optional<JobExecution> causingJob = findCausingJob(getHistory(rootJob.card()), 0);
      if (causingJob.isEmpty()) {
        break;
      }
      rootJob = causingJob.get();
    }
    return rootJob;
  }

  /** Returns the enclosing job of a callback that the browser invokes without queueing it. */
  Optional<JobExecution> findEnclosingJob(CardHistory history) {
    CardTransition lastTransition = history.transitions().getLast();
    if (replay.getHostType() != HostType.BROWSER
        || history.findEnqueueTransition().isPresent()
        || lastTransition.location() != CardLocation.STACK) {
      return Optional.empty();
    }
    StepChange.PhaseChanged phaseChange = getPhaseChangeAt(lastTransition.stepIndex());
    if (phaseChange.phase() == LoopPhase.MICROTASK) {
      return streamJobsBackward(lastTransition.stepIndex(), lastTransition.threadId())
          .filter(job -> job.sourceQueue().isDrainedAfterCallback())
          .findFirst();
    }
    return streamJobsBackward(lastTransition.stepIndex() - 1, lastTransition.threadId())
        .filter(job -> job.phase() != LoopPhase.MICROTASK)
        .takeWhile(job -> getPhaseChangeAt(job.stepIndex()).iteration() == phaseChange.iteration())
        .reduce((laterJob, earlierJob) -> earlierJob);
  }

  StepChange.PhaseChanged getPhaseChangeAt(int stepIndex) {
    return replay.getSnapshot(stepIndex).getActiveThread().phaseChange();
  }

  /**
   * Returns the index of the step at which Node began to report a rejection, if that report printed
   * {@code line}.
   */
  OptionalInt findRejectionReportIndex(ConsoleLine line) {
    int previousJobEndIndex =
        streamJobsBackward(line.stepIndex(), line.threadId())
            .findFirst()
            .map(replay::getEndStepIndex)
            .orElse(0);
    return IntStream.rangeClosed(
            Math.max(previousJobEndIndex, line.stepIndex() - MAX_REJECTION_REPORT_STEPS),
            line.stepIndex())
        .filter(
            stepIndex ->
                replay.getStep(stepIndex).annotation() instanceof StepAnnotation.RejectionReported)
        .findFirst();
  }

  /** Returns the slot that the card entered in {@code transition}. */
  Optional<CardSlot> findSlot(CardHistory history, CardTransition transition) {
    return replay.getStep(transition.stepIndex()).changes().stream()
        .flatMap(
            change ->
                switch (change) {
                  case StepChange.CardAdded(var card, var targetSlot)
                      when matchesCardOrParent(history, card.id()) ->
                      Stream.of(targetSlot);
                  case StepChange.CardMoved moved
                      when matchesCardOrParent(history, moved.cardId()) ->
                      Stream.of(moved.toSlot());
                  default -> Stream.<CardSlot>empty();
                })
        .filter(slot -> slot.location() == transition.location())
        .findFirst();
  }

  /**
   * Returns the schedule that expired when the timer was enqueued or, if it never was, its schedule
   * at {@code stepIndex}.
   */
  TimerSchedule getTimerSchedule(CardHistory timerHistory, int stepIndex) {
    CardTransition registration = timerHistory.getRegistration();
    long delayNanos =
        findTimedChange(timerHistory, registration.stepIndex())
            .map(countdown -> countdown.deadlineNanos() - countdown.startNanos())
            .orElse(0L);
    int lastStepIndex =
        timerHistory.findEnqueueTransition().map(CardTransition::stepIndex).orElse(stepIndex);
    long dueNanos =
        findTimedChange(timerHistory, lastStepIndex)
            .or(() -> findCountdownAt(timerHistory, lastStepIndex - 1))
            .map(StepChange.CountdownStarted::deadlineNanos)
            .orElse(timerHistory.findEnqueueTransition().orElse(registration).nanos());
    return new TimerSchedule(
        UnitConversions.toNanos(Math.rint(UnitConversions.toMillis(delayNanos))), dueNanos);
  }

  private Optional<StepChange.CountdownStarted> findTimedChange(
      CardHistory history, int stepIndex) {
    return replay.getStep(stepIndex).changes().stream()
        .filter(StepChange.CountdownStarted.class::isInstance)
        .map(StepChange.CountdownStarted.class::cast)
        .filter(countdown -> matchesCardOrParent(history, countdown.cardId()))
        .findFirst();
  }

  private Optional<StepChange.CountdownStarted> findCountdownAt(
      CardHistory history, int stepIndex) {
    return replay.getSnapshot(Math.max(0, stepIndex)).threads().stream()
        .flatMap(thread -> thread.getCards(CardLocation.APIS).stream())
        .filter(queuedCard -> matchesCardOrParent(history, queuedCard.card().id()))
        .findFirst()
        .map(QueuedCard::countdown);
  }

  private static boolean matchesCardOrParent(CardHistory history, int cardId) {
    return cardId == history.getCardId() || cardId == history.card().parentId();
  }
}
