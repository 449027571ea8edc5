package dev.loopscope.engine.syntax;

import com.oracle.js.parser.ir.AccessNode;
import com.oracle.js.parser.ir.CallNode;
import com.oracle.js.parser.ir.Expression;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.IdentNode;
import com.oracle.js.parser.ir.ObjectNode;
import com.oracle.js.parser.ir.PropertyNode;
import com.oracle.js.parser.ir.ReturnNode;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the variable, function or global that an expression always denotes. */
final class ConstantResolver {
  private final SyntaxTree tree;
  private final Set<String> assignedNames;

  /** {@code assignedNames} has the properties and free variables that any source assigns. */
  ConstantResolver(SyntaxTree tree, Set<String> assignedNames) {
    this.tree = tree;
    this.assignedNames = assignedNames;
  }

  /** Returns the variable that {@code value} names, unless any source assigns it. */
  @Nullable Binding findConstantBinding(Expression value) {
    Binding binding =
        value instanceof IdentNode identifier ? tree.resolveIdentifier(identifier) : null;
    return binding == null || binding.isAssigned() || assignedNames.contains(binding.getName())
        ? null
        : binding;
  }

  /** Returns the initializer of {@code value} if it is a constant variable, or else itself. */
  @Nullable Expression resolveVariable(Expression value) {
    Binding binding = findConstantBinding(value);
    return binding == null ? value : binding.getConstantInitializer();
  }

  /** Returns the function that {@code value} always is, unless it is a generator. */
  @Nullable FunctionNode resolveFunction(Expression value) {
    Expression definition = resolveVariable(value);
    if (definition instanceof CallNode call && getMethodName(call).equals("bind")) {
      definition = resolveVariable(((AccessNode) call.getFunction()).getBase());
    }
    if (definition instanceof AccessNode method) {
      definition = findMethodDefinition(method);
    }
    return definition instanceof FunctionNode function && !function.isGenerator() ? function : null;
  }

  /**
   * Returns the value of {@code method} if its base is {@code this} or a constant object literal,
   * and the source defines its name once.
   */
  private @Nullable Expression findMethodDefinition(AccessNode method) {
    Binding base = findConstantBinding(method.getBase());
    boolean hasOwnBase =
        (method.getBase() instanceof IdentNode identifier && identifier.isThis())
            || (base != null && base.getConstantInitializer() instanceof ObjectNode);
    if (!hasOwnBase || assignedNames.contains(method.getProperty())) {
      return null;
    }
    List<PropertyNode> definitions =
        tree.findNodes(PropertyNode.class).stream()
            .filter(
                property ->
                    property.getKey() != null && method.getProperty().equals(property.getKeyName()))
            .toList();
    Expression definition = definitions.size() == 1 ? definitions.getFirst().getValue() : null;
    // The parser wraps the value of a class field in a function that returns it.
    if (definition instanceof FunctionNode initializer && initializer.isClassFieldInitializer()) {
      return initializer.getBody().getLastStatement() instanceof ReturnNode result
          ? result.getExpression()
          : null;
    }
    return definition;
  }

  /** Returns the name of the method that {@code call} invokes, or "" if any source assigns it. */
  String getMethodName(CallNode call) {
    return call.getFunction() instanceof AccessNode method
            && !assignedNames.contains(method.getProperty())
        ? method.getProperty()
        : "";
  }

  /** Returns the dotted path of an unmodified global, such as {@code Date.now}, or "". */
  String getGlobalPath(Expression value) {
    if (value instanceof AccessNode access && !assignedNames.contains(access.getProperty())) {
      String basePath = getGlobalPath(access.getBase());
      return switch (basePath) {
        case "" -> "";
        case "window", "self", "globalThis" -> access.getProperty();
        default -> basePath + "." + access.getProperty();
      };
    }
    Binding binding = findConstantBinding(value);
    return binding != null && binding.isFree() ? binding.getName() : "";
  }

  /**
   * Returns the dotted path of {@code value} from a variable that is never assigned: "" for the
   * global object, and null if there is no such path.
   */
  @Nullable String getConstantPath(Expression value) {
    if (value instanceof AccessNode access && !assignedNames.contains(access.getProperty())) {
      String basePath = getConstantPath(access.getBase());
      return basePath == null ? null : basePath + "." + access.getProperty();
    }
    if (Set.of("window", "self", "globalThis").contains(getGlobalPath(value))) {
      return "";
    }
    Binding binding = findConstantBinding(value);
    return binding == null ? null : binding.getName();
  }
}
