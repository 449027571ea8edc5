package dev.loopscope.snippet.transpile;

import com.caoccao.javet.swc4j.ast.interfaces.ISwc4jAst;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Walks a syntax tree once, in source order, and lets each lowering edit the text. */
final class ProgramLowering {
  private final SourceEditor editor;
  private final ISwc4jAst program;
  private final boolean hasTypes;
  private final TypeEraser typeEraser;
  private final NamespaceLowering namespaces;
  private final ImportElision imports;
  private final UsingLowering usingDeclarations;
  private final @Nullable JsxLowering jsx;

  ProgramLowering(String text, ISwc4jAst program, SourceLanguage language) {
    this.program = program;
    editor = new SourceEditor(text);
    hasTypes = language.hasTypes();
    var declarations = new Declarations(editor);
    typeEraser = new TypeEraser(editor, declarations);
    namespaces = new NamespaceLowering(editor, declarations);
    imports = new ImportElision(editor, declarations);
    usingDeclarations = new UsingLowering(editor, language);
    jsx =
        language.hasJsx()
            ? new JsxLowering(editor, program, this::visitNode, imports::addReference)
            : null;
  }

  TranspiledSource lowerProgram() {
    visitNode(program);
    if (hasTypes) {
      imports.elideImports(program);
    }
    if (jsx != null) {
      jsx.appendRuntimeImport();
    }
    return editor.applyEdits();
  }

  private void visitNode(ISwc4jAst node) {
    if (hasTypes && typeEraser.tryErase(node)) {
      return;
    }
    usingDeclarations.enterNode(node);
    namespaces.enterNode(node);
    typeEraser.enterNode(node);
    if (!(hasTypes && imports.tryLower(node)) && !(jsx != null && jsx.tryLower(node))) {
      List<ISwc4jAst> children = new ArrayList<>(node.getChildNodes());
      children.sort(Comparator.comparingInt(SourceEditor::getStart));
      children.forEach(this::visitNode);
    }
    if (hasTypes) {
      typeEraser.exitNode(node);
    }
    namespaces.exitNode(node);
    usingDeclarations.exitNode(node);
  }
}
