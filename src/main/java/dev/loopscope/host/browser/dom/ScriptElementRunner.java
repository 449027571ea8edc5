package dev.loopscope.host.browser.dom;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.ParsedProgram;
import dev.loopscope.engine.ProgramParser;
import dev.loopscope.engine.ScriptSource;
import dev.loopscope.engine.ScriptSyntaxException;
import dev.loopscope.host.browser.core.ArrivalTime;
import dev.loopscope.host.browser.core.BrowserPackageLoader;
import dev.loopscope.host.browser.core.Download;
import dev.loopscope.host.browser.core.GlobalScope;
import dev.loopscope.host.browser.core.ResourceFetcher;
import dev.loopscope.host.browser.core.SimulatedOrigin;
import dev.loopscope.host.browser.core.TaskSource;
import dev.loopscope.host.common.ConsoleApi;
import dev.loopscope.host.common.Snippet;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.loop.StepRecorder;
import dev.loopscope.text.BrowserText;
import dev.loopscope.text.CoreText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.PageText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.UnitConversions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** https://html.spec.whatwg.org/#prepare-the-script-element */
final class ScriptElementRunner {
  private static final Pattern CLASSIC_SCRIPT_TYPE =
      Pattern.compile("(?:(?:text|application)/(?:x-)?(?:java|ecma)script)?");

  /**
   * MODEL: the fetch of an async script takes this much longer than that of a parser-blocking
   * script.
   */
  private static final long ASYNC_EXTRA_DELAY_NANOS = UnitConversions.NANOS_PER_MILLISECOND;

  /** When a script that is not run immediately is executed. */
  private enum Mode {
    BLOCKING("src"),
    DEFERRED("defer"),
    MODULE("type=module"),
    ASYNC("async"),
    ORDERED("async=false");

    final String attribute;

    Mode(String attribute) {
      this.attribute = attribute;
    }

    TextKey getCaptionKey() {
      return switch (this) {
        case BLOCKING -> PageText.SCRIPT_SRC;
        case DEFERRED -> PageText.SCRIPT_DEFER;
        case MODULE -> PageText.SCRIPT_MODULE;
        case ASYNC -> PageText.SCRIPT_ASYNC;
        case ORDERED -> BrowserText.SCRIPT_ORDERED;
      };
    }
  }

  private final DocumentContext dom;
  private @Nullable DomElement currentScript;
  private @Nullable BabelScriptRunner babelRunner;
  private int scriptDepth;
  private int ignoreDestructiveWritesCount;

  /** The inserted scripts whose {@code async} is false, which run in insertion order. */
  private final Deque<PendingScript> orderedScripts = new ArrayDeque<>();

  /** The scripts that code has created, which are async until that property is assigned. */
  private final IdentityHashMap<DomElement, Boolean> forceAsyncFlags = new IdentityHashMap<>();

  ScriptElementRunner(DocumentContext dom) {
    this.dom = dom;
  }

  /** Creates the job of a script. Its card has no initial location. */
  static Job createScriptJob(
      Agent agent, LocalizableText origin, ScriptSource code, Runnable action) {
    if (code.origin() == ScriptSource.Origin.FILE) {
      agent.getTraceBuffer().registerSource(code.file(), code.text());
    }
    LocalizableText label =
        code.origin() == ScriptSource.Origin.SNIPPET
            ? CoreText.CARD_SCRIPT.toText()
            : LocalizableText.ofLiteral(code.name());
    return agent.createJob(Card.Kind.SCRIPT, label, origin, code.getStartSpan(), action);
  }

  /** Returns the value of {@code document.currentScript}. */
  @Nullable DomElement getCurrentScript() {
    return scriptDepth > 0 ? currentScript : dom.page.findRunningStandaloneScript();
  }

  /**
   * Returns whether an external script or a module is running, which cannot reopen the document.
   */
  boolean isIgnoringDestructiveWrites() {
    return ignoreDestructiveWritesCount > 0 || dom.page.isRunningStandaloneModule();
  }

  boolean isAsync(DomElement script) {
    return script.hasAttr("async") || forceAsyncFlags.getOrDefault(script, !script.alreadyStarted);
  }

