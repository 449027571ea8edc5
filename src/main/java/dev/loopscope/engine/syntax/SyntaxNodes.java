package dev.loopscope.engine.syntax;

import com.oracle.js.parser.TokenType;
import com.oracle.js.parser.ir.AccessNode;
import com.oracle.js.parser.ir.BaseNode;
import com.oracle.js.parser.ir.CallNode;
import com.oracle.js.parser.ir.ForNode;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.LiteralNode;
import com.oracle.js.parser.ir.Node;
import com.oracle.js.parser.ir.UnaryNode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Predicates on syntax nodes that the analyses of promise use share. */
final class SyntaxNodes {
  static final Set<String> PROMISE_METHODS = Set.of("then", "catch", "finally");

  private static final Pattern WORD_BOUNDARY_PATTERN =
      Pattern.compile("[^A-Za-z]+|(?<=[a-z])(?=[A-Z])");

  private SyntaxNodes() {}

  /** Returns the set of the whitespace-separated {@code names}. */
  static Set<String> parseNames(String names) {
    return Set.of(names.strip().split("\\s+"));
  }

  /** Returns the lowercase words of {@code name}, which is an identifier or a string's value. */
  static List<String> splitWords(String name) {
    return Arrays.stream(WORD_BOUNDARY_PATTERN.split(name))
        .filter(word -> !word.isEmpty())
        .map(word -> word.toLowerCase(Locale.ROOT))
        .toList();
  }

  static boolean containsWord(String name, Set<String> words) {
    return splitWords(name).stream().anyMatch(words::contains);
  }

  /** Returns whether a string literal in {@code subtree} has one of {@code words}. */
  static boolean containsStringWord(Node subtree, Set<String> words) {
    return streamOwnNodes(subtree)
        .anyMatch(
            node ->
                node instanceof LiteralNode<?> literal
                    && literal.isString()
                    && containsWord(literal.getString(), words));
  }

  /** Returns {@code subtree} and its descendants, without the contents of functions. */
  static Stream<Node> streamOwnNodes(Node subtree) {
    return SyntaxTree.listNodes(subtree, node -> !(node instanceof FunctionNode)).stream();
  }

  static Stream<Node> streamAllNodes(Node subtree) {
    return SyntaxTree.listNodes(subtree, node -> true).stream();
  }

  static boolean isAwait(@Nullable Node node) {
    return node instanceof UnaryNode && node.isTokenType(TokenType.AWAIT);
  }

  static boolean containsAwait(Node subtree) {
    return streamOwnNodes(subtree)
        .anyMatch(node -> isAwait(node) || (node instanceof ForNode loop && loop.isForAwaitOf()));
  }

  static String getCalleeName(CallNode call) {
    return LoadedSources.getName(call.getFunction());
  }

  /** Returns the name of the method that {@code node} calls, or "" if it is no method call. */
  static String getMethodName(@Nullable Node node) {
    return node instanceof CallNode call && call.getFunction() instanceof AccessNode method
        ? method.getProperty()
        : "";
  }

  /** Returns the name of the object whose method {@code node} calls, such as {@code console}. */
  static String getReceiverName(@Nullable Node node) {
    return node instanceof CallNode call && call.getFunction() instanceof BaseNode method
        ? LoadedSources.getName(method.getBase())
        : "";
  }

  static boolean isPrintCall(Node node) {
    return getReceiverName(node).equals("console") || getReceiverName(node).equals("stdout");
  }

  /** Returns whether {@code call} is promise syntax, such as {@code then} or a combinator. */
  static boolean isPromiseApiCall(CallNode call) {
    return PROMISE_METHODS.contains(getMethodName(call))
        || getReceiverName(call).equals("Promise")
        || getCalleeName(call).equals("Promise");
  }
}
