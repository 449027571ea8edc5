package dev.loopscope.snippet.transpile;

import static dev.loopscope.snippet.transpile.SourceEditor.getEnd;
import static dev.loopscope.snippet.transpile.SourceEditor.getStart;

import com.caoccao.javet.swc4j.ast.expr.Swc4jAstIdent;
import com.caoccao.javet.swc4j.ast.interfaces.ISwc4jAst;
import com.caoccao.javet.swc4j.ast.interfaces.ISwc4jAstImportSpecifier;
import com.caoccao.javet.swc4j.ast.module.Swc4jAstExportDefaultExpr;
import com.caoccao.javet.swc4j.ast.module.Swc4jAstExportNamedSpecifier;
import com.caoccao.javet.swc4j.ast.module.Swc4jAstImportDecl;
import com.caoccao.javet.swc4j.ast.module.Swc4jAstImportNamedSpecifier;
import com.caoccao.javet.swc4j.ast.module.Swc4jAstImportStarAsSpecifier;
import com.caoccao.javet.swc4j.ast.module.Swc4jAstNamedExport;
import com.caoccao.javet.swc4j.ast.module.Swc4jAstTsExportAssignment;
import com.caoccao.javet.swc4j.ast.module.Swc4jAstTsImportEqualsDecl;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Removes the imports and exports that name only types, as {@code tsc} does, and lowers {@code
 * import =} and {@code export =} to CommonJS.
 */
final class ImportElision {
  private final SourceEditor editor;
  private final Declarations declarations;
  private final Set<String> referencedNames = new HashSet<>();

  ImportElision(SourceEditor editor, Declarations declarations) {
    this.editor = editor;
    this.declarations = declarations;
  }

  /** Keeps the import that declares {@code name}. */
  void addReference(String name) {
    referencedNames.add(name);
  }

  /** Lowers {@code node}, and returns whether its children are to be skipped. */
  boolean tryLower(ISwc4jAst node) {
    switch (node) {
      case Swc4jAstIdent identifier -> addReference(editor.getText(identifier));
      case Swc4jAstImportDecl unused -> {}
      case Swc4jAstNamedExport export ->
          export.getSpecifiers().forEach(specifier -> lowerExportSpecifier(export, specifier));
      case Swc4jAstExportDefaultExpr export
          when isTypeName(export.getParent(), editor.getText(export.getExpr())) ->
          editor.eraseStatement(export);
      case Swc4jAstTsImportEqualsDecl alias -> {
        int keywordOffset = editor.findToken("import", getStart(alias), getEnd(alias));
        editor.overwriteText(keywordOffset, "const ");
        addReference(editor.getText(alias.getModuleRef()).split("\\.", 2)[0]);
      }
      case Swc4jAstTsExportAssignment export -> {
        editor.replaceRange(
            getStart(export), getStart(export) + "export".length(), "module.exports");
        return false;
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  /** Removes the imports of {@code program} that no value refers to. */
  void elideImports(ISwc4jAst program) {
    for (ISwc4jAst statement : program.getChildNodes()) {
      if (statement instanceof Swc4jAstImportDecl declaration && !declaration.isTypeOnly()) {
        elideSpecifiers(declaration);
      } else if (statement instanceof Swc4jAstTsImportEqualsDecl alias
          && !alias.isExport()
          && !isReferenced(alias)) {
        editor.eraseStatement(alias);
      }
    }
  }

  private void elideSpecifiers(Swc4jAstImportDecl declaration) {
    List<ISwc4jAstImportSpecifier> specifiers = declaration.getSpecifiers();
    if (!specifiers.isEmpty() && specifiers.stream().noneMatch(this::isReferenced)) {
      editor.blankNode(declaration);
      // The file stays a module.
      editor.overwriteText(getStart(declaration), "export");
      editor.insertHidden(getEnd(declaration), "{};");
      return;
    }
    specifiers.stream()
        .filter(
            specifier ->
                !isReferenced(specifier) && !(specifier instanceof Swc4jAstImportStarAsSpecifier))
        .forEach(this::eraseSpecifier);
  }

  private boolean isReferenced(ISwc4jAst binding) {
    return !isTypeSpecifier(binding)
        && declarations.listNames(binding).stream().anyMatch(referencedNames::contains);
  }

  private static boolean isTypeSpecifier(ISwc4jAst node) {
    return node instanceof Swc4jAstImportNamedSpecifier specifier && specifier.isTypeOnly();
  }

  private void lowerExportSpecifier(Swc4jAstNamedExport export, ISwc4jAst node) {
    if (node instanceof Swc4jAstExportNamedSpecifier specifier) {
      String name = editor.getText(specifier.getOrig());
      boolean isLocal = export.getSrc().isEmpty();
      if (specifier.isTypeOnly() || (isLocal && isTypeName(export.getParent(), name))) {
        eraseSpecifier(specifier);
      } else if (isLocal) {
        addReference(name);
      }
    }
  }

  private void eraseSpecifier(ISwc4jAst specifier) {
    editor.blankRange(getStart(specifier), editor.skipToken(",", getEnd(specifier)));
  }

  /** Returns whether {@code program} declares {@code name}, but only as a type. */
  private boolean isTypeName(ISwc4jAst program, String name) {
    List<ISwc4jAst> bindings =
        program.getChildNodes().stream()
            .flatMap(
                statement ->
                    statement instanceof Swc4jAstImportDecl declaration && !declaration.isTypeOnly()
                        ? declaration.getSpecifiers().stream()
                        : Stream.<ISwc4jAst>of(statement))
            .filter(binding -> declarations.listNames(binding).contains(name))
            .toList();
    return !bindings.isEmpty()
        && bindings.stream()
            .allMatch(binding -> Declarations.isTypeOnly(binding) || isTypeSpecifier(binding));
  }
}
