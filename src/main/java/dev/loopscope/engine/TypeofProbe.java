package dev.loopscope.engine;

import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.frame.FrameInstance;
import com.oracle.truffle.api.instrumentation.InstrumentableNode;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.access.GlobalPropertyNode;
import com.oracle.truffle.js.nodes.access.GlobalScopeVarWrapperNode;
import com.oracle.truffle.js.nodes.access.OptionalChainNode;
import com.oracle.truffle.js.nodes.access.PropertyNode;
import com.oracle.truffle.js.nodes.access.ReadElementNode;
import com.oracle.truffle.js.nodes.binary.JSTypeofIdenticalNode;
import com.oracle.truffle.js.nodes.function.JSFunctionCallNode;
import com.oracle.truffle.js.nodes.unary.TypeOfNode;

/** Tells a host getter whether the snippet needs only the type of its result. */
public final class TypeofProbe {
  private TypeofProbe() {}

  /**
   * Returns whether the property read that called the running getter is a {@code typeof} operand.
   */
  public static boolean isReadingOperand() {
    Node node = Truffle.getRuntime().iterateFrames(FrameInstance::getCallNode, 1);
    while (node != null
        && !(node instanceof PropertyNode
            || node instanceof GlobalPropertyNode
            || node instanceof ReadElementNode)) {
      // A call expression has a source range, unlike the node that calls a getter.
      if (node instanceof JSFunctionCallNode call && call.hasSourceSection()) {
        return false;
      }
      node = node.getParent();
    }
    Node consumer = node == null ? null : node.getParent();
    while (consumer != null && isTransparent(consumer)) {
      consumer = consumer.getParent();
    }
    return consumer instanceof TypeOfNode || consumer instanceof JSTypeofIdenticalNode;
  }

  /** Returns whether {@code node} only passes on the value of its child. */
  private static boolean isTransparent(Node node) {
    return node instanceof InstrumentableNode.WrapperNode
        || !(node instanceof JavaScriptNode)
        || node instanceof GlobalScopeVarWrapperNode
        || node instanceof OptionalChainNode
        || node instanceof OptionalChainNode.OptionalTargetableNode;
  }
}
