package dev.loopscope.engine;

import com.oracle.truffle.api.instrumentation.InstrumentableNode;
import com.oracle.truffle.api.instrumentation.StandardTags;
import com.oracle.truffle.api.nodes.LoopNode;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.nodes.NodeUtil;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import dev.loopscope.engine.numeric.LoopSite;
import dev.loopscope.text.CoreText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.SourceSpan;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The syntactic information about a statement, call or function body, computed once on first
 * execution.
 */
final class NodeMetadata {
  private static final int MAX_EXCERPT_LENGTH = 56;
  private static final Pattern STATEMENT_HEAD_PATTERN =
      Pattern.compile("(?:if|switch|with|for(?:\\s+await)?)\\s*\\(");

  final Node node;
  final SourceSpan span;

  /** The span to highlight while a call runs. In a method chain, it covers only the last call. */
  final SourceSpan callSpan;

  /** The span of the call or statement that continues after this call returns. */
  final SourceSpan enclosingSpan;

  /** The outermost enclosing loop in the same function, or else this instance. */
  final Object foldUnit;

  /** The role of {@code node} if it is a loop condition or the head of a for-of or for-in. */
  final @Nullable LoopHead loop;

  /** The optimization state of the loop, once {@code node} has run as its condition. */
  @Nullable LoopSite loopSite;

  /**
   * Whether no closing brace follows it in its function, as with the body of {@code x => x + 1}.
   */
  final boolean isUnbraced;

  /**
   * The section of the original text, which differs from the executed code in a transpiled source.
   */
  private final SourceSection section;

  final PromiseSiteRecorder.Site promiseSite = new PromiseSiteRecorder.Site();

  private @Nullable LocalizableText caption;

  NodeMetadata(ProgramParser parser, Node node, boolean isStatement, boolean isCall) {
    this.node = node;
    SourceSection codeSection = isStatement ? getStatementSection(node) : node.getSourceSection();
    section =
        codeSection == null
            ? codeSection
            : Realm.getCurrent().sourceMapper.toOriginalSection(codeSection);
    span = isStatement ? getHeadSpan(parser.toSpan(codeSection)) : parser.toSpan(codeSection);
    callSpan = isCall ? findCallSpan(parser, node) : span;
    enclosingSpan = isCall && !isStatement ? findEnclosingSpan(parser, node) : span;
    isUnbraced = isStatement && isUnbraced(codeSection, node.getRootNode().getSourceSection());
    LoopNode outermostLoop = null;
    LoopNode innermostLoop = null;
    for (Node parent = node; parent != null; parent = parent.getParent()) {
      if (parent instanceof LoopNode loopNode) {
        outermostLoop = loopNode;
        innermostLoop = innermostLoop == null ? loopNode : innermostLoop;
      }
    }
    foldUnit = outermostLoop == null ? this : outermostLoop;
    loop =
        isStatement && innermostLoop != null
            ? LoopHead.of(node, innermostLoop, innermostLoop == outermostLoop)
            : null;
  }

  /** Returns the caption of a step that only executes this statement. */
  LocalizableText getCaption() {
    if (caption == null) {
      String excerpt =
          FunctionDescriptorCache.abbreviateSource(
              section.getSource().getCharacters().subSequence(span.start(), span.end()),
              MAX_EXCERPT_LENGTH);
      TextKey captionKey =
          loop != null
              ? (loop.hasCondition() ? CoreText.LOOP_TEST : CoreText.LOOP_NEXT)
              : excerpt.startsWith("if") && STATEMENT_HEAD_PATTERN.matcher(excerpt).lookingAt()
                  ? CoreText.IF_TEST
                  : CoreText.STATEMENT;
      caption = captionKey.withArguments(excerpt.replaceFirst(";$", ""), span.line());
    }
    return caption;
  }

  /**
   * Extends {@code section} over a closing quote, which GraalJS excludes from a string's section.
   */
  private static SourceSection includeClosingQuote(SourceSection section) {
    Source source = section.getSource();
    int end = section.getCharEndIndex();
    boolean endsBeforeQuote =
        end < source.getLength() && "'\"`".indexOf(source.getCharacters().charAt(end)) >= 0;
    return endsBeforeQuote
        ? source.createSection(section.getCharIndex(), section.getCharLength() + 1)
        : section;
  }

