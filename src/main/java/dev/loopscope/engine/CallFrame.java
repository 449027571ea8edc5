package dev.loopscope.engine;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.frame.MaterializedFrame;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.js.runtime.JSFrameUtil;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.VariableScope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A frame on the call stack: a function of the snippet, a built-in that it called, or a job. */
final class CallFrame {
  final @Nullable CallFrame parent;
  final int depth;
  final SourceSpan callSite;

  /** The card of the job, if the event loop pushed this frame. */
  final @Nullable Card jobCard;

  /**
   * The running function. For a job frame, it is null until the job calls the function that its
   * card names.
   */
  @Nullable FunctionDescriptor callee;

  /** The id of the frame's card, or 0 until a step includes the frame. */
  int cardId;

  SourceSpan currentSpan;

  /** The promise id of the innermost async call at or below this frame, or 0. */
  int asyncCallId;

  /** The id of the promise that this frame's completion resolves or rejects, or 0. */
  int resultPromiseId;

  /** The results of the async callbacks of the built-in that this frame is calling, or null. */
  @Nullable List<Integer> callbackPromiseIds;

  /** The first promise that a built-in's frame created, which is its result if it returns one. */
  @Nullable JSPromiseObject createdPromise;

  /**
   * The engine frame, if this frame runs snippet code. {@code node} determines its open block
   * scopes.
   */
  @Nullable MaterializedFrame locals;

  @Nullable Node node;
  List<VariableScope> recordedScopes = List.of();

  /** The number of active built-in and module calls above this frame that are not displayed. */
  int hiddenCallDepth;

  /** The outermost of those calls, such as the package function that a job resumes. */
  @Nullable FunctionDescriptor hiddenCallee;

  /** The span at which the function was suspended, while it re-enters the enclosing statements. */
  SourceSpan resumeSpan = SourceSpan.NONE;

  /**
   * The current statement or outermost loop, which is the unit of folding. The following fields
   * hold the counters at its start.
   */
  @Nullable Object foldUnit;

  long foldUnitStartStep;
  long foldUnitStartNanos;
  long foldUnitStartCallCount;
  long iterationCount;
  @Nullable NodeMetadata loopHead;

  CallFrame(
      @Nullable CallFrame parent, @Nullable FunctionDescriptor callee, @Nullable Card jobCard) {
    this.parent = parent;
    this.callee = callee;
    this.jobCard = jobCard;
    depth = parent == null ? 1 : parent.depth + 1;
    callSite = parent == null ? SourceSpan.NONE : parent.currentSpan;
    currentSpan = jobCard == null ? callSite : jobCard.callSite();
    cardId = jobCard == null ? 0 : jobCard.id();
    asyncCallId = parent == null ? 0 : parent.asyncCallId;
    resultPromiseId = jobCard == null ? 0 : jobCard.targetPromiseId();
  }

  /**
   * Returns whether this is a job frame that has not yet called its callback and {@code function}
   * is that callback.
   */
  boolean isJobFrameFor(FunctionDescriptor function) {
    if (jobCard == null || callee != null || hiddenCallDepth > 0) {
      return false;
    }
    boolean isScript = jobCard.kind() == Card.Kind.SCRIPT && function.kind() == Card.Kind.SCRIPT;
    return function.sourceSpan().exists()
        ? isScript || function.sourceSpan().equals(jobCard.sourceSpan())
        : (isScript && !jobCard.sourceSpan().exists())
            || function.getLabel().equals(jobCard.label());
  }

  /** Returns the function data of a frame that runs snippet code. */
  JSFunctionData getFunctionData() {
    return JSFrameUtil.getFunctionObject(requireNonNull(locals)).getFunctionData();
  }

  /** Returns whether this is the frame of an async function of the snippet, and no generator. */
  boolean isAsyncCall() {
    return getFunctionData().isAsync()
        && !getFunctionData().isGenerator()
        && requireNonNull(callee).kind() == Card.Kind.FUNCTION;
  }

  boolean isFrameOf(Frame engineFrame) {
    return locals != null && locals.getArguments() == engineFrame.getArguments();
  }

  /**
   * Returns whether built-in and module calls from this frame are hidden as implementation details.
   */
  boolean isOpaque() {
    return callee == null
        ? jobCard != null && jobCard.kind() == Card.Kind.MODULE
        : !callee.isTraced();
  }

  /** Returns the nearest frame at or below this one that runs snippet code, or null. */
  @Nullable CallFrame findTracedFrame() {
    CallFrame frame = this;
    while (frame != null && frame.locals == null) {
      frame = frame.parent;
    }
    return frame;
  }
}
