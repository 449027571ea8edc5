package dev.loopscope.engine.usage;

import com.fasterxml.jackson.databind.JsonNode;
import com.oracle.js.parser.ir.AccessNode;
import com.oracle.js.parser.ir.CallNode;
import com.oracle.js.parser.ir.Expression;
import com.oracle.js.parser.ir.ForNode;
import com.oracle.js.parser.ir.IdentNode;
import com.oracle.js.parser.ir.IfNode;
import com.oracle.js.parser.ir.LiteralNode;
import com.oracle.js.parser.ir.Node;
import com.oracle.js.parser.ir.ThrowNode;
import dev.loopscope.engine.ErrorSite;
import dev.loopscope.engine.syntax.Binding;
import dev.loopscope.engine.syntax.SyntaxTree;
import dev.loopscope.trace.SourceSpan;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Decides whether an error follows from a response body that lacks what the code reads. */
public final class ResponseUsage {
  private final SyntaxTree tree;
  private final ErrorSite errorSite;
  private final ValueFlowTracer tracer;
  private final ValueShape responseShape = new ValueShape("response");
  private final ValueShape bodyShape = responseShape.getProperty("json").getResult();

  /** Traces the body of the request that the call at {@code requestSpan} sent. */
  public ResponseUsage(SyntaxTree tree, ErrorSite errorSite, SourceSpan requestSpan) {
    this.tree = tree;
    this.errorSite = errorSite;
    tracer = new ValueFlowTracer(tree);
    Optional<CallNode> fetchCall =
        tree.findNodes(CallNode.class).stream()
            .filter(call -> ValueFlowTracer.getCalleeName(call).matches("(?:.*\\.)?fetch"))
            .filter(call -> overlapsSpan(call.getFunction(), requestSpan))
            .findFirst();
    if (fetchCall.isPresent()) {
      tracer.traceValue(fetchCall.get(), responseShape, true);
    } else {
      traceOtherClients(!requestSpan.file().equals(errorSite.getSpan().file()));
    }
  }

  /** Returns whether the body, whatever it holds, flows to the code that threw. */
  public boolean reachesError() {
    return tracer.getUses().stream().anyMatch(use -> isInFailingCode(use.node()));
  }

  /**
   * Returns {@code body} with what the code reads added, or empty if it does not cause the error.
   */
  public Optional<JsonNode> completeBody(JsonNode body) {
    Set<ValueShape> mismatches = new HashSet<>();
    bodyShape.collectMismatches(body, findGuard().isPresent(), mismatches);
    return tracer.getUses().stream()
        .filter(use -> !use.isPromise() && mismatches.contains(use.shape()))
        .filter(use -> isInFailingCode(use.node()))
        .findFirst()
        .map(use -> bodyShape.completeValue(body, 1));
  }

  /**
   * Traces the bodies of clients other than {@code fetch}. MODEL: each is taken for the body of
   * this request, as is the result of an imported function if {@code isRequestInOtherFile}.
   */
  private void traceOtherClients(boolean isRequestInOtherFile) {
    for (CallNode call : tree.findNodes(CallNode.class)) {
      String calleeName = ValueFlowTracer.getCalleeName(call);
      if (calleeName.equals("JSON.parse") && isReceivedText(call)) {
        tracer.traceValue(call, bodyShape, false);
      } else if (calleeName.matches("axios(?:\\.\\w+)?|(?:api|client|instance)\\.(?:get|post)")) {
        var axiosResponse = new ValueShape("response");
        axiosResponse.setProperty("data", bodyShape);
        tracer.traceValue(call, axiosResponse, true);
      } else if (calleeName.matches("(?:\\$|jQuery)\\.(?:ajax|get|getJSON|post)")) {
        tracer.traceValue(call, bodyShape, true);
        call.getArgs().forEach(argument -> tracer.traceParameter(argument, 0, bodyShape, false));
      } else if (isRequestInOtherFile && isImported(call.getFunction())) {
        tracer.traceValue(call, bodyShape, true);
      }
    }
    tree.findNodes(AccessNode.class).stream()
        .filter(access -> access.getProperty().matches("response|responseJSON"))
        .filter(
            access ->
                access.getBase() instanceof IdentNode base
                    && !base.getName().matches("e|err(?:or)?"))
        .forEach(access -> tracer.traceValue(access, bodyShape, false));
  }

  /** Returns whether the argument of {@code call} is neither a literal nor read from storage. */
  private static boolean isReceivedText(CallNode call) {
    return !call.getArgs().isEmpty()
        && !(call.getArgs().getFirst() instanceof LiteralNode)
        && SyntaxTree.listNodes(call, node -> true).stream()
            .noneMatch(
                node ->
                    node instanceof AccessNode access
                        && access.getProperty().matches("getItem|readFile\\w*|stringify"));
  }

  private boolean isImported(Expression callee) {
    Binding binding = callee instanceof IdentNode name ? tree.resolveIdentifier(name) : null;
    return binding != null && binding.getSymbol() != null && binding.getSymbol().isImportBinding();
  }

  private boolean overlapsSpan(Node node, SourceSpan span) {
    SourceSpan nodeSpan = errorSite.convertToSpan(node.getStart(), node.getFinish());
    return nodeSpan.file().equals(span.file())
        && nodeSpan.start() < span.end()
        && span.start() < nodeSpan.end();
  }

  /** Returns the condition that led to the error, if a {@code throw} statement raised it. */
  private Optional<Expression> findGuard() {
    return Optional.ofNullable(
            tree.findInnermostNode(ThrowNode.class, errorSite.getStart(), errorSite.getStart() + 1))
        .filter(statement -> statement.getStart() == errorSite.getStart())
        .map(statement -> tree.findAncestor(statement, IfNode.class))
        .map(IfNode::getTest);
  }

  private boolean isInFailingCode(Node node) {
    return findGuard()
        .map(guard -> SyntaxTree.listNodes(guard, unused -> true).contains(node))
        .orElse(
            errorSite.getErrorName().equals("TypeError")
                && node.getFinish() > errorSite.getStart()
                && node.getFinish() <= findEndOffset());
  }

  /** Returns the end of the failing code. The site of a for-of's error ends before its iterable. */
  private int findEndOffset() {
    return tree.findLoop(errorSite.getStart()) instanceof ForNode loop && loop.isForOf()
        ? Math.max(errorSite.getEnd(), loop.getModify().getFinish())
        : errorSite.getEnd();
  }
}
