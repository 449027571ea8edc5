package dev.loopscope.engine;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.frame.MaterializedFrame;
import com.oracle.truffle.js.nodes.function.BlockScopeNode;
import dev.loopscope.engine.numeric.FrameScopes;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.VariableScope;
import dev.loopscope.trace.VariableSelection;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Computes the changes between the last recorded call stack and variables and the current ones. */
final class StackDiffer {
  private final Realm realm;
  private final ScopeReader scopeReader;
  private final int suspendedCardId;
  private @Nullable SuspendedFrame suspendedFrame;
  private @Nullable CallFrame recordedTop;
  private List<VariableScope> recordedGlobals = List.of();

  /** The scopes of {@code frame} at one instant. A null {@code frame} denotes the global scope. */
  record ScopeSnapshot(@Nullable CallFrame frame, List<VariableScope> scopes) {}

  /** A copy of the {@code frame} of the request's suspended card, which has that card's id. */
  private record SuspendedFrame(CallFrame frame, Map<BlockScopeNode, Frame> blockFrames) {}

  StackDiffer(Realm realm, VariableSelection selection) {
    this.realm = realm;
    scopeReader = new ScopeReader(realm, selection.expandedPaths());
    suspendedCardId = selection.suspendedCardId();
  }

  /**
   * Keeps the scopes of {@code topFrame}, which awaits with {@code cardId}, if that is selected.
   */
  void onAwait(int cardId, @Nullable CallFrame topFrame) {
    CallFrame frame =
        cardId != suspendedCardId || topFrame == null ? null : topFrame.findTracedFrame();
    if (frame != null && frame.locals != null && frame.node != null) {
      var copy = new CallFrame(null, frame.callee, null);
      copy.cardId = cardId;
      copy.locals = frame.locals;
      copy.node = frame.node;
      suspendedFrame =
          new SuspendedFrame(copy, ScopeReader.findBlockFrames(frame.locals, frame.node));
    }
  }

  void onResume(Frame locals) {
    if (suspendedFrame != null && suspendedFrame.frame().isFrameOf(locals)) {
      suspendedFrame = null;
    }
  }

  /** Sets {@code topFrame} as already recorded, for a step whose own change pushed it. */
  void setRecordedTop(@Nullable CallFrame topFrame) {
    recordedTop = topFrame;
  }

  /**
   * Reads the variables for the step {@code stepOffset} positions after the next one, if that step
   * must include variables.
   */
  List<ScopeSnapshot> captureScopes(@Nullable CallFrame topFrame, int stepOffset) {
    if (!realm.getAgent().getTraceBuffer().shouldCaptureVariables(stepOffset)) {
      return List.of();
    }
    var snapshots = new ArrayList<ScopeSnapshot>();
    for (CallFrame frame = topFrame;
        frame != null && snapshots.size() < RecordingRequest.MAX_VARIABLE_FRAMES;
        frame = frame.parent) {
      if (frame.locals != null && frame.node != null) {
        MaterializedFrame locals = frame.locals;
        snapshots.add(readFrame(frame, block -> FrameScopes.findCapturedFrame(block, locals)));
      }
    }
    if (suspendedFrame != null) {
      snapshots.add(readFrame(suspendedFrame.frame(), suspendedFrame.blockFrames()::get));
    }
    snapshots.add(new ScopeSnapshot(null, scopeReader.readGlobalScopes()));
    return snapshots;
  }

  private ScopeSnapshot readFrame(
      CallFrame frame, Function<BlockScopeNode, @Nullable Frame> blockFrameFinder) {
    return new ScopeSnapshot(
        frame,
        scopeReader.readScopes(
            requireNonNull(frame.locals), requireNonNull(frame.node), blockFrameFinder));
  }

  void appendChanges(
      @Nullable CallFrame topFrame, List<ScopeSnapshot> snapshots, List<StepChange> changes) {
    if (topFrame != recordedTop) {
      appendFrameChanges(topFrame, changes);
    }
    for (ScopeSnapshot snapshot : snapshots) {
      CallFrame frame = snapshot.frame();
      if (!snapshot.scopes().equals(frame == null ? recordedGlobals : frame.recordedScopes)) {
        changes.add(
            new StepChange.ScopesChanged(frame == null ? 0 : frame.cardId, snapshot.scopes()));
        if (frame == null) {
          recordedGlobals = snapshot.scopes();
        } else {
          frame.recordedScopes = snapshot.scopes();
        }
      }
    }
  }

  private void appendFrameChanges(@Nullable CallFrame topFrame, List<StepChange> changes) {
    var pushedFrames = new ArrayDeque<CallFrame>();
    int poppedCount = 0;
    CallFrame oldFrame = recordedTop;
    for (CallFrame newFrame = topFrame; newFrame != oldFrame; ) {
      if (oldFrame != null && (newFrame == null || oldFrame.depth >= newFrame.depth)) {
        poppedCount++;
        oldFrame = oldFrame.parent;
      } else {
        pushedFrames.push(requireNonNull(newFrame));
        newFrame = newFrame.parent;
      }
    }
    if (poppedCount > 0) {
      changes.add(new StepChange.FramesPopped(poppedCount));
    }
    for (CallFrame frame : pushedFrames) {
      changes.add(new StepChange.FramePushed(createFrameCard(frame)));
    }
    recordedTop = topFrame;
  }

  private Card createFrameCard(CallFrame frame) {
    frame.recordedScopes = List.of();
    if (frame.jobCard != null) {
      return frame.jobCard;
    }
    FunctionDescriptor callee = requireNonNull(frame.callee);
    frame.cardId = realm.getAgent().getTraceBuffer().allocateCardId();
    return new Card(
        frame.cardId,
        callee.kind(),
        callee.getLabel(),
        LocalizableText.ofLiteral(callee.moduleName()),
        callee.sourceSpan(),
        frame.callSite,
        0,
        "",
        null,
        0,
        frame.resultPromiseId);
  }
}
