package dev.loopscope.snippet.transpile;

import static dev.loopscope.snippet.transpile.SourceEditor.getEnd;
import static dev.loopscope.snippet.transpile.SourceEditor.getStart;

import com.caoccao.javet.swc4j.ast.enums.Swc4jAstVarDeclKind;
import com.caoccao.javet.swc4j.ast.expr.Swc4jAstIdent;
import com.caoccao.javet.swc4j.ast.expr.lit.Swc4jAstObjectLit;
import com.caoccao.javet.swc4j.ast.expr.lit.Swc4jAstStr;
import com.caoccao.javet.swc4j.ast.interfaces.ISwc4jAst;
import com.caoccao.javet.swc4j.ast.interfaces.ISwc4jAstExpr;
import com.caoccao.javet.swc4j.ast.interfaces.ISwc4jAstModuleItem;
import com.caoccao.javet.swc4j.ast.module.Swc4jAstExportDecl;
import com.caoccao.javet.swc4j.ast.module.Swc4jAstTsModuleBlock;
import com.caoccao.javet.swc4j.ast.module.Swc4jAstTsNamespaceDecl;
import com.caoccao.javet.swc4j.ast.pat.Swc4jAstAssignPatProp;
import com.caoccao.javet.swc4j.ast.pat.Swc4jAstBindingIdent;
import com.caoccao.javet.swc4j.ast.stmt.Swc4jAstTsEnumDecl;
import com.caoccao.javet.swc4j.ast.stmt.Swc4jAstTsModuleDecl;
import com.caoccao.javet.swc4j.ast.stmt.Swc4jAstVarDecl;
import com.caoccao.javet.swc4j.ast.ts.Swc4jAstTsEnumMember;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lowers enums and namespaces to objects. Declarations of one name in one scope merge.
 *
 * <p>MODEL: a {@code const enum} is an ordinary enum, as with {@code isolatedModules}.
 */
final class NamespaceLowering {
  private final SourceEditor editor;
  private final Declarations declarations;

  /** The members of every enum and namespace, such as {@code Shapes.Kind.Circle}. */
  private final Set<String> qualifiedMemberNames = new HashSet<>();

  /** The number of enums and namespaces that enclose the current node. */
  private int nestingDepth;

  NamespaceLowering(SourceEditor editor, Declarations declarations) {
    this.editor = editor;
    this.declarations = declarations;
  }

  void enterNode(ISwc4jAst node) {
    switch (node) {
      case Swc4jAstTsEnumDecl enumeration -> {
        nestingDepth++;
        collectMembers(enumeration);
        int braceOffset = editor.skipTrivia(getEnd(enumeration.getId()));
        declareObject(enumeration, braceOffset + 1);
        editor.blankRange(getEnd(enumeration) - 1, getEnd(enumeration));
      }
      case Swc4jAstTsEnumMember member -> openEnumMember(member);
      case Swc4jAstTsModuleDecl namespace ->
          openNamespace(namespace, namespace.getBody().orElseThrow());
      case Swc4jAstTsNamespaceDecl namespace -> openNamespace(namespace, namespace.getBody());
      case Swc4jAstExportDecl export when export.getParent() instanceof Swc4jAstTsModuleBlock ->
          editor.blankRange(getStart(export), getStart(export) + "export".length());
      case Swc4jAstIdent identifier when nestingDepth > 0 && Declarations.isReference(identifier) ->
          qualifyReference(identifier);
      default -> {}
    }
  }

  void exitNode(ISwc4jAst node) {
    switch (node) {
      case Swc4jAstTsEnumDecl unused -> nestingDepth--;
      case Swc4jAstTsEnumMember member -> closeEnumMember(member);
      case Swc4jAstTsModuleDecl namespace ->
          closeNamespace(namespace, namespace.getBody().orElseThrow());
      case Swc4jAstTsNamespaceDecl namespace -> closeNamespace(namespace, namespace.getBody());
      case Swc4jAstExportDecl export
          when export.getParent() instanceof Swc4jAstTsModuleBlock block -> {
        for (String name : declarations.listNames(export)) {
          editor.insertHidden(
              getEnd(export), ";" + getName(block.getParent()) + "." + name + "=" + name + ";");
        }
      }
      default -> {}
    }
  }

  private String getName(ISwc4jAst declaration) {
    return declarations.listNames(declaration).stream().findFirst().orElse("");
  }

  /** Returns the namespace that exports {@code declaration}, or null. */
  private static @Nullable ISwc4jAst findOwner(ISwc4jAst declaration) {
    if (declaration instanceof Swc4jAstTsNamespaceDecl) {
      return declaration.getParent();
    }
    return declaration.getParent() instanceof Swc4jAstExportDecl export
            && export.getParent() instanceof Swc4jAstTsModuleBlock block
        ? block.getParent()
        : null;
  }

  /**
   * Replaces the head of {@code declaration} with a variable, unless an earlier statement has
   * declared it.
   */
  private void declareObject(ISwc4jAst declaration, int headEnd) {
    String name = getName(declaration);
    ISwc4jAst statement =
        declaration.getParent() instanceof Swc4jAstExportDecl export ? export : declaration;
    List<ISwc4jAst> earlierStatements =
        statement.getParent().getChildNodes().stream()
            .filter(
                sibling ->
                    sibling instanceof ISwc4jAstModuleItem
                        && getStart(sibling) < getStart(statement))
            .toList();
    editor.blankRange(getStart(declaration), headEnd);
    if (declarations.declaresValue(earlierStatements, name)) {
      editor.blankRange(getStart(statement), headEnd);
      editor.insertHidden(getStart(statement), ";");
      return;
    }
    ISwc4jAst owner = findOwner(declaration);
    String code =
        "let " + name + "=" + (owner == null ? "" : getName(owner) + "." + name + "??=") + "{};";
    if (declaration instanceof Swc4jAstTsEnumDecl) {
      editor.insertMapped(getStart(declaration), code, getStart(declaration), getEnd(declaration));
    } else {
      editor.insertHidden(getStart(declaration), code);
    }
  }