  void setAsync(DomElement script, JsValue isAsync) {
    forceAsyncFlags.put(script, false);
    dom.mutator.setAttribute(script, "async", isAsync.isTruthy() ? "" : null);
  }

  /**
   * Prepares a {@code script} that {@code parser} has inserted. Returns the pending script if it
   * blocks the parser, otherwise null.
   *
   * @param tagSpan the span of the start tag, if it is in the snippet
   */
  @Nullable PendingScript prepareParsedScript(
      DomElement script, SourceSpan tagSpan, HtmlParser parser) {
    if (!isRunnable(script)) {
      if (BabelScriptRunner.isBabelScript(script)) {
        getBabelRunner().registerScript(script, tagSpan);
      }
      return null;
    }
    ScriptSource code = loadScriptSource(script, tagSpan);
    Download download = startDownload(script, code, /* isPreloaded= */ tagSpan.exists());
    Runnable action = () -> executeScript(script, code, download);
    boolean isInlineClassic = !script.hasAttr("src") && !isModule(script);
    if (!isInlineClassic && script.hasAttr("async")) {
      prepareParsedAsyncScript(script, code, download, tagSpan, action);
      return null;
    }
    if (!isInlineClassic && (script.hasAttr("defer") || isModule(script))) {
      Mode mode = isModule(script) ? Mode.MODULE : Mode.DEFERRED;
      dom.page
          .getReadiness()
          .addDeferredScript(createPendingScript(code, download, mode, tagSpan, action));
      return null;
    }
    Runnable blockingAction = () -> parser.runWithInsertionPoint(action);
    if (!isInlineClassic) {
      return createPendingScript(code, download, Mode.BLOCKING, tagSpan, blockingAction);
    }
    Function<Runnable, Job> jobFactory =
        jobAction ->
            createScriptJob(dom.agent, LocalizableText.ofLiteral("<script>"), code, jobAction);
    if (!dom.realm.isInCall() && dom.page.blockingStyleSheets.isLoading()) {
      return new PendingScript(dom.page.getWindow(), download, jobFactory, blockingAction);
    }
    if (dom.realm.isInCall()) {
      blockingAction.run();
    } else {
      dom.loop.invokeCallback(
          jobFactory.apply(blockingAction).moveTo(CardLocation.APIS),
          PageText.SCRIPT_INLINE.toText());
    }
    return null;
  }

  private void prepareParsedAsyncScript(
      DomElement script,
      ScriptSource code,
      Download download,
      SourceSpan tagSpan,
      Runnable action) {
    long nowNanos = dom.agent.getClock().getNanos();
    ArrivalTime arrival = download.getArrival();
    StepRecorder recorder = dom.agent.getStepRecorder();
    boolean isEarly =
        arrival.minNanos() <= nowNanos && recorder.recordRace(PageText.RACE_ASYNC.toText());
    boolean runsAtOnce = isEarly && !recorder.recordRace(BrowserText.RACE_ASYNC_TASK.toText());
    if (isEarly) {
      download.markArrived(nowNanos);
    } else if (arrival.minNanos() != arrival.maxNanos() && nowNanos < arrival.maxNanos()) {
      download.postponeUntil(Math.max(arrival.nanos(), nowNanos) + ASYNC_EXTRA_DELAY_NANOS);
    }
    PendingScript pendingScript = createPendingScript(code, download, Mode.ASYNC, tagSpan, action);
    Runnable releaseLoadDelay = dom.page.getReadiness().delayLoadEvent();
    if (runsAtOnce) {
      pendingScript.executeWhenFetched(releaseLoadDelay);
    } else if (isModule(script)) {
      pendingScript.queueAsSoonAsPossible(releaseLoadDelay);
    } else {
      pendingScript.queueWhenFetched(PageText.SCRIPT_ARRIVED, releaseLoadDelay);
    }
  }

