package dev.loopscope.host.browser.core;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.ModuleHost;
import dev.loopscope.engine.ParsedProgram;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.ScriptSource;
import dev.loopscope.engine.ScriptSyntaxException;
import dev.loopscope.engine.SourceCache;
import dev.loopscope.engine.SynchronousModuleEvaluator;
import dev.loopscope.engine.syntax.SourceFacts;
import dev.loopscope.host.packages.CdnUrl;
import dev.loopscope.host.packages.ImportMap;
import dev.loopscope.host.packages.ModulePaths;
import dev.loopscope.host.packages.PackageReporter;
import dev.loopscope.host.packages.PackageResolver;
import dev.loopscope.host.packages.PackageResolver.RequestKind;
import dev.loopscope.host.packages.ResolutionException;
import dev.loopscope.snippet.PackageNames;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.PackageText;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.ResourceLimits;
import dev.loopscope.trace.RunResult;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Loads npm packages into a window or a worker, as a bundler's development build or a CDN would.
 * MODEL: a package that a bare specifier names is in the bundle, so it takes no time to download.
 */
public final class BrowserPackageLoader {
  private static final String NODE_ENV_PATH = "process.env.NODE_ENV";
  private static final List<String> WRAPPER_PARAMETERS =
      List.of("exports", "require", "module", "global");
  private static final SourceCache<String> BUNDLED_TEXTS =
      new SourceCache<>(ResourceLimits.MAX_CACHED_PACKAGE_CHARS);

  private final GlobalScope scope;
  private final Realm realm;
  private final PackageResolver resolver;
  private final ImportMap importMap = new ImportMap();
  private final Map<String, Optional<ScriptSource>> sourcesByPath = new HashMap<>();
  private final Map<String, JsValue> commonJsModulesByPath = new HashMap<>();
  private final Map<String, ModuleHost.ResolvedModule> resolvedModulesByPath = new HashMap<>();

  /** The peer of the error that {@code require} throws. If it is not caught, the build fails. */
  private record FailedRequire(String specifier, ResolutionException cause) {}

  private BrowserPackageLoader(GlobalScope scope) {
    this.scope = scope;
    realm = scope.realm();
    resolver =
        new PackageResolver(
            HostType.BROWSER,
            "/",
            path -> findSource(path).map(ScriptSource::text).orElse(null),
            scope.origin()::isDirectory);
  }

  public static BrowserPackageLoader of(GlobalScope scope) {
    return scope
        .realm()
        .getServices()
        .getOrCreate(BrowserPackageLoader.class, unused -> new BrowserPackageLoader(scope));
  }

  public ImportMap getImportMap() {
    return importMap;
  }

  /**
   * Returns whether a bundler, and not the browser, resolves {@code specifier} in {@code referrer}.
   */
  boolean isBundled(String specifier, String referrer) {
    if (ModulePaths.isPathSpecifier(specifier)) {
      return PackageNames.isPackageFile(referrer) && !referrer.contains(":");
    }
    return !specifier.contains(":")
        && importMap.findUrl(specifier, SimulatedOrigin.resolveUrl(referrer)).isEmpty();
  }

  /**
   * Resolves an import for which {@link #isBundled} is true. A failure ends the run, as it fails a
   * build, unless {@code dynamicImportError} supplies an exception.
   */
  ModuleHost.ResolvedModule resolveBundledImport(
      String specifier, String referrer, @Nullable Supplier<RuntimeException> dynamicImportError) {
    String parentPath = referrer.contains(":") ? "/index.html" : "/" + referrer;
    try {
      String path = resolver.resolveSpecifier(specifier, parentPath, RequestKind.IMPORT);
      PackageReporter.of(realm).recordLoad(path, parentPath);
      return toResolvedModule(path);
    } catch (ResolutionException e) {
      LocalizableText description = describeFailure(specifier, e);
      String spec = Objects.requireNonNullElse(e.getMissingPackage(), "");
      if (dynamicImportError == null) {
        throw abortRun(description, spec);
      }
      PackageReporter.of(realm).recordNotice(description, spec);
      throw dynamicImportError.get();
    }
  }

  /** Returns the installed file that a well-known CDN would serve at {@code url}. */
  Optional<ScriptSource> findCdnSource(String url) {
    try {
      return CdnUrl.parse(url).map(resolver::resolveCdnUrl).flatMap(this::findSource);
    } catch (ResolutionException e) {
      return Optional.empty();
    }
  }

