package dev.loopscope.engine.syntax;

import com.oracle.js.parser.ir.AccessNode;
import com.oracle.js.parser.ir.BinaryNode;
import com.oracle.js.parser.ir.CallNode;
import com.oracle.js.parser.ir.ForNode;
import com.oracle.js.parser.ir.IdentNode;
import com.oracle.js.parser.ir.IndexNode;
import com.oracle.js.parser.ir.LiteralNode;
import com.oracle.js.parser.ir.Node;
import com.oracle.js.parser.ir.ThrowNode;
import com.oracle.truffle.api.source.Source;
import dev.loopscope.loop.TerminationAnalysis;
import dev.loopscope.trace.SourceSpan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The sources that a realm has loaded, other than libraries. They are analyzed on first use. */
public final class LoadedSources implements TerminationAnalysis {
  /** The names through which code can end a thread or any work, fail, or run other code. */
  private static final Set<String> STOPPING_NAMES =
      Set.of(
          """
          unref close dispose abort signal exit kill terminate reject assert eval Function\
          """
              .split(" "));

  private record SpanOrigin(@Nullable String file, IntUnaryOperator offsetMapper) {}

  private record MappedTree(SyntaxTree tree, IntUnaryOperator offsetMapper) {}

  /** The sources that are not analyzed yet, each with the file of its spans, if it has any. */
  private final Map<Source, SpanOrigin> pendingSources = new HashMap<>();

  private final Map<String, List<MappedTree>> treesByFile = new HashMap<>();

  /** The names of the properties and free variables that any source assigns. */
  private final Set<String> assignedNames = new HashSet<>();

  private final Map<SourceSpan, Boolean> isEndlessByCallSite = new HashMap<>();

  /** The names of the variables, properties and imports that any source mentions. */
  private final Set<String> usedNames = new HashSet<>();

  private final List<SyntaxTree> trees = new ArrayList<>();
  private @Nullable Boolean repliesToEveryMessage;
  private boolean canStopWork;

  /**
   * Adds {@code source}. {@code offsetMapper} maps the offset of a span in {@code file} to its
   * text.
   */
  public void addSource(Source source, @Nullable String file, IntUnaryOperator offsetMapper) {
    if (file != null || !pendingSources.containsKey(source)) {
      pendingSources.put(source, new SpanOrigin(file, offsetMapper));
    }
  }

  @Override
  public boolean canStopWork() {
    analyzePendingSources();
    return canStopWork;
  }

  @Override
  public boolean canClearInterval() {
    analyzePendingSources();
    return usedNames.contains("clearInterval") || usedNames.contains("clearTimeout");
  }

  @Override
  public boolean repliesToEveryMessage() {
    analyzePendingSources();
    if (repliesToEveryMessage == null) {
      List<MessageExchangeProver> provers =
          trees.stream()
              .map(tree -> new MessageExchangeProver(tree, assignedNames, usedNames))
              .filter(MessageExchangeProver::hasListener)
              .toList();
      repliesToEveryMessage =
          !provers.isEmpty()
              && provers.stream().allMatch(MessageExchangeProver::repliesToEveryMessage);
    }
    return repliesToEveryMessage;
  }

  @Override
  public boolean isInEndlessCycle(SourceSpan callSite) {
    analyzePendingSources();
    return isEndlessByCallSite.computeIfAbsent(
        callSite,
        span ->
            testSyntax(
                span,
                (tree, offset) ->
                    new CycleProver(tree, assignedNames, usedNames).isInEndlessCycle(offset)));
  }

  /** Applies {@code predicate} to the tree of {@code span} and its start there; false if none. */
  public boolean testSyntax(SourceSpan span, BiPredicate<SyntaxTree, Integer> predicate) {
    analyzePendingSources();
    return span.exists()
        && treesByFile.getOrDefault(span.file(), List.of()).stream()
            .anyMatch(
                entry -> predicate.test(entry.tree, entry.offsetMapper.applyAsInt(span.start())));
  }

  private void analyzePendingSources() {
    if (!pendingSources.isEmpty()) {
      pendingSources.forEach(this::analyzeSource);
      pendingSources.clear();
      isEndlessByCallSite.clear();
      repliesToEveryMessage = null;
    }
  }

  private void analyzeSource(Source source, SpanOrigin origin) {
    String file = origin.file;
    SyntaxTree tree = SyntaxTree.of(source);
    if (tree == null) {
      canStopWork = true;
      return;
    }
    if (file != null) {
      treesByFile
          .computeIfAbsent(file, unused -> new ArrayList<>())
          .add(new MappedTree(tree, origin.offsetMapper));
    }
    tree.getFreeBindings().values().stream()
        .filter(Binding::isAssigned)
        .forEach(binding -> assignedNames.add(binding.getName()));
    trees.add(tree);
    canStopWork |= tree.hasDynamicScope();
    var controlFlow = new ControlFlow(tree);
    for (Node node : tree.findNodes(Node.class)) {
      canStopWork |=
          (node instanceof ThrowNode error && controlFlow.canEscapeFunction(error))
              || (node instanceof ForNode loop && loop.isForAwaitOf());
      usedNames.add(getName(node));
      if (node instanceof BinaryNode assignment
          && assignment.isAssignment()
          && !(assignment.getLhs() instanceof IdentNode)
          && !isSelfBinding(assignment)) {
        assignedNames.add(getName(assignment.getLhs()));
      }
    }
    usedNames.addAll(tree.getImportedNames());
    canStopWork |= STOPPING_NAMES.stream().anyMatch(usedNames::contains);
  }

  /** Returns whether {@code assignment} has the form {@code this.name = this.name.bind(this)}. */
  private static boolean isSelfBinding(BinaryNode assignment) {
    return assignment.getLhs() instanceof AccessNode target
        && assignment.getRhs() instanceof CallNode call
        && call.getFunction() instanceof AccessNode method
        && method.getProperty().equals("bind")
        && method.getBase() instanceof AccessNode boundMethod
        && boundMethod.getProperty().equals(target.getProperty());
  }

  /** Returns the variable or property that {@code node} names, or an empty string. */
  static String getName(Node node) {
    return switch (node) {
      case IdentNode identifier -> identifier.getName();
      case AccessNode access -> access.getProperty();
      case IndexNode access
          when access.getIndex() instanceof LiteralNode<?> key && key.isString() ->
          key.getString();
      default -> "";
    };
  }

  /** Records that a package is loaded. Its code is not analyzed, so it may stop any work. */
  public void addPackage() {
    canStopWork = true;
  }
}
