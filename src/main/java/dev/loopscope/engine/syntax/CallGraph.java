package dev.loopscope.engine.syntax;

import static java.util.Objects.requireNonNull;

import com.oracle.js.parser.ir.AccessNode;
import com.oracle.js.parser.ir.BinaryNode;
import com.oracle.js.parser.ir.CallNode;
import com.oracle.js.parser.ir.Expression;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.IdentNode;
import com.oracle.js.parser.ir.JoinPredecessorExpression;
import com.oracle.js.parser.ir.Node;
import com.oracle.js.parser.ir.PropertyNode;
import com.oracle.js.parser.ir.ReturnNode;
import com.oracle.js.parser.ir.VarNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Links the calls of one source to its functions. MODEL: a method is matched by name alone, so a
 * call can have several targets, or none if its function is in another source.
 */
final class CallGraph {
  final SyntaxTree tree;

  private final Map<String, List<FunctionNode>> methodsByName = new HashMap<>();
  private final Map<String, List<Node>> accessesByProperty = new HashMap<>();

  CallGraph(SyntaxTree tree) {
    this.tree = tree;
    for (Node node : tree.findNodes(Node.class)) {
      if (node instanceof AccessNode access) {
        accessesByProperty
            .computeIfAbsent(access.getProperty(), key -> new ArrayList<>())
            .add(node);
      } else if (node instanceof FunctionNode function && !function.isClassFieldInitializer()) {
        String name = getPropertyName(function);
        if (!name.isEmpty()) {
          methodsByName.computeIfAbsent(name, key -> new ArrayList<>()).add(function);
        }
      }
    }
  }

  /** Returns the parent of {@code node}, skipping the parser's wrappers of branch operands. */
  @Nullable Node getParent(Node node) {
    Node parent = tree.getParent(node);
    return parent instanceof JoinPredecessorExpression ? getParent(parent) : parent;
  }

  /** Returns the function, or the root, that contains {@code node}. */
  FunctionNode getFunction(Node node) {
    return requireNonNull(tree.findAncestor(node, FunctionNode.class));
  }

  /** Returns the call of which {@code node} is an argument, or null. */
  @Nullable CallNode findReceivingCall(Node node) {
    return getParent(node) instanceof CallNode call && !call.getFunction().equals(node)
        ? call
        : null;
  }

  /** Returns the call of a method of {@code receiver}, or null. */
  @Nullable CallNode findChainedCall(Node receiver) {
    return getParent(receiver) instanceof AccessNode method
            && getParent(method) instanceof CallNode call
            && call.getFunction().equals(method)
        ? call
        : null;
  }

  /** Returns every expression that reads or assigns a property named {@code name}. */
  List<Node> getAccesses(String name) {
    return accessesByProperty.getOrDefault(name, List.of());
  }

  @Nullable Binding findBinding(Node node) {
    return node instanceof IdentNode identifier ? tree.resolveIdentifier(identifier) : null;
  }

  /** Returns the functions that {@code value} can denote. */
  List<FunctionNode> resolveFunctions(Expression value) {
    Binding binding = findBinding(value);
    return switch (binding == null ? value : binding.getConstantInitializer()) {
      case FunctionNode function -> List.of(function);
      case AccessNode method -> methodsByName.getOrDefault(method.getProperty(), List.of());
      case null, default -> List.of();
    };
  }

  /** Returns whether {@code call} invokes a parameter, a loop variable or a computed function. */
  boolean isIndirectCall(CallNode call) {
    Binding binding = findBinding(call.getFunction());
    if (binding == null) {
      return SyntaxNodes.getCalleeName(call).isEmpty()
          && !(call.getFunction() instanceof FunctionNode);
    }
    return !binding.isFree()
        && resolveFunctions(call.getFunction()).isEmpty()
        && !tree.getRoot().equals(binding.getDeclaringFunction());
  }

  /** Returns the expressions that denote {@code function}: itself, and the uses of its name. */
  List<Node> findReferences(FunctionNode function) {
    var references = new ArrayList<Node>(List.of(function));
    Binding binding =
        getParent(function) instanceof VarNode declaration
            ? findBinding(declaration.getName())
            : null;
    if (binding != null) {
      references.addAll(binding.getReferences());
    } else if (methodsByName.getOrDefault(getPropertyName(function), List.of()).size() == 1) {
      references.addAll(getAccesses(getPropertyName(function)));
    }
    return references;
  }

  /** Returns the uses of the simple parameter of {@code function} at {@code index}. */
  List<IdentNode> findParameterReferences(FunctionNode function, int index) {
    if (index < 0 || index >= function.getParameters().size()) {
      return List.of();
    }
    String name = function.getParameters().get(index).getName();
    return SyntaxNodes.streamAllNodes(function)
        .map(this::findBinding)
        .filter(Objects::nonNull)
        .filter(
            binding ->
                binding.getName().equals(name) && function.equals(binding.getDeclaringFunction()))
        .findFirst()
        .map(Binding::getReferences)
        .orElse(List.of());
  }

  /** Returns the property that is defined as {@code value}, or "". */
  private String getPropertyName(Node value) {
    return switch (getParent(value)) {
      case PropertyNode property when property.getKey() != null && !property.isComputed() ->
          Objects.toString(property.getKeyName(), "");
      case BinaryNode assignment
          when assignment.isAssignment() && assignment.getLhs() instanceof AccessNode target ->
          target.getProperty();
      case ReturnNode result when getFunction(result).isClassFieldInitializer() ->
          getPropertyName(getFunction(result));
      case null, default -> "";
    };
  }
}