  /**
   * Returns the module for {@code source}, which was fetched from {@code url} by {@code referrer}.
   */
  ModuleHost.ResolvedModule resolveFetchedModule(String url, ScriptSource source, String referrer) {
    if (source.origin() != ScriptSource.Origin.PACKAGE) {
      return new ModuleHost.SourceTextModule(source);
    }
    recordLoad(url, source, referrer);
    return CdnUrl.parse(url).filter(CdnUrl::isBundled).isPresent()
        ? toResolvedModule("/" + source.name())
        : new ModuleHost.SourceTextModule(source);
  }

  /**
   * Records the step in which {@code source} loads from {@code url}, if it is part of a package.
   */
  public void recordLoad(String url, ScriptSource source, String referrer) {
    if (source.origin() != ScriptSource.Origin.PACKAGE) {
      return;
    }
    PackageReporter.of(realm).recordLoad(source.name(), referrer);
    CdnUrl.parse(url)
        .ifPresent(
            cdnUrl ->
                findVersionMismatch(cdnUrl)
                    .ifPresent(
                        description ->
                            PackageReporter.of(realm)
                                .recordNotice(description, cdnUrl.getInstallSpec())));
  }

  /**
   * Reports why {@link #findCdnSource} has no file for {@code url}, and ends the run if {@code
   * isFatal}. Returns false, and reports nothing, if {@code url} is not that of a well-known CDN.
   */
  boolean reportCdnFailure(String url, boolean isFatal) {
    CdnUrl cdnUrl = CdnUrl.parse(url).orElse(null);
    if (cdnUrl == null) {
      return false;
    }
    try {
      resolver.resolveCdnUrl(cdnUrl);
      return false;
    } catch (ResolutionException e) {
      boolean isInstallable =
          e.getMissingPackage() != null || findVersionMismatch(cdnUrl).isPresent();
      if (!isInstallable) {
        return false;
      }
      LocalizableText description = PackageText.MISSING.withArguments(cdnUrl.getInstallSpec());
      if (isFatal) {
        throw abortRun(description, cdnUrl.getInstallSpec());
      }
      PackageReporter.of(realm).recordNotice(description, cdnUrl.getInstallSpec());
      return true;
    }
  }

  private Optional<LocalizableText> findVersionMismatch(CdnUrl url) {
    String installedVersion =
        resolver.getVersion("/node_modules/" + url.packageName() + "/package.json");
    return installedVersion.isEmpty() || url.acceptsVersion(installedVersion)
        ? Optional.empty()
        : Optional.of(
            PackageText.OTHER_VERSION.withArguments(url.getInstallSpec(), installedVersion));
  }

  private static LocalizableText describeFailure(String specifier, ResolutionException failure) {
    String missingPackage = failure.getMissingPackage();
    return missingPackage != null
        ? PackageText.MISSING.withArguments(missingPackage)
        : PackageText.CANNOT_BUNDLE.withArguments(specifier, failure.getMessage());
  }

  private RuntimeException abortRun(LocalizableText description, String spec) {
    PackageReporter.of(realm).addNotice(description, spec);
    PackageReporter.of(realm).addOtherMissingPackages(spec, this::findMissingSpec);
    return scope
        .getAgent()
        .abortRun(
            RunResult.of(
                RunResult.Outcome.UNSUPPORTED, description, scope.getAgent().getCurrentSpan()));
  }

  private Optional<String> findMissingSpec(String specifier) {
    if (isBundled(specifier, "")) {
      return resolver.findMissingPackage(specifier);
    }
    String url = importMap.findUrl(specifier, SimulatedOrigin.BASE_URL).orElse(specifier);
    return CdnUrl.parse(url)
        .filter(cdnUrl -> resolver.findMissingPackage(cdnUrl.packageName()).isPresent())
        .map(CdnUrl::getInstallSpec);
  }

  private Optional<ScriptSource> findSource(String path) {
    return sourcesByPath.computeIfAbsent(
        path,
        unused ->
            path.equals(PackageResolver.EMPTY_MODULE) || path.endsWith(".css")
                ? Optional.of(ScriptSource.ofGenerated(path.substring(1), ""))
                : scope.origin().findScript(path));
  }

