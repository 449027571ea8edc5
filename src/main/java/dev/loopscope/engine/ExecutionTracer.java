package dev.loopscope.engine;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.frame.MaterializedFrame;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.nodes.control.YieldException;
import com.oracle.truffle.js.nodes.function.JSNewNode;
import com.oracle.truffle.js.runtime.Errors;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import dev.loopscope.engine.numeric.FunctionSite;
import dev.loopscope.engine.numeric.LoopSite;
import dev.loopscope.engine.numeric.NumericOptimizer;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.CallStack;
import dev.loopscope.text.CoreText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.UnitConversions;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tracks the call stack while the snippet runs and reports its events to the {@link StepEmitter}.
 */
final class ExecutionTracer implements CallStack {
  /** MODEL: V8's limit depends on frame size; this value approximates it for small frames. */
  static final int MAX_STACK_DEPTH = 10_000;

  final SettlementLocator settlementLocator = new SettlementLocator();

  private final Realm realm;
  private final Agent agent;
  private final NumericOptimizer optimizer;
  private final StackDiffer stackDiffer;
  private final StepEmitter stepEmitter;
  private final PromiseSiteRecorder promiseSites;
  private final ExpressionCost expressionCost = new ExpressionCost();

  /**
   * The suspension span of each suspended function, keyed by its arguments array, whose identity is
   * stable across resumptions.
   */
  private final IdentityHashMap<Object[], SourceSpan> suspensionSpans = new IdentityHashMap<>();

  private @Nullable CallFrame topFrame;

  /**
   * The statement that has started. It gets its own step only if its evaluation records no step.
   */
  private @Nullable NodeMetadata pendingStatement;

  private @Nullable Runnable suspendAction;
  private int untracedDepth;

  ExecutionTracer(Realm realm, Agent agent, NumericOptimizer optimizer) {
    this.realm = realm;
    this.agent = agent;
    this.optimizer = optimizer;
    promiseSites = new PromiseSiteRecorder(realm, agent.getTraceBuffer());
    stackDiffer = new StackDiffer(realm, agent.getTraceBuffer().getVariableSelection());
    stepEmitter =
        new StepEmitter(agent, stackDiffer, () -> realm.promiseTracker.recordStateChanges());
  }

  void runUntraced(Runnable action) {
    untracedDepth++;
    try {
      action.run();
    } finally {
      untracedDepth--;
    }
  }

  /** Returns the built-in or module function that the snippet is calling, or null. */
  @Nullable FunctionDescriptor getCurrentBuiltIn() {
    return topFrame == null || topFrame.locals != null ? null : topFrame.callee;
  }

  @Nullable CallFrame getTopFrame() {
    return topFrame;
  }

  boolean isInCall() {
    CallFrame frame = topFrame;
    while (frame != null && frame.callee == null && frame.hiddenCallDepth == 0) {
      frame = frame.parent;
    }
    return frame != null;
  }

  /** Returns whether the top frame runs snippet code. */
  boolean isRunningSnippetCode() {
    return topFrame != null && topFrame.locals != null;
  }

  /**
   * Sets the {@code action} that records the running function's {@code await} step after its frame
   * is popped. {@code cardId} is the card of that {@code await}.
   */
  void setSuspendAction(int cardId, Runnable action) {
    stackDiffer.onAwait(cardId, topFrame);
    suspendAction = action;
  }

  void enterFunction(FunctionDescriptor callee, NodeMetadata body, MaterializedFrame locals) {
    if (untracedDepth > 0) {
      return;
    }
    CallFrame caller = topFrame;
    boolean reusesJobFrame = caller != null && caller.isJobFrameFor(callee);
    CallFrame frame = reusesJobFrame ? requireNonNull(caller) : new CallFrame(caller, callee, null);
    SourceSpan resumeSpan =
        suspensionSpans.isEmpty() ? null : suspensionSpans.remove(locals.getArguments());
    frame.callee = callee;
    frame.locals = locals;
    frame.node = body.node;
    frame.currentSpan =
        resumeSpan != null
            ? resumeSpan
            : callee.sourceSpan().exists() ? callee.sourceSpan() : frame.currentSpan;
    frame.resumeSpan = resumeSpan != null ? resumeSpan : SourceSpan.NONE;
    topFrame = frame;
    pendingStatement = null;
    if (resumeSpan == null) {
      realm.promiseTracker.onFunctionEntered(frame);
    } else {
      stackDiffer.onResume(locals);
      if (reusesJobFrame && frame.isAsyncCall()) {
        frame.asyncCallId = frame.resultPromiseId;
      }
    }
    if (frame.depth > MAX_STACK_DEPTH) {
      agent
          .getStepRecorder()
          .recordStep(
              CoreText.STACK_OVERFLOW.withArguments(
                  UnitConversions.formatCount(MAX_STACK_DEPTH), callee.name()));
      throw Errors.createRangeErrorStackOverflow();
    }
    if (!reusesJobFrame) {
      stepEmitter.onFunctionEntered(frame, resumeSpan != null);
    }
    optimizer.countOperation();
  }

