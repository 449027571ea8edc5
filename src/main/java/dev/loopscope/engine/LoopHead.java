package dev.loopscope.engine;

import com.oracle.truffle.api.nodes.LoopNode;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.nodes.control.GeneratorWrapperNode;
import org.jspecify.annotations.Nullable;

/**
 * The role of the statement that runs once in each iteration of a loop.
 *
 * @param hasCondition whether it is a condition rather than the head of a for-of or for-in loop
 * @param countsIterationOnEntry whether reaching it counts as an iteration regardless of its result
 * @param isOutermost whether the loop is not nested in another loop of the same function
 */
record LoopHead(boolean hasCondition, boolean countsIterationOnEntry, boolean isOutermost) {
  /** Returns the role of {@code statement} in its innermost {@code loop}, or null. */
  static @Nullable LoopHead of(Node statement, LoopNode loop, boolean isOutermost) {
    Object repeatingNode =
        loop.getRepeatingNode() instanceof GeneratorWrapperNode wrapper
            ? wrapper.getResumableNode()
            : loop.getRepeatingNode();
    Object conditionNode =
        GraalInternals.LOOP_CONDITION.isFieldOf(repeatingNode)
            ? GraalInternals.LOOP_CONDITION.get(repeatingNode)
            : null;
    for (Node ancestor = statement; ancestor != loop; ancestor = ancestor.getParent()) {
      if (ancestor == conditionNode) {
        boolean isDoWhile = repeatingNode.getClass().getSimpleName().startsWith("DoWhile");
        return new LoopHead(true, isDoWhile, isOutermost);
      }
    }
    SourceSection loopSection = loop.getParent().getSourceSection();
    return statement.getSourceSection().equals(loopSection)
        ? new LoopHead(false, true, isOutermost)
        : null;
  }
}
