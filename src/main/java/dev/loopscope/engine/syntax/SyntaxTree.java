package dev.loopscope.engine.syntax;

import com.oracle.js.parser.ErrorManager;
import com.oracle.js.parser.Parser;
import com.oracle.js.parser.ParserException;
import com.oracle.js.parser.ScriptEnvironment;
import com.oracle.js.parser.Token;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.IdentNode;
import com.oracle.js.parser.ir.LexicalContext;
import com.oracle.js.parser.ir.LoopNode;
import com.oracle.js.parser.ir.Node;
import com.oracle.js.parser.ir.visitor.NodeVisitor;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.runtime.JSConfig;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.WeakHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The syntax tree of a script, a module or a CommonJS body, with its identifiers resolved. */
public final class SyntaxTree {
  private static final ScriptEnvironment ENVIRONMENT =
      ScriptEnvironment.builder()
          .ecmaScriptVersion(JSConfig.StagingECMAScriptVersion)
          .emptyStatements(false)
          .syntaxExtensions(false)
          .scripting(false)
          .shebang(true)
          .allowBigInt(true)
          .annexB(true)
          .classFields(true)
          .importAttributes(true)
          .privateFieldsIn(true)
          .topLevelAwait(true)
          .build();

  private static final Map<Source, Optional<SyntaxTree>> CACHE =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final FunctionNode root;
  private final ScopeResolver resolver = new ScopeResolver();

  private SyntaxTree(FunctionNode root) {
    this.root = root;
    root.accept(resolver);
  }

  /** Returns the tree of {@code source}, which is parsed once, or null for a syntax error. */
  public static @Nullable SyntaxTree of(Source source) {
    return CACHE
        .computeIfAbsent(source, key -> Optional.ofNullable(parse(key.getCharacters().toString())))
        .orElse(null);
  }

  /** Parses {@code text} as a script, a module or a function body; null if it is none of them. */
  public static @Nullable SyntaxTree parse(String text) {
    SyntaxTree script = parse(text, Parser::parse);
    // In a script, "await (x)" is a call of an undeclared function.
    if (script != null && !script.resolver.freeBindings.containsKey("await")) {
      return script;
    }
    SyntaxTree module = parse(text, parser -> parser.parseModule(""));
    if (module != null) {
      return module;
    }
    return script != null ? script : parse(text, parser -> parser.parseFunctionBody(false, false));
  }

  private static @Nullable SyntaxTree parse(String text, Function<Parser, FunctionNode> goal) {
    try {
      return new SyntaxTree(goal.apply(createParser(text)));
    } catch (ParserException | StackOverflowError e) {
      return null;
    }
  }

  /**
   * Returns the furthest offset at which {@code text} fails as a script, a module or a function
   * body; empty if it is one of them.
   */
  public static OptionalInt findErrorOffset(String text) {
    List<Function<Parser, FunctionNode>> goals =
        List.of(
            Parser::parse,
            parser -> parser.parseModule(""),
            parser -> parser.parseFunctionBody(false, false));
    int errorOffset = 0;
    for (Function<Parser, FunctionNode> goal : goals) {
      try {
        var unused = goal.apply(createParser(text));
        return OptionalInt.empty();
      } catch (ParserException e) {
        errorOffset = Math.max(errorOffset, Token.descPosition(e.getToken()));
      } catch (StackOverflowError e) {
        return OptionalInt.empty(); // The engine reports it.
      }
    }
    return OptionalInt.of(errorOffset);
  }

  private static Parser createParser(String text) {
    return new Parser(
        ENVIRONMENT,
        com.oracle.js.parser.Source.sourceFor("", text),
        new ErrorManager.ThrowErrorManager());
  }

  /** Returns the top level of the source, which the parser represents as a function. */
  public FunctionNode getRoot() {
    return root;
  }

  /** Returns the variable that {@code identifier} names, or null for a property name or keyword. */
  public @Nullable Binding resolveIdentifier(IdentNode identifier) {
    return resolver.bindings.get(identifier);
  }

  /** Returns the variables that the source uses without declaring them, by name. */
  public Map<String, Binding> getFreeBindings() {
    return Collections.unmodifiableMap(resolver.freeBindings);
  }

  /** Returns whether a direct {@code eval} or a {@code with} can invalidate the resolution. */
  public boolean hasDynamicScope() {
    return resolver.hasDynamicScope;
  }

  /** Returns the parent of {@code node}, or null for the root. */
  public @Nullable Node getParent(Node node) {
    return resolver.parents.get(node);
  }

  /** Returns the closest proper ancestor of {@code node} that has {@code type}. */
  public <T extends Node> @Nullable T findAncestor(Node node, Class<T> type) {
    Node ancestor = getParent(node);
    while (ancestor != null && !type.isInstance(ancestor)) {
      ancestor = getParent(ancestor);
    }
    return type.cast(ancestor);
  }

  /** Returns the innermost loop whose text contains {@code offset}. */
  public @Nullable LoopNode findLoop(int offset) {
    return findInnermostNode(LoopNode.class, offset, offset + 1);
  }

  /** Returns the innermost function whose text contains {@code offset}, or else the root. */
  public FunctionNode findFunction(int offset) {
    FunctionNode function = findInnermostNode(FunctionNode.class, offset, offset + 1);
    return function == null ? root : function;
  }

  /** Returns the innermost node of {@code type} that covers {@code start} to {@code end}. */
  public <T extends Node> @Nullable T findInnermostNode(Class<T> type, int start, int end) {
    T innermost = null;
    for (Node node : resolver.nodes) {
      if (type.isInstance(node) && node.getStart() <= start && end <= node.getFinish()) {
        innermost = type.cast(node);
      }
    }
    return innermost;
  }

  /** Returns every node of {@code type}, parents before their children. */
  public <T extends Node> List<T> findNodes(Class<T> type) {
    return resolver.nodes.stream().filter(type::isInstance).map(type::cast).toList();
  }

  /**
   * Returns {@code subtree} and its descendants, parents first. The children of a node for which
   * {@code shouldDescend} is false are omitted.
   */
  public static List<Node> listNodes(Node subtree, Predicate<Node> shouldDescend) {
    List<Node> nodes = new ArrayList<>();
    subtree.accept(
        new NodeVisitor<>(new LexicalContext()) {
          @Override
          protected boolean enterDefault(Node node) {
            nodes.add(node);
            return shouldDescend.test(node);
          }
        });
    return nodes;
  }

  /**
   * Returns the exported names that the source imports, which can differ from their local names.
   */
  List<String> getImportedNames() {
    return root.isModule()
        ? root.getModule().getImportEntries().stream()
            .map(entry -> entry.getImportName().toJavaStringUncached())
            .toList()
        : List.of();
  }

  /** Returns the function whose text is {@code section}, or null if its source does not parse. */
  public static @Nullable FunctionNode findFunctionOf(SourceSection section) {
    SyntaxTree tree = of(section.getSource());
    return tree == null
        ? null
        : tree.findInnermostNode(
            FunctionNode.class, section.getCharIndex(), section.getCharEndIndex());
  }
}
