package dev.loopscope.trace;

import dev.loopscope.text.LocalizableText;
import java.util.List;

/** One state change in a step. It applies to the thread that recorded the step. */
public sealed interface StepChange {
  /** A new {@code card} is inserted at {@code slot}. */
  record CardAdded(Card card, CardSlot slot) implements StepChange {}

  /** A card moves to another location, or to another position in the same location. */
  record CardMoved(int cardId, CardSlot fromSlot, CardSlot toSlot) implements StepChange {}

  /**
   * A card is removed without running: it was cancelled, or is a persistent card that is finished.
   */
  record CardRemoved(int cardId, CardSlot fromSlot) implements StepChange {}

  /** The event loop removes a card from {@code fromSlot} and runs it as the top frame. */
  record CardDequeued(int cardId, CardSlot fromSlot) implements StepChange {}

  /** A call pushes {@code frame}. Its call site becomes the current span of the calling frame. */
  record FramePushed(Card frame) implements StepChange {}

  /** The top {@code frameCount} frames are popped from the stack. */
  record FramesPopped(int frameCount) implements StepChange {}

  /** A card starts a countdown from {@code startNanos} to {@code deadlineNanos} in virtual time. */
  record CountdownStarted(int cardId, CardSlot slot, long startNanos, long deadlineNanos)
      implements StepChange {}

  /**
   * The event loop enters {@code phase}. {@code detail} describes, for example, the poll timeout
   * and its reason.
   */
  record PhaseChanged(LoopPhase phase, int iteration, LocalizableText detail)
      implements StepChange {}

  /**
   * An entry is appended to the console.
   *
   * @param level the console method, {@code alert}, {@code uncaught}, or {@code write} for raw text
   */
  record OutputPrinted(String level, String text) implements StepChange {}

  /**
   * A promise is created. {@code promiseId} starts at 1 and increases in creation order.
   *
   * @param asyncCallId the promise id of the innermost async call on the stack at its creation, or
   *     0
   */
  record PromiseCreated(
      int promiseId, PromiseKind kind, String label, SourceSpan callSite, int asyncCallId)
      implements StepChange {}

  /**
   * The async call whose result is {@code promiseId} starts. The change follows that promise's
   * creation, and folding can delay both beyond {@code startNanos}.
   *
   * @param callingBuiltIn the built-in or package that made the call, or empty
   * @param isJobCallback whether the function is the callback of the running job
   */
  record AsyncCallStarted(
      int promiseId,
      SourceSpan functionSpan,
      String callingBuiltIn,
      boolean isJobCallback,
      long startNanos)
      implements StepChange {}

  /**
   * A promise is resolved or settled.
   *
   * @param value the preview text of its result
   * @param span the {@code throw}, {@code return} or call that resolved or rejected it
   * @param jobCardId the job that did so, which may have left the stack before this step, or 0
   * @param rejectionSourceId the promise whose rejection it passes on, or 0
   */
  record PromiseStateChanged(
      int promiseId,
      PromiseState state,
      String value,
      SourceSpan span,
      int jobCardId,
      int rejectionSourceId)
      implements StepChange {}

  /** The call site {@code siteId} does not wait for its promises. Recorded once for a site. */
  record PromiseUseAnalyzed(int siteId, PromiseUse use) implements StepChange {}

  /**
   * The call at {@code span} is awaited in a sequence of reads. Recorded once for a site.
   *
   * @param sequenceSpan the first call of the sequence
   * @param dependencyIndexes the {@code index} of each earlier call whose result this one uses
   * @param inLoop whether the sequence is the body of a loop with independent iterations
   */
  record AwaitAnalyzed(
      int siteId,
      SourceSpan span,
      SourceSpan sequenceSpan,
      int index,
      List<Integer> dependencyIndexes,
      boolean inLoop)
      implements StepChange {}

  /** The analyzed site {@code siteId} produces a promise in the call {@code asyncCallId}, or 0. */
  record PromiseReceived(int siteId, int promiseId, int asyncCallId, long nanos)
      implements StepChange {}

  /** A reaction that has no card is added to {@code promiseId}. */
  record PromiseHandled(int promiseId) implements StepChange {}

