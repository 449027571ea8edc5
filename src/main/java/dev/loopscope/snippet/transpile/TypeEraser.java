package dev.loopscope.snippet.transpile;

import static dev.loopscope.snippet.transpile.SourceEditor.getEnd;
import static dev.loopscope.snippet.transpile.SourceEditor.getStart;

import com.caoccao.javet.swc4j.ast.clazz.Swc4jAstAutoAccessor;
import com.caoccao.javet.swc4j.ast.clazz.Swc4jAstClass;
import com.caoccao.javet.swc4j.ast.clazz.Swc4jAstClassMethod;
import com.caoccao.javet.swc4j.ast.clazz.Swc4jAstClassProp;
import com.caoccao.javet.swc4j.ast.clazz.Swc4jAstConstructor;
import com.caoccao.javet.swc4j.ast.clazz.Swc4jAstDecorator;
import com.caoccao.javet.swc4j.ast.clazz.Swc4jAstParam;
import com.caoccao.javet.swc4j.ast.clazz.Swc4jAstPrivateMethod;
import com.caoccao.javet.swc4j.ast.clazz.Swc4jAstPrivateProp;
import com.caoccao.javet.swc4j.ast.clazz.Swc4jAstSuper;
import com.caoccao.javet.swc4j.ast.expr.Swc4jAstArrowExpr;
import com.caoccao.javet.swc4j.ast.expr.Swc4jAstCallExpr;
import com.caoccao.javet.swc4j.ast.expr.Swc4jAstTsAsExpr;
import com.caoccao.javet.swc4j.ast.expr.Swc4jAstTsConstAssertion;
import com.caoccao.javet.swc4j.ast.expr.Swc4jAstTsInstantiation;
import com.caoccao.javet.swc4j.ast.expr.Swc4jAstTsNonNullExpr;
import com.caoccao.javet.swc4j.ast.expr.Swc4jAstTsSatisfiesExpr;
import com.caoccao.javet.swc4j.ast.expr.Swc4jAstTsTypeAssertion;
import com.caoccao.javet.swc4j.ast.interfaces.ISwc4jAst;
import com.caoccao.javet.swc4j.ast.interfaces.ISwc4jAstTsType;
import com.caoccao.javet.swc4j.ast.pat.Swc4jAstArrayPat;
import com.caoccao.javet.swc4j.ast.pat.Swc4jAstBindingIdent;
import com.caoccao.javet.swc4j.ast.pat.Swc4jAstObjectPat;
import com.caoccao.javet.swc4j.ast.stmt.Swc4jAstBlockStmt;
import com.caoccao.javet.swc4j.ast.stmt.Swc4jAstExprStmt;
import com.caoccao.javet.swc4j.ast.ts.Swc4jAstTsExprWithTypeArgs;
import com.caoccao.javet.swc4j.ast.ts.Swc4jAstTsParamProp;
import com.caoccao.javet.swc4j.ast.ts.Swc4jAstTsTypeAnn;
import com.caoccao.javet.swc4j.ast.ts.Swc4jAstTsTypeParamDecl;
import com.caoccao.javet.swc4j.ast.ts.Swc4jAstTsTypeParamInstantiation;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Blanks TypeScript's types and modifiers in place, and lowers parameter properties. */
final class TypeEraser {
  private static final Set<String> TYPE_MODIFIERS =
      Set.of("public", "private", "protected", "readonly", "override", "abstract");

  private final SourceEditor editor;
  private final Declarations declarations;

  TypeEraser(SourceEditor editor, Declarations declarations) {
    this.editor = editor;
    this.declarations = declarations;
  }

  /** Erases {@code node} if all of it is type syntax, and returns whether it was. */
  boolean tryErase(ISwc4jAst node) {
    if (Declarations.isTypeOnly(node)) {
      editor.eraseStatement(node);
    } else if (isThisParameter(node)) {
      editor.blankRange(getStart(node), editor.skipToken(",", getEnd(node)));
    } else if (node instanceof Swc4jAstTsTypeAnn
        || node instanceof Swc4jAstTsTypeParamDecl
        || node instanceof Swc4jAstTsTypeParamInstantiation
        || node instanceof ISwc4jAstTsType
        || node instanceof Swc4jAstTsExprWithTypeArgs) {
      editor.blankNode(node);
    } else {
      return false;
    }
    return true;
  }

