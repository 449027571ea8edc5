package dev.loopscope.engine.numeric;

import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.frame.FrameDescriptor;
import com.oracle.truffle.api.frame.MaterializedFrame;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.access.ScopeFrameNode;
import com.oracle.truffle.js.nodes.function.BlockScopeNode;
import com.oracle.truffle.js.runtime.JSFrameUtil;
import com.oracle.truffle.js.runtime.util.InternalSlotId;
import org.jspecify.annotations.Nullable;

/** Locates variables in the engine's function and block frames. */
public final class FrameScopes {
  private static final String WITH_SLOT_PREFIX = ":with";

  private FrameScopes() {}

  /**
   * Returns the separate frame in which {@code block} stores the variables that closures capture,
   * or null.
   */
  public static @Nullable Frame findCapturedFrame(BlockScopeNode block, MaterializedFrame frame) {
    if (!(block instanceof BlockScopeNode.FrameBlockScopeNode frameBlock)) {
      return null;
    }
    Frame scope =
        block.getBlockScope(frame) instanceof Frame innermostFrame ? innermostFrame : null;
    while (scope != null && scope.getFrameDescriptor() != frameBlock.getFrameDescriptor()) {
      scope = getParentBlockFrame(scope);
    }
    return scope;
  }

  public static @Nullable Frame getParentBlockFrame(Frame block) {
    boolean hasParentSlot =
        getSlotCount(block) > 0
            && ScopeFrameNode.PARENT_SCOPE_IDENTIFIER.equals(
                block.getFrameDescriptor().getSlotName(0));
    return hasParentSlot && block.getValue(0) instanceof Frame outerFrame ? outerFrame : null;
  }

  public static int getSlotCount(Frame frame) {
    return frame.getFrameDescriptor().getNumberOfSlots();
  }

  /**
   * Returns the variable {@code name} that is in scope at {@code node}, or null if it is global.
   */
  static @Nullable VariableSlot findVariable(
      MaterializedFrame frame, Node node, TruffleString name) {
    for (Node scopeNode = JavaScriptNode.findBlockScopeNode(node);
        scopeNode instanceof BlockScopeNode block;
        scopeNode = JavaScriptNode.findBlockScopeNode(scopeNode.getParent())) {
      Frame capturedFrame = findCapturedFrame(block, frame);
      VariableSlot slot = capturedFrame == null ? null : findOwnSlot(capturedFrame, name);
      if (slot == null) {
        slot = findSlot(frame, block.getFrameStart(), block.getFrameEnd(), true, name);
      }
      if (slot != null) {
        return slot;
      }
    }
    VariableSlot slot = findOwnSlot(frame, name);
    return slot != null ? slot : findCapturedVariable(JSFrameUtil.getParentFrame(frame), name);
  }

  /** Returns the variable {@code name} of a closure, or null if it is global. */
  static @Nullable VariableSlot findCapturedVariable(Frame enclosingFrame, TruffleString name) {
    for (Frame outerFrame = enclosingFrame;
        outerFrame != JSFrameUtil.NULL_MATERIALIZED_FRAME;
        outerFrame = JSFrameUtil.getParentFrame(outerFrame)) {
      for (Frame block = outerFrame; block != null; block = getParentBlockFrame(block)) {
        VariableSlot slot = findOwnSlot(block, name);
        if (slot != null) {
          return slot;
        }
      }
    }
    return null;
  }

  private static @Nullable VariableSlot findOwnSlot(Frame frame, TruffleString name) {
    return findSlot(frame, 0, getSlotCount(frame), false, name);
  }

  private static @Nullable VariableSlot findSlot(
      Frame frame, int startIndex, int endIndex, boolean isBlockScope, TruffleString name) {
    FrameDescriptor descriptor = frame.getFrameDescriptor();
    for (int index = startIndex; index < endIndex; index++) {
      // A host can wrap a source in a with statement, which the syntax tree does not show.
      if (descriptor.getSlotName(index) instanceof InternalSlotId slotId
          && slotId.toString().startsWith(WITH_SLOT_PREFIX)) {
        return VariableSlot.ReadOnly.UNREADABLE;
      }
      if (descriptor.getSlotName(index) instanceof TruffleString slotName
          && slotName.hashCode() == name.hashCode()
          && slotName.equals(name)
          && (isBlockScope || !JSFrameUtil.isHoistedFromBlock(descriptor, index))) {
        return JSFrameUtil.isImportBinding(descriptor, index)
            ? VariableSlot.ReadOnly.UNREADABLE
            : new VariableSlot.InFrame(frame, index);
      }
    }
    return null;
  }
}
