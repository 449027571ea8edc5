package dev.loopscope.snippet.transpile;

import static dev.loopscope.snippet.transpile.SourceEditor.getStart;

import com.caoccao.javet.swc4j.ast.clazz.Swc4jAstAutoAccessor;
import com.caoccao.javet.swc4j.ast.clazz.Swc4jAstClassMethod;
import com.caoccao.javet.swc4j.ast.clazz.Swc4jAstClassProp;
import com.caoccao.javet.swc4j.ast.clazz.Swc4jAstConstructor;
import com.caoccao.javet.swc4j.ast.clazz.Swc4jAstFunction;
import com.caoccao.javet.swc4j.ast.clazz.Swc4jAstParam;
import com.caoccao.javet.swc4j.ast.clazz.Swc4jAstPrivateMethod;
import com.caoccao.javet.swc4j.ast.clazz.Swc4jAstSetterProp;
import com.caoccao.javet.swc4j.ast.expr.Swc4jAstArrowExpr;
import com.caoccao.javet.swc4j.ast.expr.Swc4jAstAssignExpr;
import com.caoccao.javet.swc4j.ast.expr.Swc4jAstClassExpr;
import com.caoccao.javet.swc4j.ast.expr.Swc4jAstFnExpr;
import com.caoccao.javet.swc4j.ast.expr.Swc4jAstIdent;
import com.caoccao.javet.swc4j.ast.interfaces.ISwc4jAst;
import com.caoccao.javet.swc4j.ast.interfaces.ISwc4jAstDecl;
import com.caoccao.javet.swc4j.ast.interfaces.ISwc4jAstModuleItem;
import com.caoccao.javet.swc4j.ast.interfaces.ISwc4jAstObjectPatProp;
import com.caoccao.javet.swc4j.ast.interfaces.ISwc4jAstPat;
import com.caoccao.javet.swc4j.ast.miscs.Swc4jAstCatchClause;
import com.caoccao.javet.swc4j.ast.module.Swc4jAstExportAll;
import com.caoccao.javet.swc4j.ast.module.Swc4jAstExportDecl;
import com.caoccao.javet.swc4j.ast.module.Swc4jAstExportDefaultDecl;
import com.caoccao.javet.swc4j.ast.module.Swc4jAstImportDecl;
import com.caoccao.javet.swc4j.ast.module.Swc4jAstImportDefaultSpecifier;
import com.caoccao.javet.swc4j.ast.module.Swc4jAstImportNamedSpecifier;
import com.caoccao.javet.swc4j.ast.module.Swc4jAstImportStarAsSpecifier;
import com.caoccao.javet.swc4j.ast.module.Swc4jAstNamedExport;
import com.caoccao.javet.swc4j.ast.module.Swc4jAstTsImportEqualsDecl;
import com.caoccao.javet.swc4j.ast.module.Swc4jAstTsModuleBlock;
import com.caoccao.javet.swc4j.ast.module.Swc4jAstTsNamespaceDecl;
import com.caoccao.javet.swc4j.ast.module.Swc4jAstTsNamespaceExportDecl;
import com.caoccao.javet.swc4j.ast.pat.Swc4jAstArrayPat;
import com.caoccao.javet.swc4j.ast.pat.Swc4jAstAssignPat;
import com.caoccao.javet.swc4j.ast.pat.Swc4jAstAssignPatProp;
import com.caoccao.javet.swc4j.ast.pat.Swc4jAstBindingIdent;
import com.caoccao.javet.swc4j.ast.pat.Swc4jAstKeyValuePatProp;
import com.caoccao.javet.swc4j.ast.pat.Swc4jAstObjectPat;
import com.caoccao.javet.swc4j.ast.pat.Swc4jAstRestPat;
import com.caoccao.javet.swc4j.ast.stmt.Swc4jAstBreakStmt;
import com.caoccao.javet.swc4j.ast.stmt.Swc4jAstClassDecl;
import com.caoccao.javet.swc4j.ast.stmt.Swc4jAstContinueStmt;
import com.caoccao.javet.swc4j.ast.stmt.Swc4jAstEmptyStmt;
import com.caoccao.javet.swc4j.ast.stmt.Swc4jAstFnDecl;
import com.caoccao.javet.swc4j.ast.stmt.Swc4jAstForInStmt;
import com.caoccao.javet.swc4j.ast.stmt.Swc4jAstForOfStmt;
import com.caoccao.javet.swc4j.ast.stmt.Swc4jAstLabeledStmt;
import com.caoccao.javet.swc4j.ast.stmt.Swc4jAstTsEnumDecl;
import com.caoccao.javet.swc4j.ast.stmt.Swc4jAstTsInterfaceDecl;
import com.caoccao.javet.swc4j.ast.stmt.Swc4jAstTsModuleDecl;
import com.caoccao.javet.swc4j.ast.stmt.Swc4jAstTsTypeAliasDecl;
import com.caoccao.javet.swc4j.ast.stmt.Swc4jAstUsingDecl;
import com.caoccao.javet.swc4j.ast.stmt.Swc4jAstVarDecl;
import com.caoccao.javet.swc4j.ast.stmt.Swc4jAstVarDeclarator;
import com.caoccao.javet.swc4j.ast.ts.Swc4jAstTsEnumMember;
import com.caoccao.javet.swc4j.ast.ts.Swc4jAstTsIndexSignature;
import com.caoccao.javet.swc4j.ast.ts.Swc4jAstTsParamProp;
import java.util.List;
import java.util.Optional;