  private boolean isThisParameter(ISwc4jAst node) {
    return (node instanceof Swc4jAstParam || node instanceof Swc4jAstBindingIdent)
        && declarations.listNames(node).contains("this");
  }

  void enterNode(ISwc4jAst node) {
    switch (node) {
      case Swc4jAstClass type -> declareParameterProperties(type);
      case Swc4jAstBlockStmt body
          when body.getParent() instanceof Swc4jAstConstructor constructor
              && body.getStmts().stream().noneMatch(TypeEraser::isSuperCall) ->
          assignParameterProperties(constructor, getStart(body) + 1);
      default -> {}
    }
  }

  /** Erases the type syntax of {@code node} that is not in a child. */
  void exitNode(ISwc4jAst node) {
    switch (node) {
      case Swc4jAstTsAsExpr cast -> eraseSuffix(cast, cast.getExpr());
      case Swc4jAstTsSatisfiesExpr cast -> eraseSuffix(cast, cast.getExpr());
      case Swc4jAstTsNonNullExpr cast -> editor.blankSuffix(getEnd(cast) - 1, getEnd(cast));
      case Swc4jAstTsInstantiation cast -> eraseSuffix(cast, cast.getExpr());
      case Swc4jAstTsConstAssertion cast -> eraseAssertion(cast, cast.getExpr());
      case Swc4jAstTsTypeAssertion cast -> eraseAssertion(cast, cast.getExpr());
      case Swc4jAstBindingIdent binding ->
          eraseMarker(
              getEnd(binding.getId()),
              binding.getId().isOptional() ? editor.getText().length() : getEnd(binding));
      case Swc4jAstArrayPat pattern when pattern.isOptional() ->
          eraseOptionalMarker(pattern, pattern.getTypeAnn());
      case Swc4jAstObjectPat pattern when pattern.isOptional() ->
          eraseOptionalMarker(pattern, pattern.getTypeAnn());
      case Swc4jAstArrowExpr function -> joinArrowTokens(function);
      case Swc4jAstClass type -> eraseClassHead(type);
      case Swc4jAstConstructor constructor -> eraseMemberHead(constructor, constructor.getKey());
      case Swc4jAstClassMethod method -> eraseMemberHead(method, method.getKey());
      case Swc4jAstPrivateMethod method -> eraseMemberHead(method, method.getKey());
      case Swc4jAstAutoAccessor accessor -> eraseMemberHead(accessor, accessor.getKey());
      case Swc4jAstClassProp field -> eraseFieldHead(field, field.getKey());
      case Swc4jAstPrivateProp field -> eraseFieldHead(field, field.getKey());
      case Swc4jAstTsParamProp parameter ->
          eraseModifiers(parameter, getStart(parameter.getParam()));
      case Swc4jAstExprStmt statement
          when isSuperCall(statement)
              && statement.getParent().getParent() instanceof Swc4jAstConstructor constructor ->
          assignParameterProperties(constructor, getEnd(statement));
      default -> {}
    }
  }

  private void eraseAssertion(ISwc4jAst cast, ISwc4jAst operand) {
    if (getStart(cast) == getStart(operand)) {
      eraseSuffix(cast, operand);
      return;
    }
    // Without parentheses, the object literal in "() => <T>{}" would become a block.
    editor.blankRange(getStart(cast), getStart(operand));
    editor.overwriteText(getStart(cast), "(");
    editor.insertText(getEnd(cast), ")");
  }

  private void eraseSuffix(ISwc4jAst cast, ISwc4jAst operand) {
    editor.blankSuffix(getEnd(operand), getEnd(cast));
    // A bracket on the next line cannot continue a type, but would continue the operand.
    int nextOffset = editor.skipTrivia(getEnd(cast));
    if (nextOffset < editor.getText().length()
        && "([`".indexOf(editor.getText().charAt(nextOffset)) >= 0
        && !(cast instanceof Swc4jAstTsInstantiation)) {
      editor.overwriteText(getEnd(cast) - 1, ";");
    }
  }

  /**
   * Erases the {@code ?} or {@code !} that follows {@code offset}, if it is before {@code limit}.
   */
  private void eraseMarker(int offset, int limit) {
    int markerOffset = editor.skipTrivia(offset);
    if (markerOffset < limit && "?!".indexOf(editor.getText().charAt(markerOffset)) >= 0) {
      editor.blankRange(markerOffset, markerOffset + 1);
    }
  }

