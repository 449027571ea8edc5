package dev.loopscope.engine;

import com.oracle.js.parser.ParserException;
import com.oracle.js.parser.Token;
import com.oracle.js.parser.ir.IdentNode;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.lang.JavaScriptLanguage;
import com.oracle.truffle.js.nodes.ScriptNode;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSException;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.JSModuleData;
import com.oracle.truffle.js.runtime.objects.JSModuleRecord;
import dev.loopscope.engine.syntax.LoadedSources;
import dev.loopscope.engine.syntax.SourceFacts;
import dev.loopscope.engine.syntax.SyntaxTree;
import dev.loopscope.engine.v8.V8Compatibility;
import dev.loopscope.snippet.transpile.SourceLanguage;
import dev.loopscope.snippet.transpile.TranspiledSource;
import dev.loopscope.snippet.transpile.Transpiler;
import dev.loopscope.trace.ResourceLimits;
import dev.loopscope.trace.SourceSpan;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Parses source text for a realm. Each parse method throws {@link ScriptSyntaxException}, which
 * terminates the run with a syntax error unless the host catches it. Where the running code must
 * handle the error, the host throws a {@code SyntaxError} instead.
 */
public final class ProgramParser {
  /** Parsed libraries, shared by all runs. Their code holds no realm-specific state. */
  private static final Map<List<?>, ScriptNode> LIBRARY_CACHE = new ConcurrentHashMap<>();

  /** Parsed packages, shared by all runs. A value is the parsed code or its syntax error. */
  private static final SourceCache<Object> PACKAGE_CACHE =
      new SourceCache<>(ResourceLimits.MAX_CACHED_PACKAGE_CHARS);

  private final Realm realm;
  final LoadedSources loadedSources = new LoadedSources();

  /** The sources that have spans. */
  private final Map<Source, ScriptSource> scriptsBySource = new HashMap<>();

  ProgramParser(Realm realm) {
    this.realm = realm;
  }

  /** Parses {@code script} as a classic script. */
  public ParsedProgram parseScript(ScriptSource script) {
    ScriptNode scriptNode = parseScriptNode(script, null);
    return new ParsedProgram(script, false, unused -> scriptNode.run(realm.graalRealm));
  }

  /** Parses {@code script} as the body of a function with {@code parameters}, as CommonJS does. */
  public ParsedProgram parseFunctionBody(ScriptSource script, List<String> parameters) {

    boolean needsWrapper =
        switch (script.origin()) {
          case LIBRARY -> false;
          case PACKAGE -> script.text().contains("new.target");
          case SNIPPET, FILE, GENERATED -> usesNewTarget(script);
        };
    if (needsWrapper) {
      return parseWrappedBody(script, parameters);
    }
    ScriptNode scriptNode;
    try {
      scriptNode = parseScriptNode(script, parameters);
    } catch (ScriptSyntaxException syntaxError) {
      if (syntaxError.getMessage().equals("Illegal return statement")) {
        return parseWrappedBody(script, parameters);
      }
      throw syntaxError;
    }
    return new ParsedProgram(
        script,
        false,
        thisAndArguments -> {
          Object[] rawValues = realm.toGraalValues(thisAndArguments);
          scriptNode.run(
              scriptNode.argumentsToRunWithThisObjectWithArguments(
                  realm.graalRealm,
                  rawValues[0],
                  Arrays.copyOfRange(rawValues, 1, rawValues.length)));
        });
  }

  /**
   * Parses {@code script} inside a wrapper function, because GraalJS rejects {@code return} and
   * {@code new.target} in a script with parameters. Other bodies are not wrapped, because the
   * wrapper distorts the error messages for unbalanced brackets.
   */
  private ParsedProgram parseWrappedBody(ScriptSource script, List<String> parameters) {
    JSFunctionObject function = createWrapperFunction(script, parameters, List.of());
    realm.functionDescriptors.registerTopLevel(function.getFunctionData(), script);
    return new ParsedProgram(
        script,
        false,
        thisAndArguments ->
            realm
                .wrapGraalValue(function)
                .call(
                    thisAndArguments[0],
                    Arrays.copyOfRange(thisAndArguments, 1, thisAndArguments.length)));
  }

  private JSFunctionObject createWrapperFunction(
      ScriptSource script, List<String> parameters, List<JsValue> scopes) {
    JSContext context = realm.graalRealm.getContext();
    var prolog = new StringBuilder("(function(){");
    for (int i = 0; i < scopes.size(); i++) {
      prolog.append("with(this[").append(i).append("])");
    }
    prolog.append("return function(").append(String.join(",", parameters)).append("){");
    ScriptNode scriptNode =
        parseOrReuse(
            script,
            prolog.toString(),
            ScriptNode.class,
            () ->
                parseSource(
                    script,
                    prolog.length(),
                    source ->
                        context
                            .getEvaluator()
                            .parseScript(
                                context, source, prolog.toString(), "\n}})", false, null)));
    var functionHolder = new JSFunctionObject[1];
    realm.runUntraced(
        () ->
            functionHolder[0] =
                (JSFunctionObject)
                    realm.wrapGraalValue(scriptNode.run(realm.graalRealm)).call(scopes).raw);
    return functionHolder[0];
  }

