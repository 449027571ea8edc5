package dev.loopscope.host.node.core;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.ParsedProgram;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.ScriptSource;
import dev.loopscope.engine.ScriptSyntaxException;
import dev.loopscope.engine.SynchronousModuleEvaluator;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.packages.ModulePaths;
import dev.loopscope.host.packages.PackageResolver.RequestKind;
import dev.loopscope.snippet.Directive;
import dev.loopscope.snippet.transpile.SourceLanguage;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code require} and {@code module}: https://nodejs.org/docs/latest-v22.x/api/modules.html */
public final class CommonJsLoader {
  private static final List<String> WRAPPER_PARAMETERS =
      List.of("exports", "require", "module", "__filename", "__dirname");

  private final NodeEnvironment env;
  private final Realm realm;
  private final JsValue moduleCache;

  /** The files that are parsed as ES modules. Parsing one again would evaluate it again. */
  private final Set<String> esModulePaths = new HashSet<>();

  private @Nullable JsValue mainModule;

  CommonJsLoader(NodeEnvironment env) {
    this.env = env;
    realm = env.getRealm();
    moduleCache = realm.getValues().createObject(realm.getValues().getNull());
  }

  /**
   * Parses {@code source} in the format that its extension, its package's {@code type} or else its
   * syntax selects.
   */
  ParsedProgram parseProgram(ScriptSource source) {
    boolean isAmbiguous = source.name().matches("(?s).*\\.[jt]sx?");
    ParsedProgram program =
        switch (isAmbiguous ? NodeSpecifierResolver.of(env).getPackageType(source.name()) : "") {
          case "module" -> realm.getProgramParser().parseModule(source);
          // A compiler would convert the imports of TypeScript or JSX in such a package.
          case "commonjs" ->
              SourceLanguage.ofFileName(source.name()) == SourceLanguage.JAVASCRIPT
                  ? parseCommonJs(source)
                  : realm.getProgramParser().parseScriptOrModule(source, this::parseCommonJs);
          default -> realm.getProgramParser().parseScriptOrModule(source, this::parseCommonJs);
        };
    if (program.isModule()) {
      esModulePaths.add(source.name());
    }
    return program;
  }

  boolean isEsModule(ScriptSource source) {
    return esModulePaths.contains(source.name()) || parseFile(source).isModule();
  }

  private ParsedProgram parseCommonJs(ScriptSource source) {
    return realm.getProgramParser().parseFunctionBody(source, WRAPPER_PARAMETERS);
  }

  void runMain(ParsedProgram program) {
    mainModule =
        createModuleObject(program.getScript().name(), realm.getValues().getNull()).set("id", ".");
    runModuleWrapper(program, mainModule);
  }

  /** Returns the entry file's module object, or null if the entry file is an ES module. */
  public @Nullable JsValue getMainModule() {
    return mainModule;
  }

  /** Creates the exports of the built-in module {@code node:module}. */
  public JsValue createModuleExports() {
    JsValue moduleClass =
        realm
            .getValues()
            .createConstructor(
                "Module",
                realm.getValues().createObject(),
                call -> {
                  throw env.getAgent().abortAsUnsupported("new Module");
                });
    return moduleClass
        .set("Module", moduleClass)
        .set("builtinModules", BuiltInModuleNames.NODE_MODULE_NAMES)
        .defineMethod(
            "isBuiltin",
            call -> BuiltInModuleNames.findModuleName(call.getArgument(0).asString()) != null)
        .defineMethod(
            "createRequire",
            call ->
                createRequireFunction(
                    NodeModuleResolver.toFilePath(call.getArgument(0).asString())));
  }

  /** Returns the exports of {@code source}, evaluating it unless it is in {@code moduleCache}. */
  JsValue loadModule(ScriptSource source, String parentPath) {
    String path = source.name();
    if (moduleCache.hasProperty(path)) {
      return moduleCache.get(path).get("exports");
    }
    JsValue module = createModuleObject(path, moduleCache.get(parentPath));
    realm
        .getErrorHandler()
        .runCatching(
            () -> evaluateModule(source, module),
            error -> {
              moduleCache.deleteProperty(path);
              throw error.toException();
            });
    return module.get("exports");
  }

  /**
   * Parses a file loaded at run time. A parse error is thrown as a JavaScript {@code SyntaxError},
   * so that the loading code can catch it.
   */
  private ParsedProgram parseFile(ScriptSource source) {
    try {
      return parseProgram(source);
    } catch (ScriptSyntaxException exception) {
      throw realm.getErrorHandler().createSyntaxException(exception);
    }
  }