/** Finds the names that the statements of a TypeScript syntax tree declare. */
final class Declarations {
  private final SourceEditor editor;

  Declarations(SourceEditor editor) {
    this.editor = editor;
  }

  /** Returns whether {@code node} is a statement or a class member that produces no JavaScript. */
  static boolean isTypeOnly(ISwc4jAst node) {
    return switch (node) {
      case Swc4jAstTsInterfaceDecl unused -> true;
      case Swc4jAstTsTypeAliasDecl unused -> true;
      case Swc4jAstTsIndexSignature unused -> true;
      case Swc4jAstTsNamespaceExportDecl unused -> true;
      case Swc4jAstVarDecl variable -> variable.isDeclare();
      case Swc4jAstClassDecl type -> type.isDeclare();
      case Swc4jAstTsEnumDecl enumeration -> enumeration.isDeclare();
      case Swc4jAstFnDecl function -> function.getFunction().getBody().isEmpty();
      case Swc4jAstClassMethod method -> method.getFunction().getBody().isEmpty();
      case Swc4jAstPrivateMethod method -> method.getFunction().getBody().isEmpty();
      case Swc4jAstConstructor constructor -> constructor.getBody().isEmpty();
      case Swc4jAstClassProp field -> field.isDeclare() || field.isAbstract();
      case Swc4jAstAutoAccessor accessor -> accessor.isAbstract();
      case Swc4jAstTsModuleDecl namespace ->
          namespace.isDeclare()
              || namespace.isGlobal()
              || namespace.getBody().map(Declarations::isTypeOnly).orElse(true);
      case Swc4jAstTsNamespaceDecl namespace -> isTypeOnly(namespace.getBody());
      case Swc4jAstTsModuleBlock block ->
          block.getBody().stream()
              .allMatch(item -> item instanceof Swc4jAstEmptyStmt || isTypeOnly(item));
      case Swc4jAstExportDecl export -> isTypeOnly(export.getDecl());
      case Swc4jAstExportDefaultDecl export ->
          export.getDecl() instanceof Swc4jAstFnExpr function
              ? function.getFunction().getBody().isEmpty()
              : isTypeOnly(export.getDecl());
      case Swc4jAstImportDecl declaration -> declaration.isTypeOnly();
      case Swc4jAstTsImportEqualsDecl declaration -> declaration.isTypeOnly();
      case Swc4jAstNamedExport export -> export.isTypeOnly();
      case Swc4jAstExportAll export -> export.isTypeOnly();
      default -> false;
    };
  }

  /** Returns the declaration that {@code statement} exports, or else {@code statement}. */
  static ISwc4jAst unwrapExport(ISwc4jAst statement) {
    return statement instanceof Swc4jAstExportDecl export ? export.getDecl() : statement;
  }

