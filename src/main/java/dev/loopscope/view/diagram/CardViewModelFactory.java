package dev.loopscope.view.diagram;

import dev.loopscope.replay.DisplayNames;
import dev.loopscope.replay.FrameSnapshot;
import dev.loopscope.replay.QueuedCard;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.StepSnapshot;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.replay.ThreadSnapshot;
import dev.loopscope.text.DiagramText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.CardSlot;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.UnitConversions;
import dev.loopscope.view.LabelText;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Creates the localized view models of the cards, and the text of the panes, for one step. */
record CardViewModelFactory(TextLocalizer localizer, Replay replay, StepSnapshot snapshot) {
  private static final double NO_COUNTDOWN = -1;

  /** The locations that are not FIFO queues. */
  private static final Set<CardLocation> UNORDERED_LOCATIONS =
      EnumSet.of(CardLocation.APIS, CardLocation.WAITING, CardLocation.POOL);

  static String getPaneTitle(TextLocalizer localizer, HostType host, CardLocation location) {
    return localizer.getText(DisplayNames.getPaneTitle(host, location));
  }

  static String getPaneHint(TextLocalizer localizer, HostType host, CardLocation location) {
    boolean isNode = host == HostType.NODE;
    return localizer.getText(
        switch (location) {
          case APIS -> isNode ? DiagramText.HINT_NODE_APIS : DiagramText.HINT_APIS;
          case MICROTASK -> isNode ? DiagramText.HINT_NODE_MICROTASK : DiagramText.HINT_MICROTASK;
          case STACK -> DiagramText.HINT_STACK;
          case WAITING -> DiagramText.HINT_WAITING;
          case TASK -> DiagramText.HINT_TASK;
          case ANIMATION_FRAME -> DiagramText.HINT_ANIMATION_FRAME;
          case IDLE -> DiagramText.HINT_IDLE;
          case NEXT_TICK -> DiagramText.HINT_NEXT_TICK;
          case TIMERS -> DiagramText.HINT_TIMERS;
          case PENDING -> DiagramText.HINT_PENDING;
          case POLL -> DiagramText.HINT_POLL;
          case CHECK -> DiagramText.HINT_CHECK;
          case CLOSE -> DiagramText.HINT_CLOSE;
          case POOL -> DiagramText.HINT_POOL;
          case POOL_QUEUE -> DiagramText.HINT_POOL_QUEUE;
        });
  }

  CardViewModel createForFrame(FrameSnapshot frame, ThreadSnapshot thread, boolean isTopFrame) {
    Card card = frame.card();
    String name = localizer.localizePlain(card.label());
    String origin =
        card.origin().equals(LocalizableText.EMPTY)
            ? formatFrameKind(card)
            : localizer.localizePlain(card.origin());
    boolean resuming = card.kind() == Card.Kind.AWAIT && frame.span().equals(card.sourceSpan());
    String lineText =
        formatLineNumber(frame.span().exists() && !resuming ? frame.span() : card.getDisplaySpan());
    String tag = formatWorkerLocation(thread, CardLocation.STACK);
    String accessibleText =
        formatAccessibleText(thread, CardLocation.STACK, name, origin, lineText);
    return new CardViewModel(
        card,
        thread.id(),
        CardLocation.STACK,
        name,
        origin,
        lineText,
        tag,
        NO_COUNTDOWN,
        false,
        isTopFrame,
        accessibleText);
  }

  CardViewModel createForQueuedCard(
      QueuedCard queuedCard, ThreadSnapshot thread, boolean isQueueHead) {
    Card card = queuedCard.card();
    CardSlot slot = queuedCard.slot();
    String name = localizer.localizePlain(queuedCard.label());
    String origin =
        LabelText.joinWithDots(
            formatOriginPrefix(slot, isQueueHead), localizer.localizePlain(queuedCard.origin()));
    String lineText = formatLineNumber(card.getDisplaySpan());
    String tag = formatTag(queuedCard);
    return new CardViewModel(
        card,
        thread.id(),
        slot.location(),
        name,
        origin,
        lineText,
        tag.isEmpty() ? formatWorkerLocation(thread, slot.location()) : tag,
        computeCountdownProgress(queuedCard.countdown()),
        slot.due() || slot.location() == CardLocation.WAITING,
        snapshot.step().cardId() == card.id(),
        formatAccessibleText(thread, slot.location(), name, origin, tag, lineText));
  }

