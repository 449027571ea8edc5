package dev.loopscope.engine.numeric;

import com.oracle.js.parser.TokenType;
import com.oracle.js.parser.ir.Expression;
import com.oracle.js.parser.ir.LoopNode;
import com.oracle.truffle.api.frame.MaterializedFrame;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.source.SourceSection;
import dev.loopscope.engine.syntax.SyntaxTree;
import org.jspecify.annotations.Nullable;

/** The condition of a loop, at which optimized code can take over any number of iterations. */
public final class LoopSite extends CompilationSite {
  /** The number of iterations after which the analyses that need no compiler start. */
  private static final long ANALYSIS_THRESHOLD = 1_024;

  private final Node headNode;
  private final Backoff closedFormBackoff;
  private long nextProofVisit = ANALYSIS_THRESHOLD;
  private boolean isSyntaxResolved;
  private @Nullable SyntaxTree tree;
  private @Nullable LoopNode loop;

  public LoopSite(NumericOptimizer optimizer, Node headNode) {
    super(optimizer);
    this.headNode = headNode;
    closedFormBackoff = new Backoff(Math.min(optimizer.compileThreshold, ANALYSIS_THRESHOLD));
    if (optimizer.compileThreshold == Long.MAX_VALUE) {
      closedFormBackoff.disable();
    }
  }

  /** Counts an iteration, and returns whether {@link #tryRunIterations} is worth calling. */
  public boolean countVisit() {
    visitCount++;
    return closedFormBackoff.isDue(visitCount) || compilationBackoff.isDue(visitCount);
  }

  /** Runs as many iterations as possible. The condition must be the next code to be evaluated. */
  public void tryRunIterations(Activation activation) {
    MaterializedFrame frame = activation.getFrame();
    if (closedFormBackoff.isDue(visitCount)) {
      ReferenceResolver resolver = createResolver(new InputTable(optimizer, frame));
      ClosedFormLoop closedForm = resolver == null ? null : ClosedFormLoop.analyzeLoop(resolver);
      if (closedForm == null) {
        closedFormBackoff.disable();
      } else {
        boolean wasSkipped = closedForm.trySkipIterations(optimizer.meter, activation);
        closedFormBackoff.recordAttempt(visitCount, wasSkipped);
        if (wasSkipped) {
          return;
        }
      }
    }
    if (compilationBackoff.isDue(visitCount)) {
      CompiledUnit unit = findUnit(frame);
      compilationBackoff.recordAttempt(visitCount, unit != null && unit.runLoop(activation));
    }
  }

  /** Returns whether {@link #isProvedEndless} is worth calling. */
  public boolean isProofDue() {
    return visitCount >= nextProofVisit;
  }

  /** Returns whether the loop, whose condition has just been true in {@code frame}, cannot end. */
  public boolean isProvedEndless(MaterializedFrame frame) {
    nextProofVisit = visitCount * 2;
    ReferenceResolver resolver = createResolver(new InputTable(optimizer, frame));
    return resolver != null && EndlessLoopProver.isEndless(optimizer, resolver);
  }

  @Override
  @Nullable CompiledUnit compileUnit(InputTable inputTable, MaterializedFrame frame) {
    ReferenceResolver resolver = createResolver(inputTable);
    String classBody =
        resolver == null
            ? null
            : new ClassTranslator(optimizer, inputTable)
                .translateEnteredLoop(resolver, (LoopNode) resolver.root);
    return classBody == null ? null : new CompiledUnit(optimizer, inputTable, classBody, 0);
  }

  private @Nullable ReferenceResolver createResolver(InputTable inputTable) {
    if (!isSyntaxResolved) {
      isSyntaxResolved = true;
      SourceSection section = headNode.getSourceSection();
      tree = NumericOptimizer.findTree(section);
      loop = tree == null ? null : tree.findLoop(section.getCharIndex());
      loop = loop == null || canSuspendInCondition(loop) ? null : loop;
    }
    return tree == null || loop == null
        ? null
        : new ReferenceResolver(inputTable, tree, loop, headNode);
  }

  /** Returns whether the engine can enter the condition of {@code loop} to resume it. */
  private static boolean canSuspendInCondition(LoopNode loop) {
    Expression condition = StatementTranslator.getCondition(loop);
    return condition != null
        && SyntaxTree.listNodes(condition, node -> true).stream()
            .anyMatch(
                node ->
                    node.isTokenType(TokenType.AWAIT)
                        || node.isTokenType(TokenType.YIELD)
                        || node.isTokenType(TokenType.YIELD_STAR));
  }
}