  /** Returns the names that a declaration or a pattern binds, whether values or types. */
  List<String> listNames(ISwc4jAst node) {
    return switch (node) {
      case Swc4jAstIdent identifier -> List.of(editor.getText(identifier));
      case Swc4jAstBindingIdent binding -> listNames(binding.getId());
      case Swc4jAstAssignPat pattern -> listNames(pattern.getLeft());
      case Swc4jAstAssignPatProp property -> listNames(property.getKey());
      case Swc4jAstKeyValuePatProp property -> listNames(property.getValue());
      case Swc4jAstRestPat pattern -> listNames(pattern.getArg());
      case Swc4jAstObjectPat pattern -> listNames(pattern.getProps());
      case Swc4jAstArrayPat pattern ->
          listNames(pattern.getElems().stream().flatMap(Optional::stream).toList());
      case Swc4jAstParam parameter -> listNames(parameter.getPat());
      case Swc4jAstTsParamProp parameter -> listNames(parameter.getParam());
      case Swc4jAstVarDeclarator declarator -> listNames(declarator.getName());
      case Swc4jAstVarDecl variable -> listNames(variable.getDecls());
      case Swc4jAstUsingDecl variable -> listNames(variable.getDecls());
      case Swc4jAstFnDecl function -> listNames(function.getIdent());
      case Swc4jAstClassDecl type -> listNames(type.getIdent());
      case Swc4jAstTsEnumDecl enumeration -> listNames(enumeration.getId());
      case Swc4jAstTsModuleDecl namespace -> listNames(namespace.getId());
      case Swc4jAstTsNamespaceDecl namespace -> listNames(namespace.getId());
      case Swc4jAstTsInterfaceDecl type -> listNames(type.getId());
      case Swc4jAstTsTypeAliasDecl type -> listNames(type.getId());
      case Swc4jAstTsImportEqualsDecl alias -> listNames(alias.getId());
      case Swc4jAstExportDecl export -> listNames(export.getDecl());
      case Swc4jAstImportDecl declaration -> listNames(declaration.getSpecifiers());
      case Swc4jAstImportNamedSpecifier specifier -> listNames(specifier.getLocal());
      case Swc4jAstImportDefaultSpecifier specifier -> listNames(specifier.getLocal());
      case Swc4jAstImportStarAsSpecifier specifier -> listNames(specifier.getLocal());
      default -> List.of();
    };
  }

  private List<String> listNames(List<? extends ISwc4jAst> nodes) {
    return nodes.stream().flatMap(node -> listNames(node).stream()).toList();
  }

  /** Returns whether one of {@code statements} declares {@code name} as a value. */
  boolean declaresValue(List<? extends ISwc4jAst> statements, String name) {
    return statements.stream()
        .anyMatch(statement -> !isTypeOnly(statement) && listNames(statement).contains(name));
  }

  /** Returns whether {@code node} is a scope in which {@code name} is a local value. */
  boolean bindsLocally(ISwc4jAst node, String name) {
    return declaresValue(
        switch (node) {
          case Swc4jAstFunction function -> function.getParams();
          case Swc4jAstArrowExpr function -> function.getParams();
          case Swc4jAstConstructor constructor -> constructor.getParams();
          case Swc4jAstSetterProp setter -> List.of(setter.getParam());
          case Swc4jAstCatchClause clause -> clause.getParam().stream().toList();
          case Swc4jAstFnExpr function -> function.getIdent().stream().toList();
          case Swc4jAstClassExpr type -> type.getIdent().stream().toList();
          default ->
              node.getChildNodes().stream()
                  .filter(
                      child ->
                          child instanceof ISwc4jAstModuleItem
                              && !(node instanceof Swc4jAstExportDecl))
                  .toList();
        },
        name);
  }

  /** Returns whether {@code identifier} reads or assigns a variable, and does not declare one. */
  static boolean isReference(Swc4jAstIdent identifier) {
    ISwc4jAst parent = identifier.getParent();
    return switch (parent) {
      case Swc4jAstBindingIdent binding -> {
        ISwc4jAst owner = binding;
        while (owner instanceof ISwc4jAstPat || owner instanceof ISwc4jAstObjectPatProp) {
          owner = owner.getParent();
          if (owner instanceof Swc4jAstAssignExpr
              || owner instanceof Swc4jAstForOfStmt
              || owner instanceof Swc4jAstForInStmt) {
            yield true;
          }
          if (owner instanceof Swc4jAstArrowExpr) {
            yield false;
          }
        }
        yield false;
      }
      case Swc4jAstTsEnumMember member -> getStart(member) != getStart(identifier);
      case Swc4jAstLabeledStmt unused -> false;
      case Swc4jAstBreakStmt unused -> false;
      case Swc4jAstContinueStmt unused -> false;
      case Swc4jAstFnExpr unused -> false;
      case Swc4jAstClassExpr unused -> false;
      case Swc4jAstTsNamespaceDecl unused -> false;
      default -> !(parent instanceof ISwc4jAstDecl);
    };
  }
}