  /**
   * Returns the full section of {@code statement}. GraalJS starts an expression such as {@code a &&
   * b()} at the operator.
   */
  private static SourceSection getStatementSection(Node statement) {
    SourceSection reportedSection = includeClosingQuote(statement.getSourceSection());
    if (reportedSection.getCharLength() == 0
        || Character.isJavaIdentifierStart(reportedSection.getCharacters().charAt(0))) {
      return reportedSection;
    }
    int start =
        NodeUtil.findAllNodeInstances(statement, JavaScriptNode.class).stream()
            .map(Node::getSourceSection)
            .filter(
                childSection ->
                    childSection != null
                        && childSection.getCharLength() > 0
                        && childSection.getSource().equals(reportedSection.getSource()))
            .mapToInt(SourceSection::getCharIndex)
            .min()
            .orElse(reportedSection.getCharIndex());
    return reportedSection
        .getSource()
        .createSection(start, reportedSection.getCharEndIndex() - start);
  }

  private static boolean isUnbraced(SourceSection statement, @Nullable SourceSection function) {
    return function != null
        && (function.getCharEndIndex() <= statement.getCharEndIndex()
            || function.getCharacters().charAt(function.getCharLength() - 1) != '}');
  }

  /**
   * Returns {@code statementSpan}, truncated after the closing parenthesis if the statement has a
   * body.
   */
  private SourceSpan getHeadSpan(SourceSpan statementSpan) {
    CharSequence text = section.getCharacters();
    Matcher headMatcher = STATEMENT_HEAD_PATTERN.matcher(text);
    if (!statementSpan.exists() || !headMatcher.lookingAt()) {
      return statementSpan;
    }
    int end = headMatcher.end();
    for (int depth = 1; end < text.length() && depth > 0; end++) {
      depth += text.charAt(end) == '(' ? 1 : text.charAt(end) == ')' ? -1 : 0;
    }
    return statementSpan.withEnd(statementSpan.start() + end);
  }

  private static SourceSpan findEnclosingSpan(ProgramParser parser, Node call) {
    for (Node parent = call.getParent(); parent != null; parent = parent.getParent()) {
      if (parent instanceof JavaScriptNode jsNode
          && !(parent instanceof InstrumentableNode.WrapperNode)) {
        if (jsNode.hasTag(StandardTags.CallTag.class)) {
          return findCallSpan(parser, parent);
        }
        if (jsNode.hasTag(StandardTags.StatementTag.class)) {
          return new NodeMetadata(parser, parent, true, false).span;
        }
      }
    }
    return parser.toSpan(call.getSourceSection());
  }

  private static SourceSpan findCallSpan(ProgramParser parser, Node call) {
    SourceSection callSection = call.getSourceSection();
    SourceSection receiverSection =
        callSection == null ? null : findReceiverCall(call, callSection);
    if (callSection == null || receiverSection == null) {
      return parser.toSpan(callSection);
    }
    String suffix =
        callSection
            .getCharacters()
            .subSequence(receiverSection.getCharLength(), callSection.getCharLength())
            .toString();
    Matcher dotMatcher = Pattern.compile("(?:\\s|//.*)*+(?=\\.)").matcher(suffix);
    int start =
        receiverSection.getCharEndIndex()
            + (dotMatcher.lookingAt() ? dotMatcher.end() : -receiverSection.getCharLength());
    return parser.toSpan(
        callSection.getSource().createSection(start, callSection.getCharEndIndex() - start));
  }

  /**
   * Returns the section of the call whose result is the receiver of the call {@code node}, or null.
   */
  private static @Nullable SourceSection findReceiverCall(Node node, SourceSection callSection) {
    for (Node child : node.getChildren()) {
      SourceSection candidate =
          child instanceof JavaScriptNode jsNode && jsNode.hasTag(StandardTags.CallTag.class)
              ? child.getSourceSection()
              : null;
      if (candidate == null) {
        candidate = child instanceof JavaScriptNode ? findReceiverCall(child, callSection) : null;
      }
      if (candidate != null
          && candidate.getCharIndex() == callSection.getCharIndex()
          && candidate.getCharLength() < callSection.getCharLength()) {
        return candidate;
      }
    }
    return null;
  }
}
