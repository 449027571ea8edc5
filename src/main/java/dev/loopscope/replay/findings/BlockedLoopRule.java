package dev.loopscope.replay.findings;

import static dev.loopscope.trace.UnitConversions.formatDuration;

import dev.loopscope.replay.JobExecution;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.findings.Finding.Evidence;
import dev.loopscope.text.BlockedLoopText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepAnnotation;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.TraceStep;
import dev.loopscope.trace.UnitConversions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reports code that held the main thread while a callback or a paint was due. */
final class BlockedLoopRule implements Rule {
  /** Above the 50 ms of a long task, so that work that yields every 50 ms is not reported. */
  static final long MIN_DELAY_NANOS = 60 * UnitConversions.NANOS_PER_MILLISECOND;

  private static final int MAX_LISTED_DELAYS = 4;

  /** A task and the microtasks after it, during which the event loop could not start a task. */
  private record BusyPeriod(List<JobExecution> jobs, int endStepIndex, long endNanos) {
    JobExecution getFirstJob() {
      return jobs.getFirst();
    }
  }

  private record SourceLine(String file, int line) {}

  /** The time spent on one line, with a span and a step that represent that work. */
  private record LineCost(SourceSpan span, int stepIndex, long nanos) {}

  @Override
  public List<Finding> findBugs(Replay replay) {
    List<BusyPeriod> periods = findLongPeriods(replay);
    if (periods.isEmpty()) {
      return List.of();
    }
    List<LateCallback> lateCallbacks = LateCallback.findAll(replay, MIN_DELAY_NANOS);
    var findings = new ArrayList<Finding>();
    var dueCallbacks = new ArrayList<LateCallback>();
    int nextIndex = 0;
    for (BusyPeriod period : periods) {
      while (nextIndex < lateCallbacks.size()
          && lateCallbacks.get(nextIndex).dueNanos() <= period.endNanos() - MIN_DELAY_NANOS) {
        dueCallbacks.add(lateCallbacks.get(nextIndex++));
      }
      var delays = new ArrayList<Evidence>();
      dueCallbacks.stream()
          .filter(callback -> callback.endNanos() >= period.getFirstJob().nanos() + MIN_DELAY_NANOS)
          .limit(MAX_LISTED_DELAYS)
          .forEach(callback -> delays.add(describeDelay(callback)));
      // A callback that waits through several periods is attributed to the first.
      dueCallbacks.clear();
      findDelayedPaint(replay, period).ifPresent(delays::add);
      if (!delays.isEmpty()) {
        findings.add(createFinding(replay, period, delays));
      }
    }
    return findings;
  }

  private static List<BusyPeriod> findLongPeriods(Replay replay) {
    List<JobExecution> jobs =
        replay.getJobExecutions().stream().filter(job -> job.threadId() == 0).toList();
    var periods = new ArrayList<BusyPeriod>();
    int startIndex = 0;
    for (int endIndex = 1; endIndex <= jobs.size(); endIndex++) {
      boolean isLast = endIndex == jobs.size();
      if (isLast || !jobs.get(endIndex).sourceQueue().isDrainedAfterCallback()) {
        long minEndNanos = jobs.get(startIndex).nanos() + MIN_DELAY_NANOS;
        // The next job's start bounds the period, which avoids decoding most steps.
        if (isLast || jobs.get(endIndex).nanos() >= minEndNanos) {
          addLongPeriods(replay, jobs.subList(startIndex, endIndex), periods);
        }
        startIndex = endIndex;
      }
    }
    return periods;
  }

  /**
   * Adds the long periods of {@code jobs}, a task and its microtasks. An untraced task can queue
   * microtasks too, so a gap between two of them starts a new period.
   */
  private static void addLongPeriods(
      Replay replay, List<JobExecution> jobs, List<BusyPeriod> periods) {
    int startIndex = 0;
    for (int index = 0; index < jobs.size(); index++) {
      int endStepIndex = replay.getEndStepIndex(jobs.get(index));
      long endNanos = replay.getStep(endStepIndex).timeNanos();
      if (index == jobs.size() - 1
          || jobs.get(index + 1).nanos() - endNanos > 10 * UnitConversions.NANOS_PER_MICROSECOND) {
        if (endNanos - jobs.get(startIndex).nanos() >= MIN_DELAY_NANOS) {
          periods.add(new BusyPeriod(jobs.subList(startIndex, index + 1), endStepIndex, endNanos));
        }
        startIndex = index + 1;
      }
    }
  }

  private static Evidence describeDelay(LateCallback callback) {
    LocalizableText label = callback.card().label();
    String dueTime = formatDuration(callback.dueNanos());
    String delay = formatDuration(callback.endNanos() - callback.dueNanos());
    return new Evidence(
        callback.hasRun()
            ? BlockedLoopText.RAN_LATE.withArguments(
                label, dueTime, formatDuration(callback.endNanos()), delay)
            : BlockedLoopText.NEVER_RAN.withArguments(label, dueTime, delay),
        callback.card().getDisplaySpan(),
        callback.endStepIndex());
  }

