package dev.loopscope.snippet.transpile;

import static dev.loopscope.snippet.transpile.SourceEditor.getEnd;
import static dev.loopscope.snippet.transpile.SourceEditor.getStart;

import com.caoccao.javet.swc4j.ast.expr.Swc4jAstIdent;
import com.caoccao.javet.swc4j.ast.expr.Swc4jAstJsxElement;
import com.caoccao.javet.swc4j.ast.expr.Swc4jAstJsxEmptyExpr;
import com.caoccao.javet.swc4j.ast.expr.Swc4jAstJsxExprContainer;
import com.caoccao.javet.swc4j.ast.expr.Swc4jAstJsxFragment;
import com.caoccao.javet.swc4j.ast.expr.Swc4jAstJsxSpreadChild;
import com.caoccao.javet.swc4j.ast.expr.Swc4jAstSeqExpr;
import com.caoccao.javet.swc4j.ast.expr.Swc4jAstSpreadElement;
import com.caoccao.javet.swc4j.ast.expr.lit.Swc4jAstJsxText;
import com.caoccao.javet.swc4j.ast.expr.lit.Swc4jAstStr;
import com.caoccao.javet.swc4j.ast.interfaces.ISwc4jAst;
import com.caoccao.javet.swc4j.ast.interfaces.ISwc4jAstImportSpecifier;
import com.caoccao.javet.swc4j.ast.miscs.Swc4jAstJsxAttr;
import com.caoccao.javet.swc4j.ast.miscs.Swc4jAstJsxOpeningElement;
import com.caoccao.javet.swc4j.ast.program.Swc4jAstModule;
import com.caoccao.javet.swc4j.ast.ts.Swc4jAstTsQualifiedName;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Lowers JSX to calls: of the function that a {@code @jsx} pragma names, of {@code
 * React.createElement} if the program uses the name {@code React}, and otherwise of the automatic
 * runtime.
 */
final class JsxLowering {
  private static final Pattern PRAGMA_PATTERN =
      Pattern.compile(
          "(?m)(?:/\\*+|^\\h*\\*|//)\\h*@(jsx|jsxFrag|jsxImportSource)\\h+([\\w$.@/-]+)");
  private static final Pattern LINE_BREAK_PATTERN =
      Pattern.compile("[ \\t]*+\\r?\\n[ \\t\\r\\n]*+");
  private static final Pattern ENTITY_PATTERN = Pattern.compile("&#?\\w+;");
  private static final String RUNTIME_NAME = TranspiledSource.GENERATED_NAME_PREFIX + "Jsx";

  private final SourceEditor editor;
  private final Consumer<ISwc4jAst> visitor;
  private final Consumer<String> referenceListener;
  private final Map<String, String> pragmas = new HashMap<>();
  private final boolean isClassic;
  private final boolean isCommonJs;
  private boolean needsRuntimeImport;

  /**
   * @param visitor lowers a nested expression
   * @param referenceListener receives each variable that the generated calls read
   */
  JsxLowering(
      SourceEditor editor,
      ISwc4jAst program,
      Consumer<ISwc4jAst> visitor,
      Consumer<String> referenceListener) {
    this.editor = editor;
    this.visitor = visitor;
    this.referenceListener = referenceListener;
    PRAGMA_PATTERN
        .matcher(editor.getText())
        .results()
        .forEach(match -> pragmas.put(match.group(1), match.group(2)));
    Set<String> names = new HashSet<>();
    Set<String> declaredNames = new HashSet<>();
    for (Swc4jAstIdent identifier : program.find(Swc4jAstIdent.class)) {
      // "React.FC" names a type, and needs no variable.
      if (!(identifier.getParent() instanceof Swc4jAstTsQualifiedName)) {
        names.add(identifier.getSym());
      }
      if (!Declarations.isReference(identifier)
          || identifier.getParent() instanceof ISwc4jAstImportSpecifier) {
        declaredNames.add(identifier.getSym());
      }
    }
    boolean usesGlobalReactDom = names.contains("ReactDOM") && !declaredNames.contains("ReactDOM");
    isClassic =
        pragmas.containsKey("jsx")
            || (!pragmas.containsKey("jsxImportSource")
                && (names.contains("React") || usesGlobalReactDom));
    isCommonJs =
        !(program instanceof Swc4jAstModule)
            && (names.contains("require") || names.contains("module") || names.contains("exports"));
  }

  /** Lowers {@code node} with its children if it is JSX, and returns whether it was. */
  boolean tryLower(ISwc4jAst node) {
    switch (node) {
      case Swc4jAstJsxElement element ->
          lowerElement(
              element,
              element.getOpening(),
              element.getOpening().getAttrs(),
              element.getChildren());
      case Swc4jAstJsxFragment fragment ->
          lowerElement(fragment, fragment.getOpening(), List.of(), fragment.getChildren());
      default -> {
        return false;
      }
    }
    return true;
  }

  /** Appends the import of the automatic runtime, if any element has used it. */
  void appendRuntimeImport() {
    if (needsRuntimeImport) {
      editor.insertHidden(
          editor.getText().length(),
          ";import * as " + RUNTIME_NAME + " from " + formatRuntimeSpecifier());
    }
  }

  private String formatRuntimeSpecifier() {
    return SourceEditor.quoteString(
        pragmas.getOrDefault("jsxImportSource", "react") + "/jsx-runtime");
  }

  private String formatRuntimeMember(String name) {
    needsRuntimeImport = !isCommonJs;
    return (isCommonJs ? "require(" + formatRuntimeSpecifier() + ")" : RUNTIME_NAME) + "." + name;
  }

