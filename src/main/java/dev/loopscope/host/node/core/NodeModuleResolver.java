package dev.loopscope.host.node.core;

import dev.loopscope.engine.ImportGraph;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.ModuleHost;
import dev.loopscope.engine.ParsedProgram;
import dev.loopscope.engine.ScriptSource;
import dev.loopscope.host.packages.ModulePaths;
import dev.loopscope.host.packages.PackageResolver.RequestKind;
import dev.loopscope.host.url.PercentEncodeSet;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.NodeText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.SourceSpan;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Resolves the specifiers of {@code import}: https://nodejs.org/docs/latest-v22.x/api/esm.html */
final class NodeModuleResolver implements ModuleHost {
  private static final String FILE_URL_PREFIX = "file://";

  /**
   * The number of microtasks between a module's evaluation and the settlement of its import
   * promise.
   */
  private static final int MICROTASKS_BEFORE_SETTLEMENT = 4;

  /** The number of microtasks before an error thrown by the main module is reported. */
  private static final int MICROTASKS_BEFORE_ERROR_REPORT = 4;

  private static final Pattern COMMON_JS_REFERENCE_ERROR =
      Pattern.compile("(?:require|module|exports|__filename|__dirname) is not defined");

  private static final String AMBIGUOUS_SYNTAX_MESSAGE =
      "Cannot determine intended module format because both require() and top-level await are"
          + " present. If the code is intended to be CommonJS, wrap await in an async function. If"
          + " the code is intended to be an ES module, replace require() with import.";

  private final NodeEnvironment env;

  /** Caches whether each file is an ES module, which takes a parse to decide. */
  private final Map<String, Boolean> isEsModuleByPath = new HashMap<>();

  NodeModuleResolver(NodeEnvironment env) {
    this.env = env;
  }

  /** Returns the path that {@code url}, a {@code file:} URL or a relative one, refers to. */
  static String toFilePath(String url) {
    String path = url.startsWith(FILE_URL_PREFIX) ? url.substring(FILE_URL_PREFIX.length()) : url;
    return PercentEncodeSet.percentDecode(path.replaceFirst("(?s)(?<=.)[?#].*", ""));
  }

  static String toFileUrl(String path) {
    return FILE_URL_PREFIX + PercentEncodeSet.PATH.percentEncode(path.replace("%", "%25"));
  }

  @Override
  public ResolvedModule resolveModule(String specifier, String importer, String type) {
    String parentPath = importer.startsWith("/") ? importer : env.getSharedState().getMainPath();
    String builtInName =
        NodeSpecifierResolver.of(env).findBuiltInName(specifier, parentPath, RequestKind.IMPORT);
    if (builtInName != null) {
      JsValue module = env.requireBuiltIn(builtInName);
      Set<String> exportNames =
          ExportNameScanner.findBuiltInExportNames(
              module,
              Stream.of(
                      env.getSharedState().getMainSource(),
                      env.getSharedState().findScriptSource(parentPath))
                  .filter(Objects::nonNull)
                  .map(ScriptSource::text)
                  .distinct()
                  .toList());
      return new SyntheticModule(builtInName, exportNames, () -> module);
    }

    ScriptSource source =
        NodeSpecifierResolver.of(env)
            .resolveSource(toFilePath(specifier), parentPath, RequestKind.IMPORT);
    String path = source.name();
    validateModuleType(path, type);
    return isEsModuleByPath.computeIfAbsent(path, unused -> isEsModule(source))
        ? new SourceTextModule(source)
        : new SyntheticModule(
            "import" + path,
            NodeSpecifierResolver.of(env).findExportNames(source),
            () -> env.getCommonJsLoader().loadModule(source, parentPath));
  }