  /**
   * MODEL: a CommonJS module is evaluated when it is first imported, before the modules that
   * precede it, because its export names are known only then.
   */
  private ModuleHost.ResolvedModule toResolvedModule(String path) {
    ModuleHost.ResolvedModule resolved = resolvedModulesByPath.get(path);
    if (resolved == null) {
      ScriptSource source = readBundledSource(path);
      if (!path.endsWith(".json") && parseFile(path).isModule()) {
        resolved = new ModuleHost.SourceTextModule(source);
      } else {
        realm
            .getErrorHandler()
            .runCatching(
                () -> loadExports(path),
                error -> {
                  FailedRequire failure = error.getPeer(FailedRequire.class);
                  throw failure == null
                      ? error.toException()
                      : abortRun(
                          describeFailure(failure.specifier, failure.cause),
                          Objects.requireNonNullElse(failure.cause.getMissingPackage(), ""));
                });
        JsValue exports = loadExports(path);
        Set<String> names = new LinkedHashSet<>(exports.isObject() ? exports.getKeys() : List.of());
        boolean hasDefaultExport = exports.isObject() && exports.get("__esModule").isTruthy();
        resolved =
            new ModuleHost.SyntheticModule("import" + path, names, () -> exports, hasDefaultExport);
      }
      resolvedModulesByPath.put(path, resolved);
    }
    return resolved;
  }

  /** Returns the file at {@code path}, with {@code process.env.NODE_ENV} replaced in a package. */
  private ScriptSource readBundledSource(String path) {
    ScriptSource source = findSource(path).orElseThrow();
    String text = source.text();
    return source.origin() != ScriptSource.Origin.PACKAGE || !text.contains(NODE_ENV_PATH)
        ? source
        : ScriptSource.ofGenerated(
            source.name(),
            BUNDLED_TEXTS.getOrCompute(
                path,
                text,
                () ->
                    SourceFacts.parse(text)
                        .map(
                            facts ->
                                facts.replaceGlobalReads(text, NODE_ENV_PATH, "\"development\""))
                        .orElse(text)));
  }

  private ParsedProgram parseFile(String path) {
    var parser = realm.getProgramParser();
    try {
      return parser.parseScriptOrModule(
          readBundledSource(path), source -> parser.parseFunctionBody(source, WRAPPER_PARAMETERS));
    } catch (ScriptSyntaxException e) {
      throw realm.getErrorHandler().createSyntaxException(e);
    }
  }

  private JsValue loadExports(String path) {
    JsValue module = commonJsModulesByPath.get(path);
    if (module != null) {
      return module.get("exports");
    }
    JsValue newModule =
        realm.getValues().createObject().set("exports", realm.getValues().createObject());
    commonJsModulesByPath.put(path, newModule);
    realm
        .getErrorHandler()
        .runCatching(
            () -> evaluateModule(path, newModule),
            error -> {
              commonJsModulesByPath.remove(path);
              throw error.toException();
            });
    return newModule.get("exports");
  }

  private void evaluateModule(String path, JsValue module) {
    if (path.endsWith(".json")) {
      String json = findSource(path).orElseThrow().text();
      module.set("exports", realm.getIntrinsic("JSON.parse").call(null, json));
      return;
    }
    ParsedProgram program = parseFile(path);
    if (program.isModule()) {
      module.set(
          "exports",
          SynchronousModuleEvaluator.evaluateModule(
              realm,
              program.getScript(),
              reason -> scope.getAgent().abortAsUnsupported("require('" + path + "')")));
      return;
    }
    JsValue require =
        realm
            .getValues()
            .createUntracedFunction(call -> requireModule(call.getArgument(0).asString(), path));
    JsValue exports = module.get("exports");
    program.run(exports, exports, require, module, realm.getGlobalObject());
  }

  private JsValue requireModule(String specifier, String parentPath) {
    String path;
    try {
      path = resolver.resolveSpecifier(specifier, parentPath, RequestKind.REQUIRE);
    } catch (ResolutionException e) {
      throw realm
          .getErrorHandler()
          .createError("Error", "Cannot find module '" + specifier + "'")
          .set("code", "MODULE_NOT_FOUND")
          .withPeer(new FailedRequire(specifier, e))
          .toException();
    }
    return loadExports(path);
  }
}
