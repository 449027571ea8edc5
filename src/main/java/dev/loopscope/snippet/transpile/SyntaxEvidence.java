package dev.loopscope.snippet.transpile;

import com.caoccao.javet.swc4j.ast.clazz.Swc4jAstClass;
import com.caoccao.javet.swc4j.ast.clazz.Swc4jAstClassMethod;
import com.caoccao.javet.swc4j.ast.clazz.Swc4jAstClassProp;
import com.caoccao.javet.swc4j.ast.clazz.Swc4jAstConstructor;
import com.caoccao.javet.swc4j.ast.expr.Swc4jAstIdent;
import com.caoccao.javet.swc4j.ast.interfaces.ISwc4jAst;
import com.caoccao.javet.swc4j.ast.interfaces.ISwc4jAstModuleDecl;
import com.caoccao.javet.swc4j.ast.module.Swc4jAstExportNamedSpecifier;
import com.caoccao.javet.swc4j.ast.module.Swc4jAstImportNamedSpecifier;
import com.caoccao.javet.swc4j.ast.pat.Swc4jAstBindingIdent;
import com.caoccao.javet.swc4j.ast.stmt.Swc4jAstFnDecl;
import com.caoccao.javet.swc4j.ast.stmt.Swc4jAstVarDeclarator;
import com.caoccao.javet.swc4j.ast.ts.Swc4jAstTsLitType;
import com.caoccao.javet.swc4j.ast.ts.Swc4jAstTsTypeAnn;
import com.caoccao.javet.swc4j.ast.ts.Swc4jAstTsTypeParamInstantiation;
import com.caoccao.javet.swc4j.ast.ts.Swc4jAstTsTypeRef;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Decides from its syntax tree whether a text with no file name was meant as TypeScript or JSX. */
final class SyntaxEvidence {
  private SyntaxEvidence() {}

  /**
   * Returns whether {@code node} has syntax that JavaScript lacks. A function with no body and a
   * literal as the whole type, as in {@code let count: 0}, are more likely mistakes in JavaScript.
   */
  static boolean hasExtendedSyntax(ISwc4jAst node) {
    return switch (node) {
      case Swc4jAstTsTypeAnn annotation when annotation.getTypeAnn() instanceof Swc4jAstTsLitType ->
          annotation.getParent().getParent() instanceof Swc4jAstVarDeclarator declarator
              && declarator.getInit().isPresent();
      case Swc4jAstFnDecl function when function.isDeclare() -> true;
      case Swc4jAstFnDecl function -> hasExtendedSyntax(function.getFunction());
      case Swc4jAstConstructor constructor when constructor.getAccessibility().isPresent() -> true;
      case Swc4jAstClassMethod method
          when method.getAccessibility().isPresent()
              || method.isOverride()
              || method.isAbstract() ->
          true;
      case Swc4jAstClassProp field
          when field.getAccessibility().isPresent() || field.isReadonly() || field.isOverride() ->
          true;
      case Swc4jAstClass type when type.isAbstract() -> true;
      case Swc4jAstIdent identifier -> identifier.isOptional();
      case Swc4jAstImportNamedSpecifier specifier -> specifier.isTypeOnly();
      case Swc4jAstExportNamedSpecifier specifier -> specifier.isTypeOnly();
      default ->
          node.getType().name().startsWith("Ts")
              || node.getType().name().startsWith("Jsx")
              || (node instanceof ISwc4jAstModuleDecl && Declarations.isTypeOnly(node))
              || node.getChildNodes().stream().anyMatch(SyntaxEvidence::hasExtendedSyntax);
    };
  }

  /**
   * Returns whether {@code program} has type arguments, none of which names a variable. With a
   * variable, {@code a<b>(c)} is a pair of comparisons.
   */
  static boolean hasTypeArguments(ISwc4jAst program) {
    Set<String> variableNames =
        program.find(Swc4jAstBindingIdent.class).stream()
            .map(binding -> binding.getId().getSym())
            .collect(Collectors.toSet());
    List<Swc4jAstTsTypeParamInstantiation> argumentLists =
        program.find(Swc4jAstTsTypeParamInstantiation.class);
    return !argumentLists.isEmpty()
        && argumentLists.stream()
            .flatMap(arguments -> arguments.find(Swc4jAstTsTypeRef.class).stream())
            .flatMap(reference -> reference.find(Swc4jAstIdent.class).stream())
            .noneMatch(identifier -> variableNames.contains(identifier.getSym()));
  }
}
