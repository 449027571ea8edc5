package dev.loopscope.engine;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.nodes.ControlFlowException;
import com.oracle.truffle.js.nodes.control.YieldException;
import com.oracle.truffle.js.runtime.builtins.JSGeneratorObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.loopscope.engine.inspect.ValueInspector;
import dev.loopscope.loop.Agent;
import dev.loopscope.text.CoreText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepAnnotation;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.UnitConversions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Converts calls, returns and statements into steps. It buffers them until another kind of step is
 * recorded, so that a long sequence can be folded into one step.
 */
final class StepEmitter {
  /** The maximum number of buffered steps of synchronous code before folding starts. */
  private static final int FOLD_THRESHOLD_STEPS = 160;

  /**
   * The maximum number of initial steps retained from folded work. {@link #MAX_PREVIEW_VISITS}
   * limits how many of them have the same span.
   */
  private static final int MAX_PREVIEW_STEPS = 12;

  private static final int MAX_PREVIEW_VISITS = 2;

  private final Agent agent;
  private final StackDiffer stackDiffer;
  private final Runnable promiseChangeRecorder;
  private final List<PendingStep> pendingSteps = new ArrayList<>();

  /** The total number of steps emitted, including those discarded by folding. */
  private long emittedStepCount;

  private long callCount;
  private long callCountAtLastFold;

  /** The frame whose current statement or loop is being folded, or null. */
  private @Nullable CallFrame foldingFrame;

  private boolean hasFoldProgressed;
  private @Nullable CallFrame lastReturnedFrame;

  /**
   * A buffered step that folding may discard. {@code topFrame} is the top of the stack at that
   * step, and {@code subjectFrame} is the frame that its caption describes.
   */
  private record PendingStep(
      long timeNanos,
      LocalizableText caption,
      @Nullable CallFrame topFrame,
      CallFrame subjectFrame,
      SourceSpan span,
      List<StackDiffer.ScopeSnapshot> scopeSnapshots) {}

  StepEmitter(Agent agent, StackDiffer stackDiffer, Runnable promiseChangeRecorder) {
    this.agent = agent;
    this.stackDiffer = stackDiffer;
    this.promiseChangeRecorder = promiseChangeRecorder;
  }

  boolean isFolding() {
    return foldingFrame != null;
  }

  /** Records that the folded work has progressed without emitting a step. */
  void markFoldProgressed() {
    hasFoldProgressed = true;
  }

  /** Records that optimized code has progressed, and has made {@code count} more calls. */
  void addFoldedCalls(long count) {
    callCount += count;
    hasFoldProgressed = true;
  }

  void onJobFramePushed(@Nullable CallFrame jobFrame) {
    stackDiffer.setRecordedTop(jobFrame);
  }

  void onFunctionEntered(CallFrame frame, boolean isResumed) {
    callCount++;
    if (foldingFrame != null) {
      hasFoldProgressed = true;
      return;
    }
    FunctionDescriptor caller = frame.parent == null ? null : frame.parent.callee;
    String name = requireNonNull(frame.callee).name();
    LocalizableText caption =
        frame.callee.kind() == Card.Kind.SCRIPT
            ? CoreText.CALL_SCRIPT.withArguments(name)
            : isResumed || frame.getFunctionData().isGenerator()
                ? CoreText.CALL_RESUMED.withArguments(name)
                : caller == null || caller.isTraced()
                    ? CoreText.CALL.withArguments(name)
                    : caller.name().equals(PromiseTracker.CONSTRUCTOR_NAME)
                        ? CoreText.CALL_EXECUTOR.withArguments(name)
                        : CoreText.CALL_CALLBACK.withArguments(name, caller.name());
    emitStep(caption, frame, frame, frame.currentSpan);
  }

  void onStatementExecuted(CallFrame frame, NodeMetadata statement) {
    if (foldingFrame == null) {
      emitStep(statement.getCaption(), frame, frame, statement.span);
    }
  }