  /** The host reports that {@code promiseId} is rejected and has no handler. */
  record RejectionUnhandled(int promiseId) implements StepChange {}

  /**
   * The reason of this step's {@link RejectionUnhandled} also rejected {@code promiseId}, which was
   * created inside a {@code try} block.
   */
  record RejectionCrossedTry(int promiseId) implements StepChange {}

  /**
   * The scopes visible from a frame change. {@code scopes} is ordered innermost first, and a {@code
   * frameId} of 0 denotes the global scope.
   */
  record ScopesChanged(int frameId, List<VariableScope> scopes) implements StepChange {}

  /**
   * The order at this step is nondeterministic in the real host. {@code raceNumber} starts at 1 and
   * increases in detection order; the directive {@code flip NUMBER} selects the alternative order.
   */
  record RaceDetected(int raceNumber, boolean flipped, LocalizableText reason)
      implements StepChange {}

  /**
   * The snippet requested a resource that does not exist or is not read. {@code directive} would
   * supply it, and is empty if no directive can. {@code packageSpec} is the argument of {@code
   * install} that would supply it, or empty.
   */
  record ResourceMissing(LocalizableText description, String directive, String packageSpec)
      implements StepChange {
    public ResourceMissing(LocalizableText description, String directive) {
      this(description, directive, "");
    }
  }

  /**
   * A source file other than the snippet is parsed. {@code file} is its path from the project's
   * root.
   */
  record SourceLoaded(String file, String text) implements StepChange {}

  /** The client of a {@code request} directive has its response, or will never get one. */
  record ExchangeEnded(HttpExchange exchange) implements StepChange {}

  /**
   * The snippet lacks something that one action can supply.
   *
   * @param argument depends on {@code fixType}
   * @param span the span of the code that needs the fix, or {@link SourceSpan#NONE}
   */
  record FixSuggested(FixType fixType, LocalizableText message, String argument, SourceSpan span)
      implements StepChange {}

  /** The action that a {@link FixSuggested} offers. */
  enum FixType {
    /**
     * Adds a {@code request} directive for a server with no client. It has no message, and {@code
     * argument} is the time in nanoseconds at which the server began to listen.
     */
    SEND_REQUEST,
    /** Appends {@code argument}, which defines the functions that the snippet calls. */
    ADD_STUBS,
    /** Appends {@code argument}, which calls the functions that the snippet defines. */
    ADD_CALLS,
    /** Appends {@code argument}, which imports a library that the snippet uses as a global. */
    ADD_IMPORT,
    /** Replaces an invented response. {@code argument} is that of a {@code fetch} directive. */
    EDIT_RESPONSE
  }

  /** The {@code reasons} that keep a Node process alive change. */
  record KeepAliveChanged(List<LocalizableText> reasons) implements StepChange {}

  /** The size of Node's thread pool is set to {@code threadCount}. */
  record ThreadPoolSized(int threadCount) implements StepChange {}

  /** The thread that records this step starts, with the display name {@code name}. */
  record ThreadStarted(String name) implements StepChange {}

  /** The thread that records this step terminates, and its cards are removed. */
  record ThreadEnded() implements StepChange {}

  /**
   * The code at {@code span} posts a message to a port or another thread.
   *
   * @param isOutput whether the message is the console output of a Node worker
   */
  record MessagePosted(int messageId, String preview, SourceSpan span, boolean isOutput)
      implements StepChange {}

  /** The job {@code jobCardId} receives the message of a {@link MessagePosted}. */
  record MessageReceived(int messageId, int jobCardId) implements StepChange {}

  /** The DOM changes. {@code body} is its new snapshot. */
  record PageChanged(DomSnapshotNode body) implements StepChange {}

  /** The current DOM is painted to the screen. */
  record PagePainted() implements StepChange {}

  /** A range of virtual time is marked on the timeline. */
  record TimelineMarked(MarkType markType, long startNanos, long endNanos) implements StepChange {}

  /** The type of a timeline mark. */
  enum MarkType {
    FRAME,
    MISSED_FRAMES,
    LONG_TASK,
    /** The event loop was idle, and the clock advanced to the next event. */
    IDLE
  }
}