  private void validateModuleType(String path, String type) {
    boolean isJson = path.endsWith(".json");
    if (isJson && type.isEmpty()) {
      throw env.getErrorFactory()
          .createException(
              "TypeError",
              "ERR_IMPORT_ATTRIBUTE_MISSING",
              "Module \"%s\" needs an import attribute of \"type: json\""
                  .formatted(toFileUrl(path)));
    }
    if (!type.isEmpty() && !type.equals("json")) {
      throw env.getErrorFactory()
          .createException(
              "TypeError",
              "ERR_IMPORT_ATTRIBUTE_UNSUPPORTED",
              "Import attribute \"type\" with value \"%s\" is not supported".formatted(type));
    }
    if (!isJson && !type.isEmpty()) {
      throw env.getErrorFactory()
          .createException(
              "TypeError",
              "ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE",
              "Module \"%s\" is not of type \"json\"".formatted(toFileUrl(path)));
    }
  }

  private boolean isEsModule(ScriptSource source) {
    return source.name().endsWith(".mjs")
        || (!source.name().endsWith(".json") && env.getCommonJsLoader().isEsModule(source));
  }

  @Override
  public void scheduleDynamicImport(
      String specifier,
      String importerName,
      Supplier<ImportGraph> graphLoader,
      Runnable loadAction) {
    Agent agent = env.getAgent();
    Job job =
        agent.createJob(
            Card.Kind.HIDDEN,
            NodeText.CARD_IMPORT.withArguments(specifier),
            LocalizableText.ofLiteral("import()"),
            SourceSpan.NONE,
            loadAction);
    agent
        .getStepRecorder()
        .recordStep(NodeText.IMPORT.withArguments(specifier), job.moveTo(CardLocation.APIS));
    env.runAfterMicrotasks(
        1,
        () ->
            env.runAfterMicrotasks(
                ImportLatency.countMicrotasks(graphLoader.get()) - 1,
                () -> agent.getMicrotaskQueue().add(job)));
  }

  @Override
  public void completeDynamicImport(Runnable settleAction) {
    env.runAfterMicrotasks(MICROTASKS_BEFORE_SETTLEMENT, settleAction);
  }

  /**
   * Evaluates the main {@code module}. An error that it throws is reported as the rejection of the
   * loader's promise.
   */
  void runMain(ParsedProgram module) {
    env.getRealm()
        .getErrorHandler()
        .runCatching(
            module::run,
            error -> {
              if (isCommonJsReferenceError(error)) {
                String message = error.get("message").asString();
                String hint = message.startsWith("require") ? ", you can use import instead" : "";
                error.set("message", message + " in ES module scope" + hint);
              }
              reportUncaughtError(error, MICROTASKS_BEFORE_ERROR_REPORT);
            });
  }

  @Override
  public void reportEvaluationError(JsValue error) {
    if (isCommonJsReferenceError(error)) {
      error.set("message", AMBIGUOUS_SYNTAX_MESSAGE).set("code", "ERR_AMBIGUOUS_MODULE_SYNTAX");
    }
    reportUncaughtError(error, MICROTASKS_BEFORE_ERROR_REPORT - 1);
  }

  private void reportUncaughtError(JsValue error, int microtaskCount) {
    env.runAfterMicrotasks(
        microtaskCount,
        () ->
            env.getLifecycle()
                .handleUncaughtException(error, ProcessLifecycle.UNHANDLED_REJECTION_ORIGIN));
  }

  private static boolean isCommonJsReferenceError(JsValue error) {
    return error.isError()
        && COMMON_JS_REFERENCE_ERROR.matcher(error.get("message").asString()).matches();
  }

  @Override
  public void initializeImportMeta(String modulePath, JsValue importMeta) {
    String directory = ModulePaths.getParentDirectory(modulePath);
    importMeta
        .set("dirname", directory)
        .set("filename", modulePath)
        .set("main", modulePath.equals(env.getSharedState().getMainPath()))
        .defineMethod(
            "import.meta.resolve",
            call -> {
              String specifier = call.getArgument(0).asString();
              String builtInName = BuiltInModuleNames.findModuleName(specifier);
              if (builtInName != null) {
                return "node:" + builtInName;
              }
              String path = toFilePath(specifier);
              return toFileUrl(
                  ModulePaths.isPathSpecifier(path)
                      ? ModulePaths.resolvePath(directory, path)
                      : NodeSpecifierResolver.of(env)
                          .resolvePath(path, modulePath, RequestKind.IMPORT));
            })
        .set("url", toFileUrl(modulePath));
  }
}