  /**
   * Creates a function from the body {@code script} and {@code parameters}, as for an {@code
   * onclick} attribute. It sees the properties of {@code scopes}, outermost first, as variables.
   */
  public JsValue compileCallback(
      ScriptSource script, List<String> parameters, List<JsValue> scopes) {
    parseFunctionBody(script, parameters); // Rejects a body that would close the wrapper.
    JSFunctionObject function = createWrapperFunction(script, parameters, scopes);
    realm.functionDescriptors.registerAnonymous(function.getFunctionData(), script);
    return realm.wrapGraalValue(function);
  }

  /**
   * Parses {@code script} as an ES module whose imports the realm's {@link ModuleHost} resolves.
   */
  public ParsedProgram parseModule(ScriptSource script) {
    if (script.origin() == ScriptSource.Origin.PACKAGE) {
      return getOrParseModule(script);
    }
    return toProgram(
        script, realm.moduleLinker.registerModule(script.name(), parseModuleData(script), null));
  }

  /** Like {@link #parseModule}, but shares the instance of an earlier import of the same name. */
  public ParsedProgram getOrParseModule(ScriptSource script) {
    return toProgram(script, realm.moduleLinker.getOrParseModule(script));
  }

  /** Returns the specifiers of the static imports of {@code script}; none for a syntax error. */
  public static List<String> findImportSpecifiers(ScriptSource script) {
    boolean mayImport = script.text().contains("import") || script.text().contains("export");
    SyntaxTree tree = mayImport ? parseSyntaxTree(script) : null;
    return tree == null || !tree.getRoot().isModule()
        ? List.of()
        : tree.getRoot().getModule().getRequestedModules().stream()
            .map(request -> request.specifier().toJavaStringUncached())
            .toList();
  }

  /** Runs {@code script} as a classic script, and returns its completion value. */
  public JsValue evaluateScript(ScriptSource script) {
    return realm.wrapGraalValue(parseScriptNode(script, null).run(realm.graalRealm));
  }

  private ParsedProgram toProgram(ScriptSource script, JSModuleRecord module) {
    return new ParsedProgram(script, true, unused -> realm.moduleLinker.runModule(module));
  }

  /**
   * Parses {@code script} as a module if its extension says so or it is valid only as a module, and
   * otherwise with {@code scriptParser}.
   */
  public ParsedProgram parseScriptOrModule(
      ScriptSource script, Function<ScriptSource, ParsedProgram> scriptParser) {
    if (SourceLanguage.hasModuleExtension(script.name())) {
      return parseModule(script);
    }
    try {
      return scriptParser.apply(script);
    } catch (ScriptSyntaxException scriptError) {
      if (SourceLanguage.hasCommonJsExtension(script.name())) {
        throw scriptError;
      }
      try {
        return parseModule(script);
      } catch (ScriptSyntaxException moduleError) {
        throw moduleError.getOffset() > scriptError.getOffset() ? moduleError : scriptError;
      }
    }
  }

  JSModuleData parseModuleData(ScriptSource script) {
    Function<Source, JSModuleData> parser =
        source -> ModuleParser.parseModule(realm.graalRealm, source);
    JSModuleData moduleData =
        parseOrReuse(script, "module", JSModuleData.class, () -> parseSource(script, 0, parser));
    if (moduleData.isTopLevelAsync()) {
      // GraalJS resolves such a module with its last statement's value, which may be a promise.
      moduleData =
          parseOrReuse(
              script,
              "async module",
              JSModuleData.class,
              () -> parseSource(script, "\n;void 0", 0, parser));
    }
    realm.functionDescriptors.registerTopLevel(moduleData.getFunctionData(), script);
    return moduleData;
  }

  /** Returns the span of {@code section} in its source file, or {@link SourceSpan#NONE}. */
  SourceSpan toSpan(@Nullable SourceSection section) {
    return section == null || !section.isAvailable() || realm.sourceMapper.isHidden(section)
        ? SourceSpan.NONE
        : toOriginalSpan(section);
  }

  private SourceSpan toOriginalSpan(SourceSection codeSection) {
    ScriptSource script = scriptsBySource.get(codeSection.getSource());
    SourceSection section = realm.sourceMapper.toOriginalSection(codeSection);
    return script != null && section.getCharEndIndex() <= script.text().length()
        ? new SourceSpan(
            script.file(),
            section.getStartLine(),
            section.getCharIndex(),
            section.getCharEndIndex())
        : SourceSpan.NONE;
  }

