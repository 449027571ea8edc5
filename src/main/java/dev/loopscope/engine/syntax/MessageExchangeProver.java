package dev.loopscope.engine.syntax;

import com.oracle.js.parser.ir.BaseNode;
import com.oracle.js.parser.ir.BinaryNode;
import com.oracle.js.parser.ir.CallNode;
import com.oracle.js.parser.ir.Expression;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.LiteralNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Proves that every message that a source receives causes it to post another to a listener. */
final class MessageExchangeProver {
  /** The names through which code can remove a listener. */
  private static final Set<String> REMOVING_NAMES =
      Set.of("removeEventListener", "removeListener", "removeAllListeners", "off", "once");

  private final SyntaxTree tree;
  private final ConstantResolver constants;
  private final CycleProver cycleProver;
  private final Set<String> usedNames;
  private final List<Listener> listeners = new ArrayList<>();

  /** A null component is one that is not constant. */
  private record Listener(@Nullable String endpointPath, @Nullable FunctionNode callback) {}

  MessageExchangeProver(SyntaxTree tree, Set<String> assignedNames, Set<String> usedNames) {
    this.tree = tree;
    this.usedNames = usedNames;
    constants = new ConstantResolver(tree, assignedNames);
    cycleProver = new CycleProver(tree, assignedNames, usedNames);
    tree.findNodes(Expression.class).forEach(this::collectListener);
  }

  boolean hasListener() {
    return !listeners.isEmpty();
  }

  boolean repliesToEveryMessage() {
    return REMOVING_NAMES.stream().noneMatch(usedNames::contains)
        && listeners.stream().allMatch(this::alwaysReplies);
  }

  private void collectListener(Expression node) {
    if (node instanceof BinaryNode assignment
        && assignment.isAssignment()
        && LoadedSources.getName(assignment.getLhs()).equals("onmessage")) {
      listeners.add(
          new Listener(
              getEndpointPath(assignment.getLhs()),
              constants.resolveFunction(assignment.getRhs())));
    } else if (node instanceof CallNode call
        && Set.of("addEventListener", "addListener", "on")
            .contains(LoadedSources.getName(call.getFunction()))
        && call.getArgs().size() >= 2
        && call.getArgs().getFirst() instanceof LiteralNode<?> type
        && type.isString()
        && type.getString().equals("message")) {
      listeners.add(
          new Listener(
              getEndpointPath(call.getFunction()),
              constants.resolveFunction(call.getArgs().get(1))));
    }
  }

  /** Returns the path of the object that owns {@code member}, which is "" for a global. */
  private @Nullable String getEndpointPath(Expression member) {
    return member instanceof BaseNode access ? constants.getConstantPath(access.getBase()) : "";
  }

  private boolean alwaysReplies(Listener listener) {
    FunctionNode callback = listener.callback();
    return callback != null
        && listener.endpointPath() != null
        && alwaysPostsMessage(callback, listener.endpointPath(), new HashSet<>());
  }

  private boolean alwaysPostsMessage(
      FunctionNode function, String endpointPath, Set<FunctionNode> visitedFunctions) {
    return visitedFunctions.add(function)
        && cycleProver.alwaysResumes(function.getBody())
        && (new ControlFlow(tree)
                .listUnconditionalCalls(function).stream()
                    .filter(call -> LoadedSources.getName(call.getFunction()).equals("postMessage"))
                    .anyMatch(
                        call -> reachesListener(getEndpointPath(call.getFunction()), endpointPath))
            || cycleProver.findSuccessors(function).stream()
                .anyMatch(
                    successor -> alwaysPostsMessage(successor, endpointPath, visitedFunctions)));
  }

  /**
   * Returns whether a message posted on {@code senderPath} goes to the other port of a channel that
   * has a listener here, or back to the sender of the message that {@code receiverPath} received.
   */
  private boolean reachesListener(@Nullable String senderPath, String receiverPath) {
    if (senderPath == null || !(senderPath.endsWith("port1") || senderPath.endsWith("port2"))) {
      return receiverPath.equals(senderPath);
    }
    String entangledPath =
        senderPath.substring(0, senderPath.length() - 1) + (senderPath.endsWith("1") ? "2" : "1");
    return listeners.stream().anyMatch(listener -> entangledPath.equals(listener.endpointPath()));
  }
}