  /**
   * Prepares a {@code script} that JavaScript code has inserted into the document, or whose source
   * it has just set.
   */
  void prepareInsertedScript(DomElement script) {
    if (script.alreadyStarted || !dom.isConnected(script) || !isRunnable(script)) {
      return;
    }
    forceAsyncFlags.putIfAbsent(script, true);
    script.alreadyStarted = true;
    ScriptSource code = loadScriptSource(script, SourceSpan.NONE);
    Download download = startDownload(script, code, /* isPreloaded= */ false);
    Runnable action = () -> executeScript(script, code, download);
    if (!script.hasAttr("src") && !isModule(script)) {
      action.run();
      return;
    }
    Runnable releaseLoadDelay = dom.page.getReadiness().delayLoadEvent();
    SourceSpan span = dom.agent.getCurrentSpan();
    if (isAsync(script)) {
      createPendingScript(code, download, Mode.ASYNC, span, action)
          .queueAsSoonAsPossible(releaseLoadDelay);
      return;
    }
    Runnable orderedAction =
        () -> {
          action.run();
          releaseLoadDelay.run();
        };
    PendingScript pendingScript =
        createPendingScript(code, download, Mode.ORDERED, span, orderedAction);
    pendingScript.setQueuedAction(this::queueNextOrderedScript);
    orderedScripts.add(pendingScript);
    if (orderedScripts.size() == 1) {
      pendingScript.queueAsSoonAsPossible(() -> {});
    }
  }

  /** Chromium queues the fetched scripts together, ahead of any task that the first one queues. */
  private void queueNextOrderedScript() {
    orderedScripts.remove();
    PendingScript nextScript = orderedScripts.peek();
    if (nextScript != null) {
      nextScript.resolveArrivalRace();
      nextScript.queueWhenFetched(PageText.SCRIPT_ARRIVED, () -> {});
    }
  }

  /**
   * Returns whether {@code script} has JavaScript to run. For an empty {@code src}, queues its
   * {@code error} event.
   */
  private boolean isRunnable(DomElement script) {
    if (getScriptType(script).equals("importmap")) {
      registerImportMap(script);
    }
    if (!isJavaScript(script)) {
      return false;
    }
    if (!script.hasAttr("src")) {
      return script.childNodeSize() > 0;
    }
    if (script.attr("src").isEmpty()) {
      script.alreadyStarted = true;
      dom.loop.queueTask(
          TaskSource.DOM_MANIPULATION,
          dom.agent.createUntracedJob(() -> dom.events.fireEvent(dom.toJsValue(script), "error")));
    }
    return !script.attr("src").isEmpty();
  }

  private Download startDownload(DomElement script, ScriptSource code, boolean isPreloaded) {
    ResourceFetcher fetcher = ResourceFetcher.of(dom.page.getWindow());
    if (!script.hasAttr("src")) {
      return isModule(script) ? fetcher.fetchImports(code) : Download.ofInlineSource();
    }
    return isModule(script)
        ? fetcher.fetchModuleGraph(script.attr("src"), isPreloaded)
        : fetcher.fetchClassicScript(script.attr("src"), isPreloaded);
  }

  private PendingScript createPendingScript(
      ScriptSource code, Download download, Mode mode, SourceSpan tagSpan, Runnable action) {
    LocalizableText origin = LocalizableText.ofLiteral("<script " + mode.attribute + ">");
    var pendingScript =
        new PendingScript(
            dom.page.getWindow(),
            download,
            jobAction -> createScriptJob(dom.agent, origin, code, jobAction),
            action);
    dom.agent
        .getStepRecorder()
        .recordStep(mode.getCaptionKey().toText(), pendingScript.getJob().getId(), tagSpan);
    return pendingScript;
  }

  /** Returns the source of {@code script}. The source of a missing file is empty. */
  ScriptSource loadScriptSource(DomElement script, SourceSpan tagSpan) {
    if (script.hasAttr("src")) {
      String url = script.attr("src");
      return ResourceFetcher.of(dom.page.getWindow())
          .findSource(url)
          .orElse(ScriptSource.ofGenerated(ConsoleApi.createExcerpt(url), ""));
    }
    Snippet snippet = dom.page.getSnippet();
    String text = MarkupConverter.getTextContent(script);
    return tagSpan.exists() && snippet.source().startsWith(text, tagSpan.end())
        ? ScriptSource.ofSnippetRange(
            snippet.getFileName(), snippet.source(), tagSpan.end(), tagSpan.end() + text.length())
        : ScriptSource.ofGenerated("script", text);
  }