  NumericOptimizer getOptimizer() {
    return optimizer;
  }

  /**
   * Runs the function that has just been entered as compiled code and exits it. Returns its result,
   * or null if the interpreter must run it.
   */
  @Nullable Object tryRunCompiled(FunctionSite site, NodeMetadata body, VirtualFrame locals) {
    if (untracedDepth > 0 || !site.countVisit() || !hasNoVisibleSteps(body)) {
      return null;
    }
    Object result =
        site.tryRunFunction(new TracedActivation(stepEmitter, requireNonNull(topFrame), false));
    if (result != null) {
      exitFunction(locals, null);
    }
    return result;
  }

  /** Code with no span in the snippet, such as a worker's blob, has no steps to fold. */
  private boolean hasNoVisibleSteps(NodeMetadata metadata) {
    return stepEmitter.isFolding() || !metadata.span.exists();
  }

  void exitFunction(VirtualFrame locals, @Nullable Throwable exception) {
    CallFrame frame = untracedDepth > 0 ? null : findFrame(locals);
    if (frame == null) {
      return;
    }
    pendingStatement = null;
    stepEmitter.endFoldUnit(frame);
    topFrame = frame.parent;
    settlementLocator.onFunctionExited(frame, exception);
    if (exception instanceof YieldException) {
      suspensionSpans.put(locals.getArguments(), frame.currentSpan);
    }
    Runnable action = suspendAction;
    if (action != null) {
      suspendAction = null;
      action.run();
    } else {
      stepEmitter.onFunctionExited(frame, exception);
    }
  }

  /**
   * Returns the frame of {@code locals}. It is the top frame unless a Java stack overflow skipped
   * the exit events of the frames above it.
   */
  private @Nullable CallFrame findFrame(VirtualFrame locals) {
    CallFrame frame = topFrame;
    while (frame != null && !frame.isFrameOf(locals)) {
      frame = frame.parent;
    }
    return frame;
  }

  /**
   * Handles the start of a statement. Parameter initializers run before the function body is
   * entered and are ignored.
   */
  void enterStatement(NodeMetadata metadata, VirtualFrame locals) {
    CallFrame frame = topFrame;
    if (frame == null || untracedDepth > 0 || !frame.isFrameOf(locals)) {
      return;
    }
    emitPendingStatement(frame);
    if (frame.foldUnit != metadata.foldUnit) {
      stepEmitter.beginFoldUnit(frame, metadata.foldUnit);
    }
    frame.node = metadata.node;
    boolean hasSourceSpan =
        metadata.span.exists()
            && !(metadata.isUnbraced && requireNonNull(frame.callee).kind() == Card.Kind.FUNCTION);
    frame.currentSpan = hasSourceSpan ? metadata.span : frame.currentSpan;
    if (metadata.loop != null) {
      onLoopHeadReached(frame, metadata, metadata.loop);
    }
    optimizer.countOperation();
    if (stepEmitter.isFolding()) {
      stepEmitter.markFoldProgressed();
    } else if (hasSourceSpan && !isReenteringStatement(frame, metadata)) {
      pendingStatement = metadata;
    }
  }

  private void onLoopHeadReached(CallFrame frame, NodeMetadata loopHead, LoopHead loop) {
    if (loop.isOutermost()) {
      frame.loopHead = loopHead;
      frame.iterationCount += loop.countsIterationOnEntry() ? 1 : 0;
    }
    if (loop.hasCondition()) {
      if (loopHead.loopSite == null) {
        loopHead.loopSite = new LoopSite(optimizer, loopHead.node);
      }
      if (loopHead.loopSite.countVisit() && hasNoVisibleSteps(loopHead)) {
        loopHead.loopSite.tryRunIterations(
            new TracedActivation(stepEmitter, frame, loop.isOutermost()));
      }
    }
  }

  private void onLoopConditionHeld(CallFrame frame, NodeMetadata loopHead, LoopSite site) {
    boolean isOutermost = loopHead == frame.loopHead;
    if (isOutermost && !requireNonNull(loopHead.loop).countsIterationOnEntry()) {
      frame.iterationCount++;
    }
    if (site.isProofDue()
        && hasNoVisibleSteps(loopHead)
        && site.isProvedEndless(requireNonNull(frame.locals))) {
      new TracedActivation(stepEmitter, frame, isOutermost).simulateEndlessLoop(agent);
    }
  }

  private boolean isReenteringStatement(CallFrame frame, NodeMetadata metadata) {
    if (!frame.resumeSpan.exists()) {
      return false;
    }
    SourceSection section = realm.sourceMapper.toOriginalSection(metadata.node.getSourceSection());
    boolean enclosesResumeSpan =
        section.getCharIndex() <= frame.resumeSpan.start()
            && frame.resumeSpan.end() <= section.getCharEndIndex();
    if (!enclosesResumeSpan || metadata.span.equals(frame.resumeSpan)) {
      frame.resumeSpan = SourceSpan.NONE;
    }
    return enclosesResumeSpan;
  }

