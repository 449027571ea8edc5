package dev.loopscope.view.diagram;

import dev.loopscope.replay.Replay;
import dev.loopscope.replay.StepSnapshot;
import dev.loopscope.replay.StyledText;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.replay.ThreadSnapshot;
import dev.loopscope.text.DiagramText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.LoopPhase;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.UnitConversions;
import dev.loopscope.view.LabelText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The localized status of the main thread's event loop at one step.
 *
 * @param activePhase the phase to highlight on the ring, or {@code null}
 * @param title the word at the center of the ring
 * @param subtitle the smaller text below {@code title}
 * @param clockText the loop iteration and the virtual time
 */
record LoopStatusViewModel(
    @Nullable LoopPhase activePhase,
    String title,
    String subtitle,
    String clockText,
    String accessibleText) {
  static final LoopStatusViewModel EMPTY = new LoopStatusViewModel(null, "", "", "", "");

  static LoopStatusViewModel of(TextLocalizer localizer, Replay replay, StepSnapshot snapshot) {
    ThreadSnapshot mainThread = snapshot.getMainThread();
    boolean finished = isRunFinished(replay, snapshot);
    LoopPhase activePhase =
        replay.getHostType() == HostType.BROWSER
                && mainThread.runningJobQueue() == CardLocation.MICROTASK
            ? LoopPhase.MICROTASK
            : mainThread.getPhase();
    List<StyledText.Segment> segments =
        localizer
            .localizeStyled(
                (finished ? DiagramText.RUN_ENDED : getStatusKey(replay, mainThread, activePhase))
                    .toText())
            .segments();
    String title = segments.getFirst().text();
    String subtitle = segments.getLast().text();
    String timeText = UnitConversions.formatDuration(snapshot.step().timeNanos());
    int iteration = mainThread.phaseChange().iteration();
    String clockText =
        iteration == 0
            ? timeText
            : localizer.getText(
                DiagramText.LOOP_ITERATION, UnitConversions.formatCount(iteration), timeText);
    String detail = localizer.localizePlain(mainThread.phaseChange().detail());
    return new LoopStatusViewModel(
        finished ? null : activePhase,
        title,
        subtitle,
        clockText,
        LabelText.joinWithDots(title, subtitle, detail, clockText));
  }

  private static boolean isRunFinished(Replay replay, StepSnapshot snapshot) {
    RunResult runResult = replay.getRunResult();
    return snapshot.index() == replay.getStepCount() - 1
        && runResult != null
        && runResult.outcome() == RunResult.Outcome.FINISHED;
  }

  private static TextKey getStatusKey(
      Replay replay, ThreadSnapshot mainThread, LoopPhase activePhase) {
    if (mainThread.frames().isEmpty()) {
      return switch (activePhase) {
        case TASK -> DiagramText.BETWEEN_TASK;
        case MICROTASK -> DiagramText.BETWEEN_MICROTASK;
        case RENDER -> DiagramText.BETWEEN_RENDER;
        case IDLE -> DiagramText.BETWEEN_IDLE;
        case MAIN -> DiagramText.BETWEEN_MAIN;
        case TIMERS -> DiagramText.BETWEEN_TIMERS;
        case PENDING -> DiagramText.BETWEEN_PENDING;
        case PREPARE -> DiagramText.BETWEEN_PREPARE;
        case POLL -> DiagramText.BETWEEN_POLL;
        case CHECK -> DiagramText.BETWEEN_CHECK;
        case CLOSE -> DiagramText.BETWEEN_CLOSE;
        case EXIT -> DiagramText.BETWEEN_EXIT;
      };
    }
    if (replay
        .findCard(mainThread.jobCardId())
        .filter(job -> job.kind() == Card.Kind.SCRIPT)
        .isPresent()) {
      return DiagramText.RUNNING_SCRIPT;
    }
    CardLocation sourceLocation = mainThread.runningJobQueue();
    return switch (sourceLocation) {
      case TASK -> DiagramText.RUNNING_TASK;
      case MICROTASK -> DiagramText.RUNNING_MICROTASK;
      case NEXT_TICK -> DiagramText.RUNNING_NEXT_TICK;
      case null, default -> DiagramText.RUNNING_CALLBACK;
    };
  }
}
