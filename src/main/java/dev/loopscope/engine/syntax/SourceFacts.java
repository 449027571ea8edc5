package dev.loopscope.engine.syntax;

import com.oracle.js.parser.Lexer;
import com.oracle.js.parser.TokenType;
import com.oracle.js.parser.ir.AccessNode;
import com.oracle.js.parser.ir.BinaryNode;
import com.oracle.js.parser.ir.CallNode;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.IdentNode;
import com.oracle.js.parser.ir.IfNode;
import com.oracle.js.parser.ir.LiteralNode;
import com.oracle.js.parser.ir.Node;
import com.oracle.js.parser.ir.PropertyNode;
import com.oracle.js.parser.ir.TernaryNode;
import com.oracle.js.parser.ir.TryNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Facts about a text that parses, as plain values for the packages outside the engine. */
public final class SourceFacts {
  private final SyntaxTree tree;

  private SourceFacts(SyntaxTree tree) {
    this.tree = tree;
  }

  /** Returns the facts about {@code text}, or empty if it has a syntax error. */
  public static Optional<SourceFacts> parse(String text) {
    return Optional.ofNullable(SyntaxTree.parse(text)).map(SourceFacts::new);
  }

  /** Returns the offset of the opening slash of each regular expression literal. */
  public Set<Integer> findRegexOffsets() {
    return tree.findNodes(LiteralNode.class).stream()
        .filter(literal -> literal.getValue() instanceof Lexer.RegexToken)
        .map(Node::getStart)
        .collect(Collectors.toSet());
  }

  /**
   * Returns whether the code needs the host to define the global {@code name}: it reads the global,
   * and neither assigns it nor tests for it with {@code typeof}.
   */
  public boolean requiresGlobal(String name) {
    Binding binding = tree.getFreeBindings().get(name);
    if (binding == null) {
      return false;
    }
    boolean isRead = false;
    for (IdentNode reference : binding.getReferences()) {
      Node parent = tree.getParent(reference);
      if (parent == null || !parent.isTokenType(TokenType.TYPEOF)) {
        isRead = true;
      } else if (tree.getParent(parent) instanceof BinaryNode test && test.isComparison()) {
        return false;
      }
    }
    // In "exports = module.exports = {}", the other name decides.
    return isRead && !binding.isAssigned();
  }

  /** Returns whether the code calls a method {@code name}, with no argument, that it lacks. */
  public boolean callsForeignMethod(String name) {
    return tree.findNodes(CallNode.class).stream()
            .anyMatch(
                call ->
                    call.getArgs().isEmpty()
                        && !call.isOptional()
                        && call.getFunction() instanceof AccessNode method
                        && method.getProperty().equals(name))
        && tree.findNodes(PropertyNode.class).stream()
            .noneMatch(property -> name.equals(property.getKeyName()));
  }

  /** Returns the specifiers of static imports, and of dynamic imports of a string literal. */
  public Set<String> findImportSpecifiers() {
    Set<String> specifiers = new HashSet<>(findStaticImportSpecifiers());
    for (CallNode call : tree.findNodes(CallNode.class)) {
      if (call.isImport() && call.getArgs().getFirst() instanceof LiteralNode<?> specifier) {
        specifiers.add(specifier.getString());
      }
    }
    return specifiers;
  }

  /**
   * Returns {@code text}, the parsed text, with {@code replacement} for each read of the dotted
   * {@code globalPath}.
   */
  public String replaceGlobalReads(String text, String globalPath, String replacement) {
    var result = new StringBuilder(text);
    Binding global = tree.getFreeBindings().get(globalPath.substring(0, globalPath.indexOf('.')));
    for (IdentNode reference : global == null ? List.<IdentNode>of() : global.getReferences()) {
      Node access = reference;
      String path = reference.getName();
      while (!path.equals(globalPath) && tree.getParent(access) instanceof AccessNode parent) {
        access = parent;
        path += "." + parent.getProperty();
      }
      boolean isAssigned =
          tree.getParent(access) instanceof BinaryNode assignment
              && assignment.isAssignment()
              && assignment.getLhs().equals(access);
      if (path.equals(globalPath) && !isAssigned) {
        // The padding keeps the offsets of the other references valid.
        int length = access.getFinish() - reference.getStart();
        result.replace(
            reference.getStart(),
            access.getFinish(),
            replacement + " ".repeat(length - replacement.length()));
      }
    }
    return result.toString();
  }

  /** Returns the specifiers of static imports, in source order. */
  public List<String> findStaticImportSpecifiers() {
    return tree.getRoot().isModule()
        ? tree.getRoot().getModule().getRequestedModules().stream()
            .map(request -> request.specifier().toJavaStringUncached())
            .toList()
        : List.of();
  }

  /** Returns the string literals that {@code require} receives whenever the top level runs. */
  public List<String> findUnconditionalRequires() {
    var specifiers = new ArrayList<String>();
    for (Node node :
        SyntaxTree.listNodes(
            tree.getRoot().getBody(),
            parent ->
                !(parent instanceof FunctionNode
                    || parent instanceof IfNode
                    || parent instanceof TernaryNode
                    || parent instanceof TryNode
                    || (parent instanceof BinaryNode operation && operation.isLogical())))) {
      if (node instanceof CallNode call
          && call.getFunction() instanceof IdentNode callee
          && callee.getName().equals("require")
          && call.getArgs().size() == 1
          && call.getArgs().getFirst() instanceof LiteralNode<?> specifier
          && specifier.isString()) {
        specifiers.add(specifier.getString());
      }
    }
    return specifiers;
  }
}
