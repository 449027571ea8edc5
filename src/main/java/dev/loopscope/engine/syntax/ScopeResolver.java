package dev.loopscope.engine.syntax;

import com.oracle.js.parser.TokenType;
import com.oracle.js.parser.ir.BinaryNode;
import com.oracle.js.parser.ir.Block;
import com.oracle.js.parser.ir.CallNode;
import com.oracle.js.parser.ir.CatchNode;
import com.oracle.js.parser.ir.ClassElement;
import com.oracle.js.parser.ir.ClassNode;
import com.oracle.js.parser.ir.ForNode;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.IdentNode;
import com.oracle.js.parser.ir.LexicalContext;
import com.oracle.js.parser.ir.LiteralNode;
import com.oracle.js.parser.ir.Node;
import com.oracle.js.parser.ir.ObjectNode;
import com.oracle.js.parser.ir.PropertyNode;
import com.oracle.js.parser.ir.Scope;
import com.oracle.js.parser.ir.Symbol;
import com.oracle.js.parser.ir.UnaryNode;
import com.oracle.js.parser.ir.VarNode;
import com.oracle.js.parser.ir.WithNode;
import com.oracle.js.parser.ir.visitor.NodeVisitor;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Traverses a tree once, and records each node's parent and each identifier's {@link Binding}. */
final class ScopeResolver extends NodeVisitor<LexicalContext> {
  final List<Node> nodes = new ArrayList<>();
  final IdentityHashMap<Node, Node> parents = new IdentityHashMap<>();
  final IdentityHashMap<IdentNode, Binding> bindings = new IdentityHashMap<>();
  final Map<String, Binding> freeBindings = new LinkedHashMap<>();
  boolean hasDynamicScope;

  private final Deque<Node> ancestors = new ArrayDeque<>();
  private final IdentityHashMap<Symbol, Binding> declaredBindings = new IdentityHashMap<>();
  private final IdentityHashMap<Scope, FunctionNode> scopeFunctions = new IdentityHashMap<>();

  ScopeResolver() {
    super(new LexicalContext());
  }

  @Override
  protected boolean enterDefault(Node node) {
    nodes.add(node);
    if (!ancestors.isEmpty()) {
      parents.put(node, ancestors.getFirst());
    }
    switch (node) {
      case IdentNode identifier -> resolveIdentifier(identifier);
      case Block block -> scopeFunctions.put(block.getScope(), lc.getCurrentFunction());
      case ClassNode type -> scopeFunctions.put(type.getClassHeadScope(), lc.getCurrentFunction());
      case CallNode call -> hasDynamicScope |= call.isEval();
      default -> hasDynamicScope |= node instanceof WithNode;
    }
    ancestors.push(node);
    return true;
  }

  @Override
  protected Node leaveDefault(Node node) {
    ancestors.pop();
    return node;
  }

  private void resolveIdentifier(IdentNode identifier) {
    Node parent = ancestors.getFirst();
    if (!isVariable(identifier, parent)) {
      return;
    }
    Binding binding = findBinding(identifier.getName());
    bindings.put(identifier, binding);
    if (parent instanceof VarNode declaration && declaration.getName().equals(identifier)) {
      binding.declarations.add(declaration);
      return;
    }
    Node writer = findWriter(identifier);
    boolean isInitialization =
        writer != null
            && (writer.isTokenType(TokenType.ASSIGN_INIT) || writer instanceof CatchNode);
    if (!isInitialization) {
      binding.references.add(identifier);
      if (writer != null) {
        binding.assignments.add(identifier);
      }
    }
  }

  private static boolean isVariable(IdentNode identifier, Node parent) {
    return !identifier.isThis()
        && !identifier.isSuper()
        && !identifier.isMetaProperty()
        && !identifier.isPrivate()
        && !identifier.isPropertyName()
        && !(parent instanceof ClassElement element
            && !element.isComputed()
            && identifier.equals(element.getKey()))
        && !(parent instanceof ClassNode type && identifier.equals(type.getIdent()))
        && !(parent instanceof CallNode call
            && call.isImport()
            && identifier.equals(call.getFunction()));
  }

  private Binding findBinding(String name) {
    for (Scope scope = lc.getCurrentScope(); scope != null; scope = scope.getParent()) {
      Symbol symbol = scope.getExistingSymbol(name);
      if (symbol != null) {
        FunctionNode function = scopeFunctions.get(scope);
        return declaredBindings.computeIfAbsent(symbol, key -> new Binding(name, key, function));
      }
    }
    return freeBindings.computeIfAbsent(name, key -> new Binding(key, null, null));
  }

  /** Returns the node that writes to {@code target}, directly or through a pattern. */
  private @Nullable Node findWriter(Node target) {
    Node parent = parents.get(target);
    return switch (parent) {
      case BinaryNode binary when binary.isAssignment() && target.equals(binary.getLhs()) -> {
        Node patternWriter = findWriter(binary); // The assignment may be a default value.
        yield patternWriter == null ? binary : patternWriter;
      }
      case UnaryNode unary when unary.isAssignment() -> unary;
      case UnaryNode unary
          when unary.isTokenType(TokenType.SPREAD_ARRAY)
              || unary.isTokenType(TokenType.SPREAD_OBJECT) ->
          findWriter(unary);
      case ForNode loop when loop.isForInOrOf() && target.equals(loop.getInit()) -> loop;
      case CatchNode clause when !target.equals(clause.getBody()) -> clause;
      case PropertyNode property when property.isRest() || target.equals(property.getValue()) ->
          findWriter(property);
      case ObjectNode object -> findWriter(object);
      case LiteralNode<?> array -> findWriter(array);
      case null, default -> null;
    };
  }
}
