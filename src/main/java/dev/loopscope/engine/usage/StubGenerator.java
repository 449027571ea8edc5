package dev.loopscope.engine.usage;

import com.oracle.js.parser.TokenType;
import com.oracle.js.parser.ir.CallNode;
import com.oracle.js.parser.ir.Expression;
import com.oracle.js.parser.ir.ExpressionStatement;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.IdentNode;
import com.oracle.js.parser.ir.Node;
import com.oracle.js.parser.ir.UnaryNode;
import dev.loopscope.engine.syntax.Binding;
import dev.loopscope.engine.syntax.SyntaxTree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes stand-ins for the functions that a source calls without declaring them. */
public final class StubGenerator {
  private static final int DELAY_MILLIS = 100;

  private final SyntaxTree tree;

  public StubGenerator(SyntaxTree tree) {
    this.tree = tree;
  }

  /** Returns the undeclared names that the source calls and never assigns, in order of use. */
  public List<String> findUndeclaredCallees() {
    return tree.getFreeBindings().values().stream()
        .filter(binding -> !binding.isAssigned() && !findCalls(binding.getName()).isEmpty())
        .sorted(Comparator.comparingInt(binding -> binding.getReferences().getFirst().getStart()))
        .map(Binding::getName)
        .toList();
  }

  public Set<String> findDeclaredNames() {
    return tree.findNodes(IdentNode.class).stream()
        .map(tree::resolveIdentifier)
        .filter(binding -> binding != null && !binding.isFree())
        .map(Binding::getName)
        .collect(Collectors.toSet());
  }

  /**
   * Returns a declaration of {@code name}, one of {@link #findUndeclaredCallees}. It is an async
   * function, unless the calls pass a callback or use the result at once.
   */
  public String generateStub(String name) {
    List<CallNode> calls = findCalls(name);
    List<Expression> arguments =
        calls.stream()
            .map(CallNode::getArgs)
            .max(Comparator.comparingInt(List::size))
            .orElseThrow();
    List<String> parameters = createParameterNames(arguments);
    if (name.matches("sleep|delay|wait|pause") && arguments.size() == 1) {
      return "async function %s(ms) {\n  await new Promise((resolve) => setTimeout(resolve, ms));\n}"
          .formatted(name);
    }
    var tracer = new ValueFlowTracer(tree);
    ValueShape shape = createResultShape(name);
    calls.forEach(call -> tracer.traceValue(call, shape, true));
    FunctionNode callback =
        arguments.isEmpty() || shape.isAwaited ? null : tracer.resolveFunction(arguments.getLast());
    if (callback != null) {
      return generateCallbackStub(name, parameters, callback);
    }
    String signature = "function %s(%s) {\n".formatted(name, String.join(", ", parameters));
    if (tracer.readsPromiseAsValue() && !shape.isAwaited) {
      calls.forEach(call -> tracer.traceValue(call, shape, false));
      return signature + "  return " + shape.formatExpression(1) + ";\n}";
    }
    return "async %s  await new Promise((resolve) => setTimeout(resolve, %s));\n%s}"
        .formatted(
            signature,
            DELAY_MILLIS,
            calls.stream().allMatch(this::isResultDiscarded)
                ? ""
                : "  return " + shape.formatExpression(1) + ";\n");
  }

  private String generateCallbackStub(String name, List<String> parameters, FunctionNode callback) {
    boolean isErrorFirst =
        !callback.getParameters().isEmpty()
            && callback.getParameters().getFirst().getName().matches("e|.*[eE]rr(?:or)?\\d*");
    ValueShape shape = createResultShape(name);
    var tracer = new ValueFlowTracer(tree);
    for (CallNode call : findCalls(name)) {
      if (!call.getArgs().isEmpty()) {
        tracer.traceParameter(call.getArgs().getLast(), isErrorFirst ? 1 : 0, shape, false);
      }
    }
    parameters.removeLast();
    parameters.remove("callback");
    parameters.add("callback");
    return "function %s(%s) {\n  setTimeout(() => callback(%s%s), %s);\n}"
        .formatted(
            name,
            String.join(", ", parameters),
            isErrorFirst ? "null, " : "",
            shape.formatExpression(1),
            DELAY_MILLIS);
  }

  /** Names the result after the noun of {@code functionName}: "order" for {@code fetchOrder}. */
  private static ValueShape createResultShape(String functionName) {
    return new ValueShape(
        functionName.matches("(?:is|has|can)[A-Z].*")
            ? functionName
            : functionName
                .replaceFirst("^[a-z]+(?=[A-Z][a-z])", "")
                .replaceAll("(?<=[a-z])(?=[A-Z])", " ")
                .toLowerCase(Locale.ROOT));
  }

  private static List<String> createParameterNames(List<Expression> arguments) {
    var names = new ArrayList<String>();
    for (Expression argument : arguments) {
      names.add(
          argument instanceof IdentNode identifier
                  && !identifier.isThis()
                  && !identifier.getName().matches("undefined|arguments")
                  && !names.contains(identifier.getName())
              ? identifier.getName()
              : "argument" + (names.size() + 1));
    }
    return names;
  }

  private boolean isResultDiscarded(Node expression) {
    Node parent = tree.getParent(expression);
    if (parent instanceof UnaryNode unary && unary.isTokenType(TokenType.AWAIT)) {
      return isResultDiscarded(unary);
    }
    return parent instanceof ExpressionStatement;
  }

  private List<CallNode> findCalls(String name) {
    return Objects.requireNonNull(tree.getFreeBindings().get(name)).getReferences().stream()
        .map(reference -> ValueFlowTracer.findCallOf(tree, reference))
        .filter(Objects::nonNull)
        .toList();
  }
}
