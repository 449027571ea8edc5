package dev.loopscope.replay.explain;

import dev.loopscope.text.CauseText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.TeachingText;
import dev.loopscope.text.TextKey;
import java.util.stream.Stream;

/** The rules that can determine the order of two console lines or jobs. */
@SuppressWarnings("ImmutableEnumChecker") // Every TextKey is an enum constant.
public enum SchedulingRule {
  SAME_EXECUTION(TeachingText.RULE_SAME_EXECUTION, TeachingText.FACT_SAME_EXECUTION),
  /** The earlier line is in a function that was called synchronously instead of being queued. */
  CALLED_SYNCHRONOUSLY(
      TeachingText.RULE_CALLED_SYNCHRONOUSLY, TeachingText.FACT_CALLED_SYNCHRONOUSLY),
  SCRIPT_FIRST(TeachingText.RULE_SCRIPT_FIRST, TeachingText.FACT_SCRIPT_FIRST),
  RUN_TO_COMPLETION(TeachingText.RULE_RUN_TO_COMPLETION, TeachingText.FACT_RUN_TO_COMPLETION),
  AWAIT_YIELDS(TeachingText.RULE_AWAIT_YIELDS, TeachingText.FACT_AWAIT_YIELDS),
  /** The earlier job settles the promise that the later one waits on. */
  SETTLED_BY(TeachingText.RULE_SETTLED_BY, TeachingText.FACT_SETTLED_BY),
  PROMISE_PENDING(TeachingText.RULE_PROMISE_PENDING, TeachingText.FACT_PROMISE_PENDING),
  QUEUE_ORDER(TeachingText.RULE_QUEUE_ORDER, TeachingText.FACT_QUEUE_ORDER),
  /** This and the next five name the cause of the hidden jobs that decide a queue order. */
  RETURNED_PROMISE(CauseText.RULE_RETURNED_PROMISE, CauseText.FACT_HIDDEN_JOBS),
  ASYNC_RETURN(CauseText.RULE_ASYNC_RETURN, CauseText.FACT_HIDDEN_JOBS),
  FINALLY_DELAY(CauseText.RULE_FINALLY_DELAY, CauseText.FACT_HIDDEN_JOBS),
  PROMISE_ADOPTION(CauseText.RULE_PROMISE_ADOPTION, CauseText.FACT_HIDDEN_JOBS),
  SKIPPED_HANDLER(CauseText.RULE_SKIPPED_HANDLER, CauseText.FACT_HIDDEN_JOBS),
  COMBINATOR_DELAY(CauseText.RULE_COMBINATOR_DELAY, CauseText.FACT_HIDDEN_JOBS),
  MICROTASK_FIRST(TeachingText.RULE_MICROTASK_FIRST, TeachingText.FACT_MICROTASK_FIRST),
  TICK_FIRST(TeachingText.RULE_TICK_FIRST, TeachingText.FACT_TICK_FIRST),
  TICK_BEFORE_MICROTASK(
      TeachingText.RULE_TICK_BEFORE_MICROTASK, TeachingText.FACT_TICK_BEFORE_MICROTASK),
  /** Node drains the microtask queue before it processes the nextTick queue again. */
  MICROTASKS_DRAIN(TeachingText.RULE_MICROTASKS_DRAIN, TeachingText.FACT_MICROTASKS_DRAIN),
  MODULE_BODY(TeachingText.RULE_MODULE_BODY, TeachingText.FACT_MODULE_BODY),
  /** A callback ran although a tick or a microtask was queued. */
  NO_CHECKPOINT(TeachingText.RULE_NO_CHECKPOINT, TeachingText.FACT_NO_CHECKPOINT),
  TIMER_DUE(TeachingText.RULE_TIMER_DUE, TeachingText.FACT_TIMER_DUE),
  TIMER_SET_FIRST(TeachingText.RULE_TIMER_SET_FIRST, TeachingText.FACT_TIMER_SET_FIRST),
  /** Like {@code TIMER_SET_FIRST}, with Node's minimum delay. */
  TIMER_MINIMUM_DELAY(TeachingText.RULE_TIMER_MINIMUM_DELAY, TeachingText.FACT_TIMER_MINIMUM_DELAY),
  TIMER_NOT_DUE(TeachingText.RULE_TIMER_NOT_DUE, TeachingText.FACT_TIMER_NOT_DUE),
  TIMER_LISTS(TeachingText.RULE_TIMER_LISTS, TeachingText.FACT_TIMER_LISTS),
  INTERVAL_RESTARTS(TeachingText.RULE_INTERVAL_RESTARTS, TeachingText.FACT_INTERVAL_RESTARTS),
  TIMER_REFRESHED(TeachingText.RULE_TIMER_REFRESHED, TeachingText.FACT_TIMER_REFRESHED),
  IO_SOURCE_ORDER(TeachingText.RULE_IO_SOURCE_ORDER, TeachingText.FACT_IO_SOURCE_ORDER),
  TIMER_LEEWAY(TeachingText.RULE_TIMER_LEEWAY, TeachingText.FACT_TIMER_LEEWAY),
  /** Chromium enqueues a timer that expires during a task only after that task ends. */
  DUE_WHILE_BUSY(TeachingText.RULE_DUE_WHILE_BUSY, TeachingText.FACT_DUE_WHILE_BUSY),
  PHASE_ORDER(TeachingText.RULE_PHASE_ORDER, TeachingText.FACT_PHASE_ORDER),
  /** An immediate scheduled inside the event loop runs before even a minimum-delay timer. */
  CHECK_COMES_NEXT(TeachingText.RULE_CHECK_COMES_NEXT, TeachingText.FACT_CHECK_COMES_NEXT),
  CLOSE_ORDER(TeachingText.RULE_CLOSE_ORDER, TeachingText.FACT_CLOSE_ORDER),
  INPUT_FIRST(TeachingText.RULE_INPUT_FIRST, TeachingText.FACT_INPUT_FIRST),
  PRIORITY(TeachingText.RULE_PRIORITY, TeachingText.FACT_PRIORITY),
  STARVED(TeachingText.RULE_STARVED, TeachingText.FACT_STARVED),
  FRAME_DUE(TeachingText.RULE_FRAME_DUE, TeachingText.FACT_FRAME_DUE),
  FRAME_NOT_DUE(TeachingText.RULE_FRAME_NOT_DUE, TeachingText.FACT_FRAME_NOT_DUE),
  FRAME_STAGES(TeachingText.RULE_FRAME_STAGES, TeachingText.FACT_FRAME_STAGES),
  IDLE_LAST(TeachingText.RULE_IDLE_LAST, TeachingText.FACT_IDLE_LAST),
  LISTENER_ORDER(TeachingText.RULE_LISTENER_ORDER, TeachingText.FACT_LISTENER_ORDER),
  /** The earlier job is called by a running task, so no other task can start. */
  ONE_TASK(TeachingText.RULE_ONE_TASK, TeachingText.FACT_ONE_TASK),
  EVENT_ORDER(TeachingText.RULE_EVENT_ORDER, TeachingText.FACT_EVENT_ORDER),
  BETWEEN_LISTENERS(TeachingText.RULE_BETWEEN_LISTENERS, TeachingText.FACT_BETWEEN_LISTENERS),
  OBSERVER_BATCH(TeachingText.RULE_OBSERVER_BATCH, TeachingText.FACT_OBSERVER_BATCH),
  PAGE_ORDER(TeachingText.RULE_PAGE_ORDER, TeachingText.FACT_PAGE_ORDER),
  POOL_FULL(TeachingText.RULE_POOL_FULL, TeachingText.FACT_POOL_FULL),
  /** The host had not completed the operation, or the event had not occurred. */
  NOT_READY(TeachingText.RULE_NOT_READY, TeachingText.FACT_NOT_READY),
  NOT_YET_CREATED(TeachingText.RULE_NOT_YET_CREATED, TeachingText.FACT_NOT_YET_CREATED),
  REPORTED_AFTER(TeachingText.RULE_REPORTED_AFTER, TeachingText.FACT_REPORTED_AFTER),
  REPORTED_FIRST(TeachingText.RULE_REPORTED_FIRST, TeachingText.FACT_REPORTED_FIRST),
  REJECTION_CHECK(TeachingText.RULE_REJECTION_CHECK, TeachingText.FACT_REJECTION_CHECK),
  /** The host prints both lines between two callbacks. */
  BETWEEN_CALLBACKS(TeachingText.RULE_BETWEEN_CALLBACKS, TeachingText.FACT_BETWEEN_CALLBACKS),
  EXIT_LAST(TeachingText.RULE_EXIT_LAST, TeachingText.FACT_EXIT_LAST),
  LOOP_RESTARTED(TeachingText.RULE_LOOP_RESTARTED, TeachingText.FACT_LOOP_RESTARTED),
  THREADS(TeachingText.RULE_THREADS, TeachingText.FACT_THREADS),
  MESSAGE_ORDER(CauseText.RULE_MESSAGE_ORDER, CauseText.FACT_MESSAGE_ORDER),
  /** The search for a race that swaps the two reached its limit, so no rule is confirmed. */
  UNDECIDED(TeachingText.RULE_UNDECIDED, TeachingText.FACT_UNDECIDED),
  RACE(TeachingText.RULE_RACE, TeachingText.FACT_RACE);

  private final TextKey titleKey;
  private final TextKey factKey;

  SchedulingRule(TextKey titleKey, TextKey factKey) {
    this.titleKey = titleKey;
    this.factKey = factKey;
  }

  /** Returns the rule's display name. */
  public LocalizableText getTitle() {
    return titleKey.toText();
  }

  /**
   * Returns a description of how the rule applied. Its first two arguments are the IDs of the cards
   * that it ordered.
   */
  LocalizableText describeApplication(int selectedCardId, int competingCardId, Object... details) {
    Object[] args =
        Stream.concat(Stream.of(selectedCardId, competingCardId), Stream.of(details)).toArray();
    return factKey.withArguments(args);
  }
}
