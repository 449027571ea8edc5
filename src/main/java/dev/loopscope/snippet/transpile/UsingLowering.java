package dev.loopscope.snippet.transpile;

import static dev.loopscope.snippet.transpile.SourceEditor.getEnd;
import static dev.loopscope.snippet.transpile.SourceEditor.getStart;

import com.caoccao.javet.swc4j.ast.expr.Swc4jAstIdent;
import com.caoccao.javet.swc4j.ast.expr.lit.Swc4jAstStr;
import com.caoccao.javet.swc4j.ast.interfaces.ISwc4jAst;
import com.caoccao.javet.swc4j.ast.interfaces.ISwc4jAstModuleDecl;
import com.caoccao.javet.swc4j.ast.interfaces.ISwc4jAstProgram;
import com.caoccao.javet.swc4j.ast.module.Swc4jAstImportDecl;
import com.caoccao.javet.swc4j.ast.stmt.Swc4jAstBlockStmt;
import com.caoccao.javet.swc4j.ast.stmt.Swc4jAstExprStmt;
import com.caoccao.javet.swc4j.ast.stmt.Swc4jAstForOfStmt;
import com.caoccao.javet.swc4j.ast.stmt.Swc4jAstUsingDecl;
import com.caoccao.javet.swc4j.ast.stmt.Swc4jAstVarDeclarator;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lowers {@code using} and {@code await using} to {@code try} statements around a dispose scope.
 * The generated code awaits exactly where the specification's DisposeResources does.
 */
final class UsingLowering {
  private static final String SCOPE_NAME = TranspiledSource.GENERATED_NAME_PREFIX + "Scope";
  private static final String ERROR_NAME = TranspiledSource.GENERATED_NAME_PREFIX + "Error";
  private static final String SCOPE_DECLARATION =
      ";const " + SCOPE_NAME + "=" + TranspiledSource.DISPOSE_SCOPE_FACTORY + "();";
  private static final String CATCH_CLAUSE =
      "catch(" + ERROR_NAME + "){" + SCOPE_NAME + ".fail(" + ERROR_NAME + ")}";

  private final SourceEditor editor;
  private final SourceLanguage language;

  /** The statements before which a {@code try} block opens. */
  private final Set<ISwc4jAst> firstStatements = Collections.newSetFromMap(new IdentityHashMap<>());

  UsingLowering(SourceEditor editor, SourceLanguage language) {
    this.editor = editor;
    this.language = language;
  }

  void enterNode(ISwc4jAst node) {
    if (firstStatements.contains(node)) {
      editor.insertHidden(getStart(node), SCOPE_DECLARATION + "try{");
    }
    if (node instanceof Swc4jAstUsingDecl declaration && isLowered(declaration)) {
      int keywordEnd = editor.findToken("using", getStart(node), getEnd(node)) + "using".length();
      editor.blankRange(getStart(node), keywordEnd);
      editor.overwriteText(getStart(node), "const");
    } else if (findInitializedDeclaration(node) instanceof Swc4jAstUsingDecl declaration) {
      editor.insertText(getStart(node), formatUseCall(declaration));
    } else if (findLoopDeclaration(node) instanceof Swc4jAstUsingDecl declaration) {
      String name =
          editor.getText(
              declaration.getDecls().getFirst().getName().find(Swc4jAstIdent.class).getFirst());
      editor.insertHidden(
          getStart(node),
          "{" + SCOPE_DECLARATION + "try{" + formatUseCall(declaration) + name + ");");
    }
    if (!listDeclarations(node).isEmpty()) {
      ISwc4jAst firstStatement = findFirstStatement(node);
      if (firstStatement != null) {
        firstStatements.add(firstStatement);
      } else {
        editor.insertHidden(getStart(node), SCOPE_DECLARATION);
      }
    }
  }