  private ScriptNode parseScriptNode(ScriptSource script, @Nullable List<String> parameters) {
    JSContext context = realm.graalRealm.getContext();
    Function<Source, ScriptNode> parser =
        source -> context.getEvaluator().parseScript(context, source, "", "", false, parameters);
    ScriptNode scriptNode =
        script.origin() == ScriptSource.Origin.LIBRARY
            ? LIBRARY_CACHE.computeIfAbsent(
                Arrays.asList(context, script, parameters),
                unused -> parseSource(script, 0, parser))
            : parseOrReuse(
                script,
                String.valueOf(parameters),
                ScriptNode.class,
                () -> parseSource(script, 0, parser));
    realm.functionDescriptors.registerTopLevel(scriptNode.getFunctionData(), script);
    return scriptNode;
  }

  /**
   * Calls {@code parser}, unless {@code script} is a package's file that was parsed as {@code goal}
   * before.
   */
  private <T> T parseOrReuse(ScriptSource script, String goal, Class<T> type, Supplier<T> parser) {
    if (script.origin() != ScriptSource.Origin.PACKAGE) {
      return parser.get();
    }
    loadedSources.addPackage();
    realm.getAgent().setTerminationAnalysis(loadedSources);
    Object result =
        PACKAGE_CACHE.getOrCompute(
            List.of(realm.graalRealm.getContext(), script.name(), goal),
            script.text(),
            () -> {
              try {
                return parser.get();
              } catch (ScriptSyntaxException syntaxError) {
                return syntaxError;
              }
            });
    if (result instanceof ScriptSyntaxException syntaxError) {
      throw syntaxError;
    }
    return type.cast(result);
  }

  private <T> T parseSource(ScriptSource script, int prologLength, Function<Source, T> parser) {
    return parseSource(script, "", prologLength, parser);
  }

  private <T> T parseSource(
      ScriptSource script, String suffix, int prologLength, Function<Source, T> parser) {
    boolean isLibrary = script.origin() == ScriptSource.Origin.LIBRARY;
    if (script.origin() == ScriptSource.Origin.FILE) {
      realm.getAgent().getTraceBuffer().registerSource(script.file(), script.text());
    }
    TranspiledSource output = realm.sourceMapper.transpile(script);
    String code = output == null ? script.text() : output.getCode();
    Source source =
        Source.newBuilder(
                "js",
                code + suffix,
                (isLibrary ? TracerInstrument.LIBRARY_SOURCE_PREFIX : "") + script.name())
            .mimeType(JavaScriptLanguage.APPLICATION_MIME_TYPE)
            .internal(isLibrary)
            .cached(false)
            .build();
    if (output != null) {
      realm.sourceMapper.addMapping(source, script, output);
    }
    if (script.hasSpans()) {
      scriptsBySource.put(source, script);
    }
    try {
      T program = parser.apply(source);
      if (!isLibrary && script.origin() != ScriptSource.Origin.PACKAGE) {
        loadedSources.addSource(
            source,
            script.hasSpans() ? script.file() : null,
            realm.sourceMapper.getCodeOffsetMapper(source));
        realm.getAgent().setTerminationAnalysis(loadedSources);
      }
      return program;
    } catch (JSException e) {
      throw e.getCause() instanceof ParserException cause
          ? createSyntaxException(code, source, cause, prologLength)
          : e;
    }
  }

  private ScriptSyntaxException createSyntaxException(
      String code, Source source, ParserException cause, int prologLength) {
    int length = code.length();
    int start = Math.clamp(Token.descPosition(cause.getToken()) - (long) prologLength, 0, length);
    int end = Math.min(start + Math.max(1, Token.descLength(cause.getToken())), length);
    String message = V8Compatibility.translateSyntaxMessage(cause.getRawMessage(), code, start);
    return new ScriptSyntaxException(
        message, toOriginalSpan(source.createSection(start, end - start)), start);
  }

  private static boolean usesNewTarget(ScriptSource script) {
    SyntaxTree tree = script.text().contains("target") ? parseSyntaxTree(script) : null;
    return tree != null
        && tree.findNodes(IdentNode.class).stream().anyMatch(IdentNode::isNewTarget);
  }

  private static @Nullable SyntaxTree parseSyntaxTree(ScriptSource script) {
    return SyntaxTree.parse(Transpiler.toJavaScript(script.name(), script.text()));
  }

  /**
   * Returns the specifiers that the user's files parsed so far always import or require, sorted.
   */
  public List<String> listRequiredSpecifiers() {
    return scriptsBySource.keySet().stream()
        .flatMap(source -> SourceFacts.parse(source.getCharacters().toString()).stream())
        .flatMap(
            facts ->
                Stream.concat(
                    facts.findStaticImportSpecifiers().stream(),
                    facts.findUnconditionalRequires().stream()))
        .distinct()
        .sorted()
        .toList();
  }
}
