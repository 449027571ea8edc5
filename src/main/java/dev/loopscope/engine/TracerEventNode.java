package dev.loopscope.engine;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.EventContext;
import com.oracle.truffle.api.instrumentation.ExecutionEventNode;
import com.oracle.truffle.api.instrumentation.StandardTags;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.js.nodes.control.YieldException;
import com.oracle.truffle.js.nodes.unary.JSNotNode;
import com.oracle.truffle.js.runtime.GraalJSException;
import com.oracle.truffle.js.runtime.JSException;
import com.oracle.truffle.js.runtime.JSFrameUtil;
import dev.loopscope.engine.numeric.FunctionSite;
import dev.loopscope.engine.v8.V8Compatibility;
import dev.loopscope.loop.RunAbortedException;
import org.jspecify.annotations.Nullable;

/**
 * Notifies the {@link ExecutionTracer} when a function body, statement or call in the snippet runs.
 */
final class TracerEventNode extends ExecutionEventNode {
  final NodeMetadata metadata;
  private final Realm realm;
  private final ExecutionTracer tracer;
  private final EventContext context;
  private final boolean isFunctionBody;
  private final boolean isStatement;
  private final boolean isCall;
  private final @Nullable FunctionSite functionSite;
  private @Nullable FunctionDescriptor callee;

  /** Thrown to skip a function body whose {@link #compiledResult} is known. */
  private @Nullable Error unwindError;

  private @Nullable Object compiledResult;

  TracerEventNode(Realm realm, EventContext context) {
    this.realm = realm;
    this.context = context;
    tracer = realm.tracer;
    isFunctionBody = context.hasTag(StandardTags.RootBodyTag.class);
    isStatement =
        context.hasTag(StandardTags.StatementTag.class)
            && !isNegatedComparison(context.getInstrumentedNode());
    isCall = context.hasTag(StandardTags.CallTag.class);
    functionSite = isFunctionBody ? new FunctionSite(tracer.getOptimizer()) : null;
    metadata =
        new NodeMetadata(
            realm.getProgramParser(), context.getInstrumentedNode(), isStatement, isCall);
  }

  /** GraalJS represents {@code a !== b} as {@code !(a === b)}, and gives both nodes its tags. */
  private static boolean isNegatedComparison(Node node) {
    Node wrapper = node.getParent();
    return wrapper.getParent() instanceof JSNotNode negation
        && node.getSourceSection().equals(negation.getSourceSection());
  }

  @Override
  protected void onEnter(VirtualFrame frame) {
    try {
      if (functionSite != null) {
        if (callee == null) {
          callee =
              realm.functionDescriptors.getDescriptor(JSFrameUtil.getFunctionObjectNoCast(frame));
        }
        tracer.enterFunction(callee, metadata, frame.materialize());
        compiledResult = tracer.tryRunCompiled(functionSite, metadata, frame);
        if (compiledResult != null) {
          unwindError = unwindError == null ? context.createUnwind(null) : unwindError;
          throw unwindError;
        }
      }
      if (isStatement) {
        tracer.enterStatement(metadata, frame);
      }
      if (isCall) {
        tracer.enterCall(metadata);
      }
    } catch (RunAbortedException | JSException e) {
      throw context.createError(e);
    }
  }

  @Override
  protected void onReturnValue(VirtualFrame frame, @Nullable Object result) {
    try {
      if (isCall) {
        tracer.exitCall(metadata, result);
      }
      if (isStatement) {
        tracer.exitStatement(metadata, result);
      }
      if (isFunctionBody) {
        tracer.exitFunction(frame, null);
      }
    } catch (RunAbortedException e) {
      throw context.createError(e);
    }
  }

  @Override
  protected void onReturnExceptional(VirtualFrame frame, Throwable exception) {
    if (exception instanceof RunAbortedException || exception == unwindError) {
      return;
    }
    V8Compatibility.translateError(exception, context.getInstrumentedNode());
    if (!isFunctionBody || isStatement || isCall) {
      tracer.settlementLocator.onExceptionPropagated(exception, metadata.callSpan);
    }
    if (exception instanceof GraalJSException error && metadata.span.exists()) {
      realm.getErrorHandler().notifyErrorThrown(error, metadata.node.getSourceSection());
    }
    try {
      if (isStatement && !(exception instanceof YieldException)) {
        tracer.exitStatement(metadata, null);
      }
      if (isFunctionBody) {
        tracer.exitFunction(frame, exception);
      }
    } catch (RunAbortedException e) {
      throw context.createError(e);
    }
  }

  @Override
  protected @Nullable Object onUnwind(VirtualFrame frame, @Nullable Object info) {
    return compiledResult;
  }
}
