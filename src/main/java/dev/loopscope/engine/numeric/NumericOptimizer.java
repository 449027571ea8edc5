package dev.loopscope.engine.numeric;

import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.runtime.Evaluator;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import dev.loopscope.engine.syntax.SyntaxTree;
import dev.loopscope.loop.Agent;
import dev.loopscope.snippet.PackageNames;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The state that the {@link LoopSite}s and {@link FunctionSite}s of one realm share. */
public final class NumericOptimizer {
  /**
   * The system property with the number of iterations or calls after which a loop or function is
   * compiled. 0 disables every optimization.
   */
  public static final String THRESHOLD_PROPERTY = "loopscope.compileThreshold";

  private static final long DEFAULT_THRESHOLD = 30_000;

  final JSRealm realm;
  final Agent agent;
  final OperationMeter meter;
  final MathLibrary mathLibrary;
  final Predicate<Object> isHostFunction;

  /** The value of {@link #THRESHOLD_PROPERTY}, or {@link Long#MAX_VALUE} if that is 0. */
  final long compileThreshold;

  /** Must be called before any snippet code runs in {@code realm}. */
  public NumericOptimizer(
      JSRealm realm, Agent agent, long randomSeed, Predicate<Object> isHostFunction) {
    this.realm = realm;
    this.agent = agent;
    this.isHostFunction = isHostFunction;
    meter = new OperationMeter(agent);
    mathLibrary = new MathLibrary(realm, randomSeed);
    long threshold = Long.getLong(THRESHOLD_PROPERTY, DEFAULT_THRESHOLD);
    compileThreshold = threshold == 0 ? Long.MAX_VALUE : threshold;
  }

  /** Advances the clock for one statement or call that the interpreter executes. */
  public void countOperation() {
    meter.countInterpretedOperation();
  }

  /** Advances the clock for a built-in, by its {@link MathLibrary#getOperationCount}. */
  public void countOperations(int operationCount) {
    meter.countOperations(operationCount);
  }

  /** Returns the tree that contains {@code section}, or null if its scopes are not static. */
  static @Nullable SyntaxTree findTree(@Nullable SourceSection section) {
    if (section == null
        || !section.isAvailable()
        || section.getSource().isInternal()
        || PackageNames.isPackageFile(section.getSource().getName())
        || section.getSource().getName().equals(Evaluator.EVAL_SOURCE_NAME)
        || section.getSource().getName().startsWith(Evaluator.EVAL_AT_SOURCE_NAME_PREFIX)) {
      return null;
    }
    SyntaxTree tree = SyntaxTree.of(section.getSource());
    return tree == null || tree.hasDynamicScope() ? null : tree;
  }

  /** Returns the syntax of {@code function}, or null unless it is a plain synchronous function. */
  static @Nullable FunctionSyntax findSyntax(JSFunctionObject function) {
    RootNode rootNode =
        function.getFunctionData().isBuiltin() ? null : function.getFunctionData().getRootNode();
    SourceSection section = rootNode == null ? null : rootNode.getSourceSection();
    SyntaxTree tree = findTree(section);
    if (section == null || tree == null) {
      return null;
    }
    for (FunctionNode node : tree.findNodes(FunctionNode.class)) {
      if (node.getStartWithoutParens() == section.getCharIndex()
          && node.getFinishWithoutParens() == section.getCharEndIndex()
          && tree.getParent(node) != null
          && !node.isAsync()
          && !node.isGenerator()
          && !node.isClassConstructor()
          && !node.needsArguments()
          && node.hasSimpleParameterList()) {
        return new FunctionSyntax(tree, node);
      }
    }
    return null;
  }

  record FunctionSyntax(SyntaxTree tree, FunctionNode node) {}
}
