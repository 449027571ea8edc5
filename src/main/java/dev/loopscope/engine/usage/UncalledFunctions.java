package dev.loopscope.engine.usage;

import com.oracle.js.parser.ir.AccessNode;
import com.oracle.js.parser.ir.BinaryNode;
import com.oracle.js.parser.ir.CallNode;
import com.oracle.js.parser.ir.ClassElement;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.IdentNode;
import com.oracle.js.parser.ir.Node;
import com.oracle.js.parser.ir.ReturnNode;
import com.oracle.js.parser.ir.UnaryNode;
import com.oracle.js.parser.ir.VarNode;
import dev.loopscope.engine.syntax.Binding;
import dev.loopscope.engine.syntax.SyntaxTree;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the entry points of a source whose top level defines functions and uses none of them. */
public final class UncalledFunctions {
  private final SyntaxTree tree;

  private UncalledFunctions(SyntaxTree tree) {
    this.tree = tree;
  }

  /**
   * Returns, by name, a statement that calls each function that no other one uses. Returns none if
   * the top level of {@code code} does anything with a function but declare or export it.
   */
  public static Map<String, String> generateCalls(String code) {
    SyntaxTree tree = SyntaxTree.parse(code);
    return tree == null ? Map.of() : new UncalledFunctions(tree).generateCalls();
  }

  private Map<String, String> generateCalls() {
    if (tree.findNodes(CallNode.class).stream()
        .anyMatch(call -> isAtTopLevel(call) && !isSetupCall(call))) {
      return Map.of();
    }
    var callsByName = new LinkedHashMap<String, String>();
    for (FunctionNode function : tree.findNodes(FunctionNode.class)) {
      if (!isAtTopLevel(function)) {
        continue;
      }
      VarNode declaration = tree.findAncestor(function, VarNode.class);
      Binding binding = declaration == null ? null : tree.resolveIdentifier(declaration.getName());
      Node parent = tree.getParent(function);
      if (binding == null || !(parent instanceof VarNode || parent instanceof ClassElement)) {
        return Map.of();
      }
      List<IdentNode> uses =
          binding.getReferences().stream().filter(reference -> !isExport(reference)).toList();
      if (uses.stream().anyMatch(this::isAtTopLevel)) {
        return Map.of();
      }
      if (parent instanceof VarNode
          && binding.getName().matches("[\\p{L}_$][\\p{L}\\w$]*")
          && SyntaxTree.listNodes(function, node -> true).containsAll(uses)) {
        callsByName.put(binding.getName(), generateCall(binding.getName(), function));
      }
    }
    return callsByName;
  }

  private boolean isAtTopLevel(Node node) {
    return tree.getRoot().equals(tree.findAncestor(node, FunctionNode.class));
  }

  /**
   * Returns whether {@code call} only prepares a value: a constructor, {@code require}, or an
   * initializer.
   */
  private boolean isSetupCall(CallNode call) {
    return call.isNew()
        || ValueFlowTracer.getCalleeName(call).equals("require")
        || tree.getParent(call) instanceof VarNode;
  }

  private boolean isExport(IdentNode reference) {
    BinaryNode assignment = tree.findAncestor(reference, BinaryNode.class);
    return ValueFlowTracer.findCallOf(tree, reference) == null
        && tree.findAncestor(reference, CallNode.class) == null
        && assignment != null
        && assignment.getLhs() instanceof AccessNode target
        && target.getBase() instanceof IdentNode base
        && base.getName().matches("module|exports");
  }

  private String generateCall(String name, FunctionNode function) {
    var arguments = new ArrayList<String>();
    for (int i = 0; i < function.getLength(); i++) {
      var shape =
          new ValueShape(
              i < function.getParameters().size()
                  ? function.getParameters().get(i).getName()
                  : "argument");
      new ValueFlowTracer(tree).traceParameter(function, i, shape, false);
      arguments.add(shape.formatExpression(1));
    }
    String call = name + "(" + String.join(", ", arguments) + ")";
    List<Node> results =
        tree.findNodes(ReturnNode.class).stream()
            .filter(statement -> function.equals(tree.findAncestor(statement, FunctionNode.class)))
            .<Node>map(ReturnNode::getExpression)
            .filter(result -> result != null)
            .toList();
    if (results.isEmpty()) {
      return call + ";";
    }
    return (function.isAsync() && !function.isGenerator())
            || results.stream().allMatch(UncalledFunctions::createsPromise)
        ? call + ".then(console.log);"
        : "console.log(" + call + ");";
  }

  private static boolean createsPromise(Node expression) {
    Node operand = expression instanceof UnaryNode unary ? unary.getExpression() : expression;
    return operand instanceof CallNode call
        && ValueFlowTracer.getCalleeName(call)
            .matches("fetch|Promise\\b.*|.*\\.(?:then|catch|finally)");
  }
}