  private String formatClassicMember(String pragma, String defaultPath) {
    String path = pragmas.getOrDefault(pragma, defaultPath);
    referenceListener.accept(path.split("\\.", 2)[0]);
    return path;
  }

  private void lowerElement(
      ISwc4jAst element,
      ISwc4jAst opening,
      List<? extends ISwc4jAst> attributes,
      List<? extends ISwc4jAst> allChildren) {
    List<? extends ISwc4jAst> children = allChildren.stream().filter(this::hasValue).toList();
    boolean hasChildArray =
        children.size() > 1 || children.stream().anyMatch(Swc4jAstJsxSpreadChild.class::isInstance);
    var call = new CallWriter(getStart(element));
    call.append(
        isClassic
            ? formatClassicMember("jsx", "React.createElement")
            : formatRuntimeMember(hasChildArray ? "jsxs" : "jsx"));
    call.append("(");
    appendType(call, opening);
    boolean hasProps = !isClassic || !attributes.isEmpty();
    call.append(hasProps ? ",{" : ",null");
    String keyArgument = "";
    for (ISwc4jAst node : attributes) {
      if (node instanceof Swc4jAstJsxAttr attribute) {
        String name = editor.getText(attribute.getName());
        ISwc4jAst value = attribute.getValue().orElse(null);
        if (!isClassic && name.equals("key") && value != null) {
          keyArgument =
              ","
                  + (value instanceof Swc4jAstStr
                      ? formatAttributeString(value)
                      : extractExpression(unwrapContainer(value)));
          continue;
        }
        call.append(SourceEditor.quoteString(name) + ":");
        if (value == null) {
          call.append("true");
        } else {
          appendValue(call, value);
        }
      } else {
        call.append("...");
        appendValue(call, ((Swc4jAstSpreadElement) node).getExpr());
      }
      call.append(",");
    }
    if (isClassic) {
      call.append(hasProps ? "}" : "");
    } else if (!children.isEmpty()) {
      call.append(hasChildArray ? "children:[" : "children:");
    }
    String separator = isClassic ? "," : "";
    for (ISwc4jAst child : children) {
      call.append(separator);
      appendValue(call, child);
      separator = ",";
    }
    call.append(isClassic ? ")" : (hasChildArray ? "]}" : "}") + keyArgument + ")");
    call.flush(getEnd(element));
  }

  private String extractExpression(ISwc4jAst expression) {
    return editor.extractCode(expression, () -> visitor.accept(expression));
  }

  private void appendType(CallWriter call, ISwc4jAst opening) {
    if (!(opening instanceof Swc4jAstJsxOpeningElement tag)) {
      call.append(
          isClassic
              ? formatClassicMember("jsxFrag", "React.Fragment")
              : formatRuntimeMember("Fragment"));
      return;
    }
    String name = editor.getText(tag.getName());
    if (name.matches("[a-z][^.]*|.*[-:].*")) {
      call.append(SourceEditor.quoteString(name));
    } else {
      call.appendNode(tag.getName());
    }
  }

  private void appendValue(CallWriter call, ISwc4jAst value) {
    switch (value) {
      case Swc4jAstStr string when string.getParent() instanceof Swc4jAstJsxAttr ->
          call.append(formatAttributeString(string));
      case Swc4jAstJsxText text ->
          call.append(
              SourceEditor.quoteString(decodeEntities(collapseLines(editor.getText(text)))));
      case Swc4jAstJsxSpreadChild spread -> {
        call.append("...");
        call.appendNode(spread.getExpr());
      }
      default -> call.appendNode(unwrapContainer(value));
    }
  }

  private static ISwc4jAst unwrapContainer(ISwc4jAst node) {
    return node instanceof Swc4jAstJsxExprContainer container ? container.getExpr() : node;
  }

  private boolean hasValue(ISwc4jAst child) {
    return child instanceof Swc4jAstJsxText
        ? !collapseLines(editor.getText(child)).isEmpty()
        : !(unwrapContainer(child) instanceof Swc4jAstJsxEmptyExpr);
  }

  private String formatAttributeString(ISwc4jAst string) {
    String literal = editor.getText(string);
    return SourceEditor.quoteString(
        decodeEntities(literal.substring(1, literal.length() - 1).replaceAll("\\n\\s+", " ")));
  }

  /**
   * Joins the lines of {@code text} with one space, without the whitespace around each line break.
   */
  private static String collapseLines(String text) {
    return LINE_BREAK_PATTERN
        .splitAsStream(text)
        .filter(line -> !line.isEmpty())
        .collect(Collectors.joining(" "));
  }

  private static String decodeEntities(String text) {
    return ENTITY_PATTERN
        .matcher(text)
        .replaceAll(
            entity ->
                Matcher.quoteReplacement(
                    org.jsoup.parser.Parser.unescapeEntities(entity.group(), true)));
  }

  /** Replaces the markup between the expressions of an element, which stay where they are. */
  private final class CallWriter {
    private final StringBuilder pendingCode = new StringBuilder();
    private int markupStart;

    CallWriter(int markupStart) {
      this.markupStart = markupStart;
    }

    void append(String code) {
      pendingCode.append(code);
    }

    void appendNode(ISwc4jAst expression) {
      boolean needsParentheses = expression instanceof Swc4jAstSeqExpr;
      append(needsParentheses ? "(" : "");
      flush(getStart(expression));
      visitor.accept(expression);
      markupStart = getEnd(expression);
      append(needsParentheses ? ")" : "");
    }

    void flush(int markupEnd) {
      editor.replaceRange(markupStart, markupEnd, pendingCode.toString());
      pendingCode.setLength(0);
    }
  }
}