  private void eraseOptionalMarker(ISwc4jAst pattern, Optional<Swc4jAstTsTypeAnn> annotation) {
    int markerOffset =
        editor
            .getText()
            .lastIndexOf('?', annotation.map(SourceEditor::getStart).orElse(getEnd(pattern)));
    editor.blankRange(markerOffset, markerOffset + 1);
  }

  /**
   * Moves the parentheses of {@code function} over its erased types, because a line break is
   * invalid before {@code =>} and ends a {@code return} or {@code async}.
   */
  private void joinArrowTokens(Swc4jAstArrowExpr function) {
    function
        .getTypeParams()
        .ifPresent(
            typeParameters -> {
              int parenthesisOffset = editor.skipTrivia(getEnd(typeParameters));
              editor.overwriteText(parenthesisOffset, " ");
              editor.overwriteText(getStart(typeParameters), "(");
            });
    function
        .getReturnType()
        .filter(type -> editor.getText(type).contains("\n"))
        .ifPresent(
            returnType -> {
              editor.overwriteText(editor.getText().lastIndexOf(')', getStart(returnType)), " ");
              editor.overwriteText(getEnd(returnType) - 1, ")");
            });
  }

  private void eraseClassHead(Swc4jAstClass type) {
    if (type.isAbstract()) {
      // The span of an exported class can start after the modifier.
      int classOffset = editor.findToken("class", skipDecorators(type), getEnd(type));
      int modifierOffset = editor.getText().lastIndexOf("abstract", classOffset);
      editor.blankRange(modifierOffset, modifierOffset + "abstract".length());
    }
    if (!type.getImplements().isEmpty()) {
      int clauseOffset =
          editor.getText().lastIndexOf("implements", getStart(type.getImplements().getFirst()) - 1);
      editor.blankRange(clauseOffset, getEnd(type.getImplements().getLast()));
    }
  }

  private void eraseFieldHead(ISwc4jAst field, ISwc4jAst key) {
    eraseMemberHead(field, key);
    if (!editor.getText(field).endsWith(";")) {
      editor.insertText(getEnd(field), ";");
    }
  }

  private void eraseMemberHead(ISwc4jAst member, ISwc4jAst key) {
    eraseModifiers(member, getStart(key));
    eraseMarker(getEnd(key), getEnd(member));
  }

  private void eraseModifiers(ISwc4jAst node, int nameStart) {
    int offset = editor.skipTrivia(skipDecorators(node));
    while (offset < nameStart) {
      int wordEnd = offset + 1;
      while (wordEnd < nameStart && Character.isLetter(editor.getText().charAt(wordEnd))) {
        wordEnd++;
      }
      if (TYPE_MODIFIERS.contains(editor.getText().substring(offset, wordEnd))) {
        editor.blankRange(offset, wordEnd);
      }
      offset = editor.skipTrivia(wordEnd);
    }
  }

  private static int skipDecorators(ISwc4jAst node) {
    ISwc4jAst owner = node instanceof Swc4jAstClassMethod method ? method.getFunction() : node;
    return owner.getChildNodes().stream()
        .filter(Swc4jAstDecorator.class::isInstance)
        .map(SourceEditor::getEnd)
        .reduce(getStart(node), Math::max);
  }

  /** Declares a field for each parameter property, before the other fields. */
  private void declareParameterProperties(Swc4jAstClass type) {
    for (ISwc4jAst member : type.getBody()) {
      if (member instanceof Swc4jAstConstructor constructor) {
        listParameterProperties(constructor)
            .forEach(name -> editor.insertHidden(getStart(type.getBody().getFirst()), name + ";"));
      }
    }
  }

  private void assignParameterProperties(Swc4jAstConstructor constructor, int offset) {
    listParameterProperties(constructor)
        .forEach(name -> editor.insertHidden(offset, ";this." + name + "=" + name + ";"));
  }

  private Stream<String> listParameterProperties(Swc4jAstConstructor constructor) {
    return constructor.getParams().stream()
        .filter(Swc4jAstTsParamProp.class::isInstance)
        .flatMap(parameter -> declarations.listNames(parameter).stream());
  }

  private static boolean isSuperCall(ISwc4jAst node) {
    return node instanceof Swc4jAstExprStmt statement
        && statement.getExpr() instanceof Swc4jAstCallExpr call
        && call.getCallee() instanceof Swc4jAstSuper;
  }
}