  void exitStatement(NodeMetadata metadata, @Nullable Object result) {
    CallFrame frame = topFrame;
    if (frame != null && untracedDepth == 0) {
      if (result instanceof JSPromiseObject promise && metadata.node instanceof JSNewNode) {
        promiseSites.onPromiseReturned(metadata, frame, promise);
      }
      if (metadata.loopSite != null && result != null && JSRuntime.toBoolean(result)) {
        onLoopConditionHeld(frame, metadata, metadata.loopSite);
      }
      emitPendingStatement(frame);
      if (result != null && ExpressionCost.isLargeValue(result)) {
        agent.getClock().advanceBy(expressionCost.estimateNanos(metadata.node, result));
      }
    }
  }

  private void emitPendingStatement(CallFrame frame) {
    NodeMetadata statement = pendingStatement;
    if (statement != null) {
      pendingStatement = null;
      stepEmitter.onStatementExecuted(frame, statement);
    }
  }

  void enterCall(NodeMetadata metadata) {
    CallFrame frame = topFrame;
    if (frame != null && untracedDepth == 0) {
      stepEmitter.clearLastReturn();
      if (frame.foldUnit == null) {
        stepEmitter.beginFoldUnit(frame, metadata.foldUnit);
      }
      promiseSites.onCallEntered(metadata);
      frame.currentSpan = metadata.callSpan.exists() ? metadata.callSpan : frame.currentSpan;
    }
  }

  void exitCall(NodeMetadata metadata, @Nullable Object result) {
    CallFrame frame = topFrame;
    if (frame != null && untracedDepth == 0) {
      promiseSites.onCallExited(metadata, frame, result);
      stepEmitter.onCallReturned(frame, result);
      realm.promiseTracker.recordSettlementStep(false);
      frame.currentSpan =
          metadata.enclosingSpan.exists() ? metadata.enclosingSpan : frame.currentSpan;
    }
  }

  void enterBuiltIn(FunctionDescriptor callee) {
    CallFrame caller = topFrame;
    if (untracedDepth > 0) {
      return;
    }
    stepEmitter.clearLastReturn();
    if (caller != null
        && (caller.hiddenCallDepth > 0 || caller.isOpaque() || caller.isJobFrameFor(callee))) {
      if (caller.hiddenCallDepth++ == 0) {
        caller.hiddenCallee = callee;
      }
      if (callee.isPackageCode() && caller.depth + caller.hiddenCallDepth > MAX_STACK_DEPTH) {
        throw Errors.createRangeErrorStackOverflow();
      }
    } else {
      topFrame = new CallFrame(caller, callee, null);
    }
  }

  void exitBuiltIn(@Nullable Object result) {
    CallFrame frame = topFrame;
    if (frame == null || untracedDepth > 0) {
      return;
    }
    if (frame.hiddenCallDepth > 0) {
      frame.hiddenCallDepth--;
    } else if (frame.locals == null && frame.jobCard == null) {
      if (result instanceof JSPromiseObject promise
          && frame.parent != null
          && frame.parent.locals != null) {
        realm.promiseTracker.onPromiseReturned(promise, requireNonNull(frame.callee).name());
      }
      topFrame = frame.parent;
    }
  }

  @Override
  public void flushPendingSteps() {
    pendingStatement = null;
    stepEmitter.flushPendingSteps(topFrame);
  }

  @Override
  public void collectChanges(List<StepChange> changes) {
    stepEmitter.collectChanges(topFrame, changes);
  }

  @Override
  public SourceSpan getCurrentSpan() {
    return topFrame == null ? SourceSpan.NONE : topFrame.currentSpan;
  }

  @Override
  public void popDispatcherFrame() {
    if (topFrame != null
        && topFrame.jobCard != null
        && topFrame.callee == null
        && topFrame.hiddenCallDepth == 0) {
      topFrame = topFrame.parent;
    }
  }

  @Override
  public void runInFrame(@Nullable Card card, Runnable action) {
    CallFrame previousTop = topFrame;
    CallFrame frame = card == null ? previousTop : new CallFrame(previousTop, null, card);
    if (card != null) {
      topFrame = frame;
      settlementLocator.onJobStarted();
      stepEmitter.onJobFramePushed(frame);
    }
    realm
        .getErrorHandler()
        .runCatching(
            action,
            error -> {
              topFrame = previousTop;
              realm.getErrorHandler().reportUncaughtError(error);
            });
    boolean isJobFrameOnTop = topFrame == frame && card != null;
    topFrame = previousTop;
    if (isJobFrameOnTop) {
      agent
          .getStepRecorder()
          .recordStep(CoreText.JOB_FINISHED.toText(), requireNonNull(card).id(), SourceSpan.NONE);
    }
    realm.promiseTracker.recordSettlementStep(true);
    if (previousTop == null) {
      stepEmitter.flushPendingSteps(null);
    }
  }
}
