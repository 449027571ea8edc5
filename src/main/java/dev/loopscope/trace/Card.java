package dev.loopscope.trace;

import dev.loopscope.text.LocalizableText;
import org.jspecify.annotations.Nullable;

/**
 * A registered callback or a call stack frame. Its {@code id} is constant from registration to
 * completion.
 *
 * @param label the display name, such as {@code ring} or {@code resume load}
 * @param origin the API that registered it, such as {@code setTimeout · 1000 ms} or {@code then}
 * @param sourceSpan the span of the callback's source, if it is in a source file
 * @param callSite the span of the call that registered it
 * @param parentId the id of the persistent card (an interval, a listener) of which this is one
 *     invocation, or 0
 * @param fetchDirective for a {@code NETWORK} card of a simulated request, the argument of the
 *     {@code fetch} directive that produces its response; otherwise empty
 * @param reactionType the type of a promise reaction, or null for any other card
 * @param promiseId the promise that a reaction waits on, or 0 if that has no id, as in {@code await
 *     5}
 * @param targetPromiseId the promise that a reaction or the frame of an async function goes on to
 *     settle, or 0
 */
public record Card(
    int id,
    Kind kind,
    LocalizableText label,
    LocalizableText origin,
    SourceSpan sourceSpan,
    SourceSpan callSite,
    int parentId,
    String fetchDirective,
    @Nullable ReactionType reactionType,
    int promiseId,
    int targetPromiseId) {
  /** Creates a card that is not linked to a promise. */
  public Card(
      int id,
      Kind kind,
      LocalizableText label,
      LocalizableText origin,
      SourceSpan sourceSpan,
      SourceSpan callSite,
      int parentId,
      String fetchDirective) {
    this(id, kind, label, origin, sourceSpan, callSite, parentId, fetchDirective, null, 0, 0);
  }

  /** Creates a card that is neither linked to a promise nor a simulated request. */
  public Card(
      int id,
      Kind kind,
      LocalizableText label,
      LocalizableText origin,
      SourceSpan sourceSpan,
      SourceSpan callSite,
      int parentId) {
    this(id, kind, label, origin, sourceSpan, callSite, parentId, "");
  }

  /** The type of callback or frame that a card represents. */
  public enum Kind {
    /** A frame of one of the snippet's functions. */
    FUNCTION,
    /** A frame of an ECMAScript or host built-in function. */
    BUILT_IN,
    /**
     * A frame inside a built-in module such as {@code stream}, or an internal job of such a module.
     */
    MODULE,
    SCRIPT,
    TIMER,
    /** A callback of {@code then}, {@code catch} or {@code finally}. */
    REACTION,
    AWAIT,
    /** An implicit job with no callback in the snippet, such as promise adoption. */
    HIDDEN,
    /** A callback of {@code queueMicrotask} or a mutation observer. */
    MICROTASK,
    TICK,
    IMMEDIATE,
    ANIMATION_FRAME,
    IDLE,
    LISTENER,
    /** A task that dispatches user input. */
    INPUT,
    MESSAGE,
    NETWORK,
    /** Files, sockets and the thread pool. */
    IO,
    /** Any other task. */
    TASK
  }

  /** Returns {@code callSite}, or {@code sourceSpan} if there is no call site. */
  public SourceSpan getDisplaySpan() {
    return callSite.exists() ? callSite : sourceSpan;
  }
}