  /** Describes the first change that the code of {@code period} made to the page, if it waited. */
  private static Optional<Evidence> findDelayedPaint(Replay replay, BusyPeriod period) {
    if (replay.getSnapshot(period.endStepIndex()).page() == null) {
      return Optional.empty();
    }
    for (int index = period.getFirstJob().stepIndex() + 1; index < period.endStepIndex(); index++) {
      TraceStep step = replay.getStep(index);
      long delayNanos = period.endNanos() - step.timeNanos();
      if (delayNanos >= MIN_DELAY_NANOS
          && step.changes().stream().anyMatch(StepChange.PageChanged.class::isInstance)) {
        return Optional.of(
            new Evidence(
                BlockedLoopText.PAINT_LATE.withArguments(
                    formatDuration(step.timeNanos()), formatDuration(delayNanos)),
                step.span(),
                index));
      }
    }
    return Optional.empty();
  }

  private static Finding createFinding(Replay replay, BusyPeriod period, List<Evidence> delays) {
    JobExecution firstJob = period.getFirstJob();
    String duration = formatDuration(period.endNanos() - firstJob.nanos());
    LocalizableText firstDelay = delays.getFirst().text();
    boolean isMicrotaskChain = isMicrotaskChain(period);
    LineCost busiestLine =
        isMicrotaskChain ? findBusiestMicrotaskSite(period) : findSlowestLine(replay, period);
    var evidence = new ArrayList<Evidence>();
    evidence.add(
        new Evidence(
            BlockedLoopText.BLOCK_STARTS.withArguments(
                firstJob.card().label(), formatDuration(firstJob.nanos())),
            firstJob.card().getDisplaySpan(),
            firstJob.stepIndex()));
    evidence.addAll(delays);
    return new Finding(
            RuleId.BLOCKED_LOOP,
            busiestLine.span(),
            busiestLine.stepIndex(),
            BlockedLoopText.TITLE.toText(),
            isMicrotaskChain
                ? BlockedLoopText.MESSAGE_MICROTASKS.withArguments(
                    duration, firstDelay, UnitConversions.formatCount(period.jobs().size() - 1))
                : BlockedLoopText.MESSAGE.withArguments(duration, firstDelay),
            (isMicrotaskChain ? BlockedLoopText.FIX_MICROTASKS : BlockedLoopText.FIX).toText())
        .withEvidence(evidence);
  }

  /** Returns whether no single job of {@code period} was long enough to delay anything. */
  private static boolean isMicrotaskChain(BusyPeriod period) {
    long endNanos = period.endNanos();
    for (JobExecution job : period.jobs().reversed()) {
      if (endNanos - job.nanos() >= MIN_DELAY_NANOS) {
        return false;
      }
      endNanos = job.nanos();
    }
    return true;
  }

  /** Returns the line that queued the microtasks that took the most time. */
  private static LineCost findBusiestMicrotaskSite(BusyPeriod period) {
    var costs = new LinkedHashMap<SourceLine, LineCost>();
    long endNanos = period.endNanos();
    for (JobExecution job : period.jobs().reversed()) {
      addCost(costs, job.card().getDisplaySpan(), job.stepIndex(), endNanos - job.nanos());
      endNanos = job.nanos();
    }
    return findMaxCost(costs, period);
  }

  private static LineCost findSlowestLine(Replay replay, BusyPeriod period) {
    var costs = new LinkedHashMap<SourceLine, LineCost>();
    SourceSpan runningSpan = SourceSpan.NONE;
    long previousNanos = period.getFirstJob().nanos();
    for (int index = period.getFirstJob().stepIndex(); index <= period.endStepIndex(); index++) {
      TraceStep step = replay.getStep(index);
      if (step.threadId() == 0) {
        // A folded step follows its work; any other step precedes it.
        boolean isFolded =
            step.annotation() instanceof StepAnnotation.Folded && step.span().exists();
        addCost(
            costs, isFolded ? step.span() : runningSpan, index, step.timeNanos() - previousNanos);
        previousNanos = step.timeNanos();
        runningSpan = BugFinder.isUserCode(step.topFrameSpan()) ? step.topFrameSpan() : runningSpan;
      }
    }
    return findMaxCost(costs, period);
  }

  private static void addCost(
      Map<SourceLine, LineCost> costs, SourceSpan span, int stepIndex, long nanos) {
    if (BugFinder.isUserCode(span)) {
      costs.merge(
          new SourceLine(span.file(), span.line()),
          new LineCost(span, stepIndex, nanos),
          (total, next) ->
              next.nanos() > total.nanos()
                  ? new LineCost(span, stepIndex, total.nanos() + nanos)
                  : new LineCost(total.span(), total.stepIndex(), total.nanos() + nanos));
    }
  }

  private static LineCost findMaxCost(Map<SourceLine, LineCost> costs, BusyPeriod period) {
    return costs.values().stream()
        .max(Comparator.comparingLong(LineCost::nanos))
        .orElse(
            new LineCost(period.getFirstJob().card().getDisplaySpan(), period.endStepIndex(), 0));
  }
}