  private void openNamespace(ISwc4jAst namespace, ISwc4jAst body) {
    if (nestingDepth++ == 0) {
      // A function can use an export of a later declaration of its namespace.
      ISwc4jAst parent = namespace.getParent();
      collectMembers(parent instanceof Swc4jAstExportDecl ? parent.getParent() : parent);
    }
    declareObject(namespace, getStart(body));
    String name = getName(namespace);
    String brace = body instanceof Swc4jAstTsModuleBlock ? "" : "{";
    editor.insertMapped(
        getStart(namespace),
        "(function " + name + "(" + name + ")" + brace,
        getStart(namespace),
        getStart(body));
  }

  private void closeNamespace(ISwc4jAst namespace, ISwc4jAst body) {
    nestingDepth--;
    String brace = body instanceof Swc4jAstTsModuleBlock ? "" : "}";
    editor.insertText(getEnd(namespace), brace + ")(" + getName(namespace) + ");");
  }

  private String formatKey(Swc4jAstTsEnumMember member) {
    String key = editor.getText(member.getId());
    return member.getId() instanceof Swc4jAstStr ? key : SourceEditor.quoteString(key);
  }

  private String formatAccess(Swc4jAstTsEnumMember member) {
    return getName(member.getParent()) + "[" + formatKey(member) + "]";
  }

  private void openEnumMember(Swc4jAstTsEnumMember member) {
    editor.blankRange(
        getStart(member), member.getInit().map(SourceEditor::getStart).orElse(getEnd(member)));
    editor.blankRange(getEnd(member), editor.skipToken(",", getEnd(member)));
    editor.insertHidden(getStart(member), "if(typeof(" + formatAccess(member) + "=");
    if (member.getInit().isEmpty()) {
      List<Swc4jAstTsEnumMember> members = ((Swc4jAstTsEnumDecl) member.getParent()).getMembers();
      int index = members.indexOf(member);
      editor.insertHidden(
          getStart(member), index == 0 ? "0" : formatAccess(members.get(index - 1)) + "+1");
    }
  }

  /** Adds the reverse mapping, which a string member lacks. */
  private void closeEnumMember(Swc4jAstTsEnumMember member) {
    editor.insertHidden(
        getEnd(member),
        ")!=\"string\")"
            + getName(member.getParent())
            + "["
            + formatAccess(member)
            + "]="
            + formatKey(member)
            + ";");
  }

  /** Prefixes {@code identifier} with the enum or namespace whose property it names, if any. */
  private void qualifyReference(Swc4jAstIdent identifier) {
    String name = editor.getText(identifier);
    for (ISwc4jAst scope = identifier.getParent(); scope != null; scope = scope.getParent()) {
      boolean isLocal = declarations.bindsLocally(scope, name);
      if (isLocal ? isMutableExport(scope, name) : hasMember(scope, name)) {
        ISwc4jAst owner = isLocal ? scope.getParent() : scope;
        ISwc4jAst parent = identifier.getParent();
        boolean isShorthand =
            parent instanceof Swc4jAstObjectLit
                || (parent instanceof Swc4jAstBindingIdent
                    && parent.getParent() instanceof Swc4jAstAssignPatProp);
        editor.insertText(
            getStart(identifier), (isShorthand ? name + ":" : "") + getName(owner) + ".");
        return;
      }
      if (isLocal) {
        return;
      }
    }
  }

  private boolean isMutableExport(ISwc4jAst scope, String name) {
    return scope instanceof Swc4jAstTsModuleBlock block
        && block.getBody().stream()
            .anyMatch(
                item ->
                    item instanceof Swc4jAstExportDecl export
                        && export.getDecl() instanceof Swc4jAstVarDecl variable
                        && variable.getKind() != Swc4jAstVarDeclKind.Const
                        && declarations.listNames(variable).contains(name));
  }

  /**
   * Returns whether {@code scope}, or a declaration that merges with it, has the member {@code
   * name}.
   */
  private boolean hasMember(ISwc4jAst scope, String name) {
    if (!(scope instanceof Swc4jAstTsEnumDecl
        || scope instanceof Swc4jAstTsModuleDecl
        || scope instanceof Swc4jAstTsNamespaceDecl)) {
      return false;
    }
    return qualifiedMemberNames.contains(getQualifiedName(scope) + "." + name);
  }

  private void collectMembers(ISwc4jAst node) {
    ISwc4jAst owner = node instanceof Swc4jAstTsEnumMember ? node.getParent() : findOwner(node);
    if (owner != null && !Declarations.isTypeOnly(node)) {
      for (String name :
          declarations.listNames(
              node instanceof Swc4jAstTsEnumMember member ? member.getId() : node)) {
        qualifiedMemberNames.add(getQualifiedName(owner) + "." + name);
      }
    }
    if (!(node instanceof ISwc4jAstExpr)) {
      node.getChildNodes().forEach(this::collectMembers);
    }
  }

  private String getQualifiedName(ISwc4jAst declaration) {
    ISwc4jAst owner = findOwner(declaration);
    return (owner == null ? "" : getQualifiedName(owner) + ".") + getName(declaration);
  }
}