  void onFunctionExited(CallFrame frame, @Nullable Throwable exception) {
    if (foldingFrame != null) {
      hasFoldProgressed = true;
      return;
    }
    Completion completionType =
        exception instanceof YieldException
            ? Completion.YIELD
            : exception == null || exception instanceof ControlFlowException
                ? Completion.RETURN
                : frame.getFunctionData().isAsync()
                        && requireNonNull(frame.callee).kind() == Card.Kind.FUNCTION
                    ? Completion.REJECT
                    : Completion.THROW;
    LocalizableText caption =
        frame.jobCard == null
            ? completionType.callCaption.withArguments(requireNonNull(frame.callee).name())
            : (completionType == Completion.RETURN
                        && requireNonNull(frame.callee).kind() == Card.Kind.SCRIPT
                    ? CoreText.SCRIPT_FINISHED
                    : completionType.jobCaption)
                .toText();
    emitStep(
        caption,
        frame.parent,
        frame,
        frame.parent == null ? SourceSpan.NONE : frame.parent.currentSpan);
    lastReturnedFrame = completionType == Completion.RETURN && frame.jobCard == null ? frame : null;
  }

  /**
   * Adds the return {@code value} to the step in which a function returned. The value is available
   * only at the call node in {@code caller}.
   */
  void onCallReturned(CallFrame caller, @Nullable Object value) {
    CallFrame callee = lastReturnedFrame;
    lastReturnedFrame = null;
    if (callee != null
        && callee.parent == caller
        && value != null
        && value != Undefined.instance
        && !(value instanceof JSGeneratorObject)
        && !pendingSteps.isEmpty()
        && pendingSteps.getLast().subjectFrame == callee) {
      PendingStep lastStep = pendingSteps.removeLast();
      LocalizableText caption =
          CoreText.CALL_RETURNS_VALUE.withArguments(
              requireNonNull(callee.callee).name(), ValueInspector.formatPreview(value));
      pendingSteps.add(
          new PendingStep(
              lastStep.timeNanos,
              caption,
              lastStep.topFrame,
              lastStep.subjectFrame,
              lastStep.span,
              lastStep.scopeSnapshots));
    }
  }

  /**
   * Clears {@code lastReturnedFrame}, because a later call in the same expression leaves the source
   * of the expression's value ambiguous.
   */
  void clearLastReturn() {
    lastReturnedFrame = null;
  }

  void beginFoldUnit(CallFrame frame, Object foldUnit) {
    endFoldUnit(frame);
    frame.foldUnit = foldUnit;
    frame.foldUnitStartStep = emittedStepCount;
    frame.foldUnitStartNanos = agent.getClock().getNanos();
    frame.foldUnitStartCallCount = callCount;
    frame.iterationCount = 0;
    frame.loopHead = null;
  }

  void endFoldUnit(CallFrame frame) {
    if (frame == foldingFrame) {
      flushPendingSteps(frame);
      foldingFrame = null;
    }
  }

  private void emitStep(
      LocalizableText caption,
      @Nullable CallFrame topFrame,
      CallFrame subjectFrame,
      SourceSpan span) {
    promiseChangeRecorder.run();
    emittedStepCount++;
    if (agent.getStepRecorder().hasPendingChanges()) {
      agent.getStepRecorder().recordStep(caption, subjectFrame.cardId, span);
      return;
    }
    pendingSteps.add(
        new PendingStep(
            agent.getClock().getNanos(),
            caption,
            topFrame,
            subjectFrame,
            span,
            stackDiffer.captureScopes(topFrame, pendingSteps.size())));
    if (pendingSteps.size() > FOLD_THRESHOLD_STEPS) {
      startFolding(topFrame);
    }
  }