  // https://html.spec.whatwg.org/#execute-the-script-element
  private void executeScript(DomElement script, ScriptSource code, Download download) {
    Optional<String> failedUrl = download.findFailedUrl();
    if (failedUrl.isPresent()) {
      ResourceFetcher.of(dom.page.getWindow()).recordFailure(failedUrl.get(), isModule(script));
      dom.events.fireEvent(dom.toJsValue(script), "error");
      return;
    }
    boolean isExternal = script.hasAttr("src");
    if (isExternal) {
      ResourceFetcher.of(dom.page.getWindow()).resolveConcurrentArrivalRaces();
    }
    int ignoreWritesIncrement = isExternal || isModule(script) ? 1 : 0;
    DomElement previousScript = currentScript;
    currentScript = isModule(script) ? null : script;
    scriptDepth++;
    ignoreDestructiveWritesCount += ignoreWritesIncrement;
    runScript(
        dom.page.getWindow(),
        isModule(script),
        () -> {
          BrowserPackageLoader.of(dom.page.getWindow())
              .recordLoad(SimulatedOrigin.resolveUrl(script.attr("src")), code, "");
          parseScript(script, code).run();
          if (code.equals(ResourceFetcher.BABEL_SOURCE)) {
            getBabelRunner().loadBabel();
          }
        });
    ignoreDestructiveWritesCount -= ignoreWritesIncrement;
    scriptDepth--;
    currentScript = previousScript;
    if (isExternal) {
      dom.events.fireEvent(dom.toJsValue(script), "load");
    }
  }

  /**
   * Runs {@code body} and its microtasks. The exception of a module rejects a promise, so it is
   * reported after the microtasks that the module has queued.
   */
  static void runScript(GlobalScope window, boolean isModule, Runnable body) {
    var errorHandler = window.realm().getErrorHandler();
    Agent agent = window.getAgent();
    errorHandler.runCatching(
        body,
        error -> {
          if (isModule && !agent.getMicrotaskQueue().isEmpty()) {
            agent
                .getMicrotaskQueue()
                .add(agent.createUntracedJob(() -> errorHandler.reportUncaughtError(error)));
          } else {
            errorHandler.reportUncaughtError(error);
          }
        });
    window.loop().cleanUpAfterScript();
  }

  private ParsedProgram parseScript(DomElement script, ScriptSource code) {
    ProgramParser parser = dom.realm.getProgramParser();
    try {
      if (!isModule(script)) {
        return parser.parseScript(code);
      }
      return script.hasAttr("src") ? parser.getOrParseModule(code) : parser.parseModule(code);
    } catch (ScriptSyntaxException syntaxError) {

      throw dom.realm.getErrorHandler().createSyntaxException(syntaxError);
    }
  }

  // https://html.spec.whatwg.org/#register-an-import-map
  private void registerImportMap(DomElement script) {
    if (!BrowserPackageLoader.of(dom.page.getWindow())
        .getImportMap()
        .mergeRules(MarkupConverter.getTextContent(script), SimulatedOrigin::resolveUrl)) {
      var errorHandler = dom.realm.getErrorHandler();
      errorHandler.reportUncaughtError(
          errorHandler.createError("SyntaxError", "Failed to parse import map: invalid JSON"));
    }
  }

  private BabelScriptRunner getBabelRunner() {
    if (babelRunner == null) {
      babelRunner = new BabelScriptRunner(dom, this);
    }
    return babelRunner;
  }

  private static boolean isJavaScript(DomElement script) {

    return isModule(script)
        || (CLASSIC_SCRIPT_TYPE.matcher(getScriptType(script)).matches()
            && !script.hasAttr("nomodule"));
  }

  private static boolean isModule(DomElement script) {
    return getScriptType(script).equals("module");
  }

  private static String getScriptType(DomElement script) {
    return script.attr("type").strip().toLowerCase(Locale.ROOT);
  }
}
