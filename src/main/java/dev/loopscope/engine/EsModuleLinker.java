package dev.loopscope.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import com.oracle.js.parser.ir.Module.ModuleRequest;
import com.oracle.truffle.js.runtime.GraalJSException;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import com.oracle.truffle.js.runtime.builtins.JSPromise;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import com.oracle.truffle.js.runtime.objects.CyclicModuleRecord;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSModuleData;
import com.oracle.truffle.js.runtime.objects.JSModuleLoader;
import com.oracle.truffle.js.runtime.objects.JSModuleRecord;
import com.oracle.truffle.js.runtime.objects.ScriptOrModule;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.loopscope.snippet.Directive;
import dev.loopscope.trace.SourceSpan;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Loads, links and evaluates ES modules from in-memory sources only. */
final class EsModuleLinker implements JSModuleLoader {
  private final Realm realm;
  private final Map<String, JSModuleRecord> modulesByName = new HashMap<>();

  /**
   * The statement or operand of the last {@code await} of each function, in a realm that has
   * modules.
   */
  private final IdentityHashMap<JSFunctionData, SourceSpan> awaitSpansByFunction =
      new IdentityHashMap<>();

  private @Nullable ModuleHost host;

  EsModuleLinker(Realm realm) {
    this.realm = realm;
    GraalInternals.MODULE_LOADER.set(realm.graalRealm, this);
  }

  /**
   * Installs the dynamic import and {@code import.meta} hooks, which all realms of {@code context}
   * share.
   */
  static void installHooks(JSContext context) {
    context.setImportModuleDynamicallyCallback(
        (unused, importer, request) ->
            Realm.getCurrent().moduleLinker.importDynamically(importer, request));
    context.setImportMetaInitializer(
        (importMeta, module) ->
            Realm.getCurrent().moduleLinker.initializeImportMeta(importMeta, module));
  }

  void setModuleHost(ModuleHost moduleHost) {
    host = moduleHost;
  }

  JSModuleRecord registerModule(
      String name, JSModuleData moduleData, ModuleHost.@Nullable SyntheticModule exports) {
    var module = new JSModuleRecord(moduleData, this, exports);
    modulesByName.put(name, module);
    return module;
  }

  JSModuleRecord getOrParseModule(ScriptSource script) {
    return requireNonNullElseGet(
        modulesByName.get(script.name()),
        () ->
            registerModule(script.name(), realm.getProgramParser().parseModuleData(script), null));
  }

  private static String getImporterName(@Nullable ScriptOrModule importer) {
    return importer == null ? "" : importer.getSource().getName();
  }

  @Override
  public JSModuleRecord resolveImportedModule(
      @Nullable ScriptOrModule importer, ModuleRequest request) {

    ModuleHost.ResolvedModule resolved =
        requireNonNull(host)
            .resolveModule(
                request.specifier().toJavaStringUncached(),
                getImporterName(importer),
                Objects.toString(request.attributes().get(Strings.TYPE), ""));
    try {
      return switch (resolved) {
        case ModuleHost.SourceTextModule(var script) -> getOrParseModule(script);
        case ModuleHost.SyntheticModule exports ->
            requireNonNullElseGet(
                modulesByName.get(getCacheKey(exports)), () -> createSyntheticModule(exports));
      };
    } catch (ScriptSyntaxException syntaxError) {
      throw realm.getErrorHandler().createSyntaxException(syntaxError);
    }
  }

  /**
   * Creates a module that reads {@code exports} from {@code import.meta}, because GraalJS has no
   * synthetic modules.
   */
  private JSModuleRecord createSyntheticModule(ModuleHost.SyntheticModule exports) {
    String name = exports.name();
    var moduleSource =
        new StringBuilder("const all = import.meta.exports; export default all")
            .append(exports.hasDefaultProperty() ? ".default;" : ";");
    List<String> exportNames = List.copyOf(exports.exportNames());
    for (int i = 0; i < exportNames.size(); i++) {
      if (!exportNames.get(i).equals("default")) {
        moduleSource.append(
            "const e%d = all?.[%s]; export { e%1$d as %2$s };"
                .formatted(i, Directive.quoteArgument(exportNames.get(i))));
      }
    }
    return registerModule(
        getCacheKey(exports),
        realm
            .getProgramParser()
            .parseModuleData(ScriptSource.ofLibrary(name, moduleSource.toString())),
        exports);
  }

  /** Includes the export names, because those of a built-in module depend on its importer. */
  private static String getCacheKey(ModuleHost.SyntheticModule exports) {
    return exports.name() + exports.exportNames();
  }