  String getWorkerName(ThreadSnapshot worker) {
    return localizer.getText(DiagramText.WORKER_NAME, worker.id());
  }

  /**
   * Returns the title of {@code location}, or an empty string for the main thread. A worker's cards
   * share one pane, so each displays its location.
   */
  private String formatWorkerLocation(ThreadSnapshot thread, CardLocation location) {
    return thread.id() == 0 ? "" : getPaneTitle(localizer, replay.getHostType(), location);
  }

  private String formatOriginPrefix(CardSlot slot, boolean isQueueHead) {
    return isQueueHead && !slot.due() && !UNORDERED_LOCATIONS.contains(slot.location())
        ? localizer.getText(DiagramText.CARD_NEXT)
        : "";
  }

  private String formatTag(QueuedCard queuedCard) {
    StepChange.CountdownStarted countdown = queuedCard.countdown();
    CardSlot slot = queuedCard.slot();
    if (countdown != null) {
      long remainingNanos = Math.max(0, countdown.deadlineNanos() - snapshot.step().timeNanos());
      return localizer.getText(
          DiagramText.CARD_TIME_REMAINING, UnitConversions.formatDuration(remainingNanos));
    }
    if (slot.location() == CardLocation.WAITING) {
      return localizer.getText(
          DiagramText.CARD_WAITS,
          slot.decodePromiseId(),
          replay.getPromiseLabel(slot.decodePromiseId()));
    }
    return LabelText.joinWithDots(
        slot.location() == CardLocation.TASK ? formatTaskSource(queuedCard.card()) : "",
        slot.due() ? localizer.getText(DiagramText.CARD_DUE) : "");
  }

  private String formatFrameKind(Card frameCard) {
    return switch (frameCard.kind()) {
      case FUNCTION -> localizer.getText(DiagramText.FRAME_FUNCTION);
      case BUILT_IN -> localizer.getText(DiagramText.FRAME_BUILT_IN);
      case MODULE -> localizer.getText(DiagramText.FRAME_MODULE);
      default -> "";
    };
  }

  private String formatTaskSource(Card card) {
    return switch (card.kind()) {
      case TIMER -> localizer.getText(DiagramText.SOURCE_TIMER);
      case INPUT -> localizer.getText(DiagramText.SOURCE_INPUT);
      case NETWORK -> localizer.getText(DiagramText.SOURCE_NETWORK);
      case MESSAGE -> localizer.getText(DiagramText.SOURCE_MESSAGE);
      default -> "";
    };
  }

  private double computeCountdownProgress(StepChange.@Nullable CountdownStarted countdown) {
    if (countdown == null) {
      return NO_COUNTDOWN;
    }
    double totalNanos = Math.max(1, countdown.deadlineNanos() - countdown.startNanos());
    return Math.clamp(
        1 - (countdown.deadlineNanos() - snapshot.step().timeNanos()) / totalNanos, 0, 1);
  }

  private String formatLineNumber(SourceSpan span) {
    return localizer.localizePlain(span.toLineLabel());
  }

  private String formatAccessibleText(
      ThreadSnapshot thread, CardLocation location, String... segments) {
    String locationText =
        LabelText.joinWithDots(
            thread.id() == 0 ? "" : getWorkerName(thread),
            getPaneTitle(localizer, replay.getHostType(), location));
    return localizer.getText(
        DiagramText.CARD_DESCRIBE, locationText, LabelText.joinWithDots(segments));
  }
}