  /**
   * Finds the outermost frame that is running a loop or repeated calls, and starts folding its
   * work.
   */
  private void startFolding(@Nullable CallFrame topFrame) {
    var visitCounts = new HashMap<FunctionDescriptor, Integer>();
    pendingSteps.stream()
        .map(step -> step.subjectFrame)
        .distinct()
        .forEach(frame -> visitCounts.merge(frame.callee, 1, Integer::sum));
    CallFrame calleeFrame = null;
    for (CallFrame frame = topFrame; frame != null; frame = frame.parent) {
      if (frame.locals != null) {
        boolean isRepeating =
            frame.iterationCount > 0
                || (calleeFrame != null
                    && visitCounts.getOrDefault(calleeFrame.callee, 0) > MAX_PREVIEW_VISITS);
        foldingFrame =
            isRepeating && emittedStepCount - frame.foldUnitStartStep > FOLD_THRESHOLD_STEPS / 2
                ? frame
                : foldingFrame;
        calleeFrame = frame;
      }
    }
    if (foldingFrame != null) {
      pendingSteps
          .subList(
              findPreviewEnd(
                  pendingSteps.size() - (emittedStepCount - foldingFrame.foldUnitStartStep)),
              pendingSteps.size())
          .clear();
      hasFoldProgressed = true;
    }
    recordPendingSteps();
  }

  private int findPreviewEnd(long startIndex) {
    var visitCounts = new HashMap<SourceSpan, Integer>();
    int endIndex = (int) Math.max(0, startIndex);
    while (endIndex < Math.min(startIndex + MAX_PREVIEW_STEPS, pendingSteps.size())
        && visitCounts.merge(pendingSteps.get(endIndex).span, 1, Integer::sum)
            <= MAX_PREVIEW_VISITS) {
      endIndex++;
    }
    return endIndex;
  }

  void flushPendingSteps(@Nullable CallFrame topFrame) {
    recordPendingSteps();
    CallFrame frame = foldingFrame;
    if (frame != null && hasFoldProgressed) {
      hasFoldProgressed = false;
      CallFrame tracedFrame = topFrame == null ? null : topFrame.findTracedFrame();
      String duration =
          UnitConversions.formatDuration(agent.getClock().getNanos() - frame.foldUnitStartNanos);
      LocalizableText caption =
          frame.loopHead != null
              ? CoreText.FOLD_LOOP.withArguments(
                  UnitConversions.formatCount(frame.iterationCount), duration)
              : callCount == callCountAtLastFold
                  ? CoreText.FOLD_RETURNS.toText()
                  : CoreText.FOLD_CALLS.withArguments(
                      UnitConversions.formatCount(callCount - frame.foldUnitStartCallCount),
                      duration);
      callCountAtLastFold = callCount;
      SourceSpan span =
          tracedFrame == frame && frame.loopHead != null
              ? frame.loopHead.span
              : tracedFrame == null ? SourceSpan.NONE : tracedFrame.currentSpan;
      recordStep(
          new PendingStep(
              agent.getClock().getNanos(),
              caption,
              tracedFrame,
              frame,
              span,
              stackDiffer.captureScopes(tracedFrame, 0)),
          new StepAnnotation.Folded());
    }
    promiseChangeRecorder.run();
  }

  void collectChanges(@Nullable CallFrame topFrame, List<StepChange> changes) {
    stackDiffer.appendChanges(topFrame, stackDiffer.captureScopes(topFrame, 0), changes);
  }

  private void recordPendingSteps() {
    pendingSteps.forEach(step -> recordStep(step, null));
    pendingSteps.clear();
  }

  private void recordStep(PendingStep step, @Nullable StepAnnotation annotation) {
    var changes = new ArrayList<StepChange>();
    stackDiffer.appendChanges(step.topFrame, step.scopeSnapshots, changes);
    agent
        .getStepRecorder()
        .appendStep(
            step.timeNanos,
            step.caption,
            step.subjectFrame.cardId,
            step.span,
            step.span,
            annotation,
            changes);
  }

  /** The ways a frame completes, with the captions for a call and for the frame of a job. */
  private enum Completion {
    RETURN(CoreText.CALL_RETURNS, CoreText.JOB_RETURNS),
    YIELD(CoreText.CALL_YIELDS, CoreText.JOB_YIELDS),
    REJECT(CoreText.CALL_REJECTS, CoreText.JOB_REJECTS),
    THROW(CoreText.CALL_THROWS, CoreText.JOB_THROWS);

    final CoreText callCaption;
    final CoreText jobCaption;

    Completion(CoreText callCaption, CoreText jobCaption) {
      this.callCaption = callCaption;
      this.jobCaption = jobCaption;
    }
  }
}
