package dev.loopscope.engine.v8;

import static java.util.Objects.requireNonNullElse;

import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.TruffleStackTrace;
import com.oracle.truffle.api.TruffleStackTraceElement;
import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.frame.FrameInstance;
import com.oracle.truffle.api.interop.InteropException;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.NodeLibrary;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.nodes.NodeUtil;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.nodes.function.JSBuiltinNode;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSException;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.loopscope.engine.inspect.ObjectMirror;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The information that is recoverable about the location at which GraalJS raised an error. */
final class ErrorContext {
  private final JSException error;
  private final @Nullable Node instrumentedNode;
  private final @Nullable Frame frame;
  private final String builtInName;

  ErrorContext(JSException error, @Nullable Node instrumentedNode) {
    this.error = error;
    this.instrumentedNode = instrumentedNode;
    List<TruffleStackTraceElement> stackTrace = TruffleStackTrace.getStackTrace(error);
    TruffleStackTraceElement topFrame =
        stackTrace == null || stackTrace.isEmpty() ? null : stackTrace.getFirst();
    this.frame = topFrame == null ? null : topFrame.getFrame();
    JSBuiltinNode builtInNode =
        topFrame == null || !topFrame.getTarget().getRootNode().isInternal()
            ? null
            : NodeUtil.findFirstNodeInstance(
                topFrame.getTarget().getRootNode(), JSBuiltinNode.class);
    this.builtInName = builtInNode == null ? "" : builtInNode.getBuiltin().getFullName().toString();
  }

  JSException getError() {
    return error;
  }

  String getMessage() {
    return requireNonNullElse(error.getRawMessage(), "");
  }

  /**
   * Returns the name of the built-in that raised the error, such as {@code Array.prototype.map}, or
   * an empty string.
   */
  String getBuiltInName() {
    return builtInName;
  }

  /** Returns the arguments of the built-in, excluding the {@code new.target} of a constructor. */
  List<Object> getArguments() {
    return builtInName.isEmpty() || frame == null
        ? List.of()
        : List.of(JSArguments.extractUserArguments(frame.getArguments()));
  }

  Object getArgument(int index) {
    return index < getArguments().size() ? getArguments().get(index) : Undefined.instance;
  }

  Object getReceiver() {
    return frame == null ? Undefined.instance : JSArguments.getThisObject(frame.getArguments());
  }

  /** Returns the node that raised the error and its ancestors, innermost first. */
  Stream<Node> streamEnclosingNodes() {
    return Stream.iterate(
        error.getLocation() == null ? instrumentedNode : error.getLocation(),
        Objects::nonNull,
        Node::getParent);
  }

  boolean isInsideNode(Class<?> nodeType) {
    return streamEnclosingNodes().anyMatch(nodeType::isInstance);
  }

  /** Returns the tokens of each node that encloses the error, innermost first. */
  Stream<TokenList> streamEnclosingTokens() {
    return builtInName.isEmpty()
        ? streamEnclosingNodes().flatMap(node -> tokenizeNode(node).stream())
        : Stream.empty();
  }

  static Optional<TokenList> tokenizeNode(Node node) {
    return Optional.ofNullable(node.getSourceSection())
        .filter(SourceSection::isAvailable)
        .map(section -> stripDelimiters(TokenList.of(section.getCharacters())));
  }

  /**
   * Removes from {@code tokens} the block braces, parentheses and semicolon that a statement node
   * may include.
   */
  private static TokenList stripDelimiters(TokenList tokens) {
    boolean isEnclosed =
        tokens.findGroupEnd(0) == tokens.size()
            && (tokens.get(0).equals("(")
                || (tokens.get(0).equals("{") && tokens.get(1).equals("for")));
    return isEnclosed || tokens.getLast().equals(";")
        ? stripDelimiters(tokens.subList(isEnclosed ? 1 : 0, tokens.size() - 1))
        : tokens;
  }

  /**
   * Evaluates {@code expression}, a literal or a property path such as {@code this.user}, without
   * side effects.
   */
  Optional<Object> evaluateExpression(TokenList expression) {
    String firstToken = expression.get(0);
    if (expression.size() == 1
        && (TokenList.isString(firstToken) || TokenList.isNumber(firstToken))) {
      return Optional.of(
          Strings.fromJavaString(
              TokenList.isString(firstToken) ? TokenList.stripQuotes(firstToken) : firstToken));
    }
    Optional<Object> value =
        TokenList.isIdentifier(firstToken) ? readVariable(firstToken) : Optional.empty();
    for (int index = 1; index < expression.size(); index += 2) {
      String name = expression.get(index + 1);
      value =
          expression.get(index).equals(".")
              ? value
                  .filter(JSObject.class::isInstance)
                  .map(holder -> ObjectMirror.getDataProperty((JSObject) holder, name))
              : Optional.empty();
    }
    return value;
  }

  private Optional<Object> readVariable(String name) {
    if (instrumentedNode == null || !builtInName.isEmpty()) {
      return Optional.empty();
    }
    try {
      Frame currentFrame =
          Truffle.getRuntime()
              .iterateFrames(topFrame -> topFrame.getFrame(FrameInstance.FrameAccess.MATERIALIZE));
      Object scope = NodeLibrary.getUncached().getScope(instrumentedNode, currentFrame, true);
      if (InteropLibrary.getUncached().isMemberReadable(scope, name)) {
        return Optional.of(
            JSRuntime.importValue(InteropLibrary.getUncached().readMember(scope, name)));
      }
    } catch (InteropException e) {
      return Optional.empty();
    }
    JSRealm realm = error.getRealm();
    return Stream.of(realm.getGlobalScope(), realm.getGlobalObject())
        .map(holder -> ObjectMirror.getDataProperty((JSObject) holder, name))
        .filter(
            value ->
                JSRuntime.isJSPrimitive(value)
                    ? value != Undefined.instance
                    : value instanceof JSObject)
        .findFirst();
  }
}
