package dev.loopscope.host.browser.core;

import dev.loopscope.engine.ImportGraph;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.ModuleHost;
import dev.loopscope.engine.ScriptSource;
import dev.loopscope.host.common.ConsoleApi;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.text.BrowserText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.SourceSpan;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Resolves the imports of a window or a worker to the files of the simulated origin. */
public final class BrowserModuleResolver implements ModuleHost {
  private final GlobalScope scope;

  /** The resolved specifier of the {@code import()} that is being linked, or null. */
  private @Nullable String dynamicImportUrl;

  public BrowserModuleResolver(GlobalScope scope) {
    this.scope = scope;
  }

  @Override
  public ResolvedModule resolveModule(String specifier, String referrer, String type) {
    BrowserPackageLoader packageLoader = BrowserPackageLoader.of(scope);
    if (packageLoader.isBundled(specifier, referrer)) {
      return packageLoader.resolveBundledImport(
          specifier,
          referrer,
          dynamicImportUrl == null ? null : () -> createResolutionError(specifier));
    }
    String url = requireResolvedUrl(specifier, referrer);
    if (!type.isEmpty() && !type.equals("json")) {
      throw scope.getAgent().abortAsUnsupported("import with { type: '" + type + "' }");
    }
    ScriptSource source =
        ResourceFetcher.of(scope)
            .findSource(url)
            .orElseThrow(
                () -> {
                  ResourceFetcher.of(scope).recordFailure(url, /* isModule= */ true);
                  return createFetchError(url);
                });
    String mediaType = MediaTypes.findByFileName(url);
    if (mediaType.equals("text/css")) {
      throw scope.getAgent().abortAsUnsupported("import '" + specifier + "'");
    }
    if (type.equals("json")
        ? mediaType.equals("text/javascript")
        : mediaType.equals("application/json")) {
      throw createFetchError(url);
    }
    if (type.isEmpty()) {
      return packageLoader.resolveFetchedModule(url, source, referrer);
    }
    JsValue value = scope.realm().getIntrinsic("JSON.parse").call(null, source.text());
    return new SyntheticModule(source.name(), List.of(), () -> value);
  }

  private RuntimeException createFetchError(String url) {
    return createTypeError(
        dynamicImportUrl == null
            ? "Failed to fetch module: " + url
            : "Failed to fetch dynamically imported module: " + dynamicImportUrl);
  }

  @Override
  public void scheduleDynamicImport(
      String specifier, String referrer, Supplier<ImportGraph> graphLoader, Runnable loadAction) {
    // A bundler makes a chunk of a dynamically imported package.
    Optional<String> url =
        BrowserPackageLoader.of(scope).isBundled(specifier, referrer)
            ? Optional.of(SimulatedOrigin.BASE_URL + "chunks/" + specifier)
            : ResourceFetcher.of(scope).resolveSpecifier(specifier, referrer);
    Runnable loadModule =
        () -> {
          dynamicImportUrl = url.orElse(specifier);
          loadAction.run();
          dynamicImportUrl = null;
        };
    if (url.isEmpty()) {
      loadModule.run();
      return;
    }
    Agent agent = scope.getAgent();
    Job task =
        agent.createJob(
            Card.Kind.NETWORK,
            BrowserText.CARD_IMPORT.withArguments(ConsoleApi.createExcerpt(specifier)),
            LocalizableText.ofLiteral("import()"),
            SourceSpan.NONE,
            loadModule);
    ResourceFetcher fetcher = ResourceFetcher.of(scope);
    Download download = fetcher.fetchModuleGraph(url.get(), /* isPreloaded= */ false);
    if (download.getArrival().nanos() <= agent.getClock().getNanos()) {
      queueImportTask(task, BrowserText.IMPORT_AGAIN);
    } else {
      fetcher.waitForDownload(
          download, task, () -> queueImportTask(task, BrowserText.IMPORT_ARRIVED));
      agent.getStepRecorder().recordStep(BrowserText.IMPORT.toText(), task);
    }
  }

  private void queueImportTask(Job task, TextKey captionKey) {
    scope.loop().queueTask(TaskSource.NETWORKING, task);
    scope.getAgent().getStepRecorder().recordStep(captionKey.toText(), task);
  }

  @Override
  public void initializeImportMeta(String moduleName, JsValue importMeta) {
    importMeta
        .set("url", SimulatedOrigin.resolveUrl(moduleName))
        .defineMethod(
            "import.meta.resolve",
            call -> requireResolvedUrl(call.getArgument(0).asString(), moduleName));
  }

  private String requireResolvedUrl(String specifier, String referrer) {
    return ResourceFetcher.of(scope)
        .resolveSpecifier(specifier, referrer)
        .orElseThrow(() -> createResolutionError(specifier));
  }

  private RuntimeException createResolutionError(String specifier) {
    String messageTemplate =
        dynamicImportUrl != null
            ? "Failed to resolve module specifier '%s'"
            : "Failed to resolve module specifier \"%s\". Relative references must start with"
                + " either \"/\", \"./\", or \"../\".";
    return createTypeError(messageTemplate.formatted(specifier));
  }

  private RuntimeException createTypeError(String message) {
    return scope.realm().getErrorHandler().createException("TypeError", message);
  }
}