  void exitNode(ISwc4jAst node) {
    List<Swc4jAstUsingDecl> declarations = listDeclarations(node);
    if (node instanceof Swc4jAstBlockStmt && !declarations.isEmpty()) {
      // The block's own brace closes the try block.
      insertFinallyClause(getEnd(node), declarations, getEnd(node) - 1, getEnd(node));
      editor.insertHidden(getEnd(node), "}");
    } else if (!declarations.isEmpty()) {
      // MODEL: a module with an export or import after its first statement cannot be put in a try
      // block, so it disposes nothing if it throws.
      editor.insertHidden(getEnd(node), findFirstStatement(node) == null ? ";try{}" : "}");
      insertFinallyClause(
          getEnd(node),
          declarations,
          getStart(declarations.getLast()),
          getEnd(declarations.getLast()));
      // In JavaScript, only a module may have the declaration at its top level.
      editor.insertHidden(getEnd(node), language.hasTypes() ? "" : "export{};");
    }
    if (findInitializedDeclaration(node) != null) {
      editor.insertText(getEnd(node), ")");
    } else if (findLoopDeclaration(node) instanceof Swc4jAstUsingDecl declaration) {
      editor.insertHidden(getEnd(node), "}");
      insertFinallyClause(
          getEnd(node), List.of(declaration), getStart(declaration), getEnd(declaration));
      editor.insertHidden(getEnd(node), "}");
    }
  }

  /** Inserts the clauses that dispose the resources, while the given range is highlighted. */
  private void insertFinallyClause(
      int offset, List<Swc4jAstUsingDecl> declarations, int highlightStart, int highlightEnd) {
    editor.insertHidden(offset, CATCH_CLAUSE + "finally{");
    if (declarations.stream().anyMatch(Swc4jAstUsingDecl::isAwait)) {
      editor.insertHidden(offset, "while(" + SCOPE_NAME + ".hasResources())try{");
      editor.insertMapped(
          offset,
          SCOPE_NAME
              + ".advance()||"
              + SCOPE_NAME
              + ".needsAwait()&&await "
              + SCOPE_NAME
              + ".getResult();",
          highlightStart,
          highlightEnd);
      editor.insertHidden(offset, "}" + CATCH_CLAUSE);
    } else {
      editor.insertMapped(offset, SCOPE_NAME + ".advance();", highlightStart, highlightEnd);
    }
    editor.insertHidden(offset, SCOPE_NAME + ".rethrow()}");
  }

  private static String formatUseCall(Swc4jAstUsingDecl declaration) {
    return SCOPE_NAME + (declaration.isAwait() ? ".useAsync(" : ".use(");
  }

  private static boolean isStatementList(ISwc4jAst node) {
    return node instanceof Swc4jAstBlockStmt || node instanceof ISwc4jAstProgram;
  }

  /** Elsewhere, such as directly in a {@code case}, the declaration stays a syntax error. */
  private static boolean isLowered(Swc4jAstUsingDecl declaration) {
    return isStatementList(declaration.getParent())
        || declaration.getParent() instanceof Swc4jAstForOfStmt;
  }

  private static List<Swc4jAstUsingDecl> listDeclarations(ISwc4jAst node) {
    return isStatementList(node)
        ? node.getChildNodes().stream()
            .filter(Swc4jAstUsingDecl.class::isInstance)
            .map(Swc4jAstUsingDecl.class::cast)
            .toList()
        : List.of();
  }

  /**
   * Returns the first child of {@code block} after its directives and imports, or null if an import
   * or export follows that child.
   */
  private static @Nullable ISwc4jAst findFirstStatement(ISwc4jAst block) {
    List<ISwc4jAst> statements =
        block.getChildNodes().stream()
            .filter(statement -> !Declarations.isTypeOnly(statement))
            .dropWhile(
                child ->
                    child instanceof Swc4jAstImportDecl
                        || (child instanceof Swc4jAstExprStmt statement
                            && statement.getExpr() instanceof Swc4jAstStr))
            .toList();
    return statements.stream().anyMatch(ISwc4jAstModuleDecl.class::isInstance)
        ? null
        : statements.getFirst();
  }

  /** Returns the declaration in which {@code node} is an initializer, or null. */
  private static @Nullable ISwc4jAst findInitializedDeclaration(ISwc4jAst node) {
    return node.getParent() instanceof Swc4jAstVarDeclarator declarator
            && declarator.getParent() instanceof Swc4jAstUsingDecl declaration
            && declarator.getInit().filter(node::equals).isPresent()
            && isLowered(declaration)
        ? declaration
        : null;
  }

  /** Returns the declaration in the head of the loop whose body is {@code node}, or null. */
  private static @Nullable ISwc4jAst findLoopDeclaration(ISwc4jAst node) {
    return node.getParent() instanceof Swc4jAstForOfStmt loop
            && loop.getBody().equals(node)
            && loop.getLeft() instanceof Swc4jAstUsingDecl declaration
        ? declaration
        : null;
  }
}