  private void initializeImportMeta(JSDynamicObject importMeta, JSModuleRecord module) {
    if (module.getHostDefined() instanceof ModuleHost.SyntheticModule exports) {
      realm.wrapGraalValue(importMeta).set("exports", exports.valueSupplier().get());
    } else {
      requireNonNull(host)
          .initializeImportMeta(module.getSource().getName(), realm.wrapGraalValue(importMeta));
    }
  }

  void runModule(JSModuleRecord module) {
    JSPromiseObject evaluationPromise = evaluateModule(module);
    if (JSPromise.isRejected(evaluationPromise)) {
      evaluationPromise.setIsHandled(true);
      throw realm.wrapGraalValue(evaluationPromise.getPromiseResult()).toException();
    } else if (JSPromise.isPending(evaluationPromise)) {
      realm.pendingModuleCount++;
      realm
          .wrapGraalValue(evaluationPromise)
          .onSettled(
              null,
              unused -> realm.pendingModuleCount--,
              error -> {
                realm.pendingModuleCount--;
                if (host == null) {
                  realm.getErrorHandler().reportUncaughtError(error);
                } else {
                  host.reportEvaluationError(error);
                }
              });
    }
  }

  void onAwait(JSFunctionData function) {
    if (!modulesByName.isEmpty()) {
      awaitSpansByFunction.put(function, realm.tracer.getCurrentSpan());
    }
  }

  List<PendingAwait> findPendingAwaits() {
    return modulesByName.values().stream()
        .filter(module -> module.getStatus() == CyclicModuleRecord.Status.EvaluatingAsync)
        .sorted(Comparator.comparingLong(JSModuleRecord::getAsyncEvaluatingOrder))
        .flatMap(
            module ->
                Stream.ofNullable(
                        awaitSpansByFunction.get(module.getModuleData().getFunctionData()))
                    .filter(SourceSpan::exists)
                    .map(span -> new PendingAwait(module.getSource().getName(), span.line())))
        .toList();
  }

  private JSPromiseObject evaluateModule(JSModuleRecord module) {
    module.loadRequestedModulesSync(realm.graalRealm, Undefined.instance);
    realm.tracer.runUntraced(() -> module.link(realm.graalRealm));
    return module.evaluate(realm.graalRealm);
  }

  private ImportGraph loadImportGraph(
      @Nullable ScriptOrModule importer,
      ModuleRequest request,
      Map<JSModuleRecord, ImportGraph> graphsByModule) {
    JSModuleRecord module;
    try {
      module = resolveImportedModule(importer, request);
    } catch (GraalJSException e) {
      boolean isSyntaxError =
          realm.wrapGraalValue(e.getErrorObject()).get("name").asString().equals("SyntaxError");
      return new ImportGraph(
          isSyntaxError ? ImportGraph.State.SYNTAX_ERROR : ImportGraph.State.UNRESOLVED, List.of());
    }
    var state =
        module.getStatus().compareTo(CyclicModuleRecord.Status.Linked) >= 0
            ? ImportGraph.State.LINKED
            : ImportGraph.State.UNLINKED;
    // A circular import finds the entry with no dependencies.
    if (graphsByModule.putIfAbsent(module, new ImportGraph(state, List.of())) == null) {
      List<ImportGraph> dependencies =
          module.getRequestedModules().stream()
              .map(dependency -> loadImportGraph(module, dependency, graphsByModule))
              .toList();
      graphsByModule.put(module, new ImportGraph(state, dependencies));
    }
    return requireNonNull(graphsByModule.get(module));
  }

  private JSDynamicObject importDynamically(
      @Nullable ScriptOrModule importer, ModuleRequest request) {
    PromiseCapability capability = realm.getValues().createPromiseCapability();
    realm.promiseTracker.tracePromise(capability.promise().raw, "import()");
    requireNonNull(host)
        .scheduleDynamicImport(
            request.specifier().toJavaStringUncached(),
            getImporterName(importer),
            () -> loadImportGraph(importer, request, new HashMap<>()),
            () ->
                realm
                    .getErrorHandler()
                    .runCatching(
                        () -> {
                          JSModuleRecord module = resolveImportedModule(importer, request);
                          realm
                              .wrapGraalValue(evaluateModule(module))
                              .onSettled(
                                  null,
                                  unused ->
                                      requireNonNull(host)
                                          .completeDynamicImport(
                                              () ->
                                                  capability.resolve(
                                                      realm.wrapGraalValue(
                                                          module.getModuleNamespace()))),
                                  error ->
                                      requireNonNull(host)
                                          .completeDynamicImport(() -> capability.reject(error)));
                        },
                        capability::reject));
    return (JSDynamicObject) capability.promise().raw;
  }
}