  private void evaluateModule(ScriptSource source, JsValue module) {
    if (source.name().endsWith(".json")) {
      realm
          .getErrorHandler()
          .runCatching(
              () ->
                  module.set("exports", realm.getIntrinsic("JSON.parse").call(null, source.text())),
              error -> {
                String message = error.get("message").asString();
                String prefixedMessage = source.name() + ": " + message;
                throw error
                    .set("stack", error.get("stack").asString().replace(message, prefixedMessage))
                    .set("message", prefixedMessage)
                    .toException();
              });
      return;
    }
    ParsedProgram program = esModulePaths.contains(source.name()) ? null : parseFile(source);
    if (program == null || program.isModule()) {
      module.set("exports", requireEsModule(source)).set("loaded", true);
      return;
    }
    runModuleWrapper(program, module);
  }

  // https://nodejs.org/docs/latest-v22.x/api/modules.html#loading-ecmascript-modules-using-require
  private JsValue requireEsModule(ScriptSource source) {
    JsValue namespace = evaluateEsModule(source);
    if (namespace.hasProperty("module.exports")) {
      return namespace.get("module.exports");
    }
    if (!namespace.hasProperty("default") || namespace.hasProperty("__esModule")) {
      return namespace;
    }
    String facade =
        "export * from %s; export { default } from %1$s; export const __esModule = true;"
            .formatted(Directive.quoteArgument(NodeModuleResolver.toFileUrl(source.name())));
    return evaluateEsModule(ScriptSource.ofLibrary("require" + source.name(), facade));
  }

  private JsValue evaluateEsModule(ScriptSource source) {
    return SynchronousModuleEvaluator.evaluateModule(
        realm,
        source,
        reason ->
            switch (reason) {
              case TOP_LEVEL_AWAIT ->
                  env.getErrorFactory()
                      .createException(
                          "Error",
                          "ERR_REQUIRE_ASYNC_MODULE",
                          "require() cannot be used on an ESM graph with top-level await. Use import() instead. To see where the top-level await comes from, use --experimental-print-required-tla.");
              case CYCLE ->
                  env.getErrorFactory()
                      .createException(
                          "Error",
                          "ERR_REQUIRE_CYCLE_MODULE",
                          "Cannot require() ES Module " + source.name() + " in a cycle.");
            });
  }

  private void runModuleWrapper(ParsedProgram program, JsValue module) {
    String path = program.getScript().name();
    JsValue exports = module.get("exports");
    JsValue require = createRequireFunction(path);
    program.run(
        exports,
        exports,
        require,
        module.defineProperty("require", require),
        path,
        ModulePaths.getParentDirectory(path));
    module.set("loaded", true);
  }

  private JsValue createModuleObject(String path, JsValue parent) {
    JsValue module =
        realm
            .getValues()
            .createObject()
            .set("id", path)
            .set("path", ModulePaths.getParentDirectory(path))
            .set("exports", realm.getValues().createObject())
            .set("filename", path)
            .set("loaded", false)
            .set("children", List.of())
            .set(
                "paths",
                List.of(ModulePaths.getParentDirectory(path) + "/node_modules", "/node_modules"))
            .defineProperty("parent", parent);
    if (parent.get("children").isArray()) {
      parent.get("children").callMethod("push", module);
    }
    moduleCache.set(path, module);
    return HostInterface.complete("module", module);
  }

  private JsValue createRequireFunction(String parentPath) {
    JsValue require =
        realm
            .getValues()
            .createFunction(
                "require",
                call ->
                    requireModule(
                        env.getErrorFactory().validateString(call.getArgument(0), "id"),
                        parentPath))
            .set("main", mainModule)
            .set("cache", moduleCache)
            .defineMethod(
                "require.resolve",
                call -> {
                  String specifier =
                      env.getErrorFactory().validateString(call.getArgument(0), "request");
                  return BuiltInModuleNames.findModuleName(specifier) != null
                      ? specifier
                      : NodeSpecifierResolver.of(env)
                          .resolvePath(specifier, parentPath, RequestKind.REQUIRE);
                });
    return HostInterface.complete("require", require);
  }

  private JsValue requireModule(String specifier, String parentPath) {
    if (!BuiltInModuleNames.isPreloaded(specifier)) {
      env.requiredSpecifiers.add(specifier);
    }
    String builtInName =
        NodeSpecifierResolver.of(env).findBuiltInName(specifier, parentPath, RequestKind.REQUIRE);
    return builtInName != null
        ? env.requireBuiltIn(builtInName)
        : loadModule(
            NodeSpecifierResolver.of(env).resolveSource(specifier, parentPath, RequestKind.REQUIRE),
            parentPath);
  }
}
