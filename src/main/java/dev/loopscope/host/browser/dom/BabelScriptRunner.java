package dev.loopscope.host.browser.dom;

import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.ScriptSource;
import dev.loopscope.host.browser.core.Download;
import dev.loopscope.host.browser.core.ResourceFetcher;
import dev.loopscope.host.common.ConsoleApi;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.SourceSpan;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Replaces Babel's standalone build, which runs each {@code <script type="text/babel">} at {@code
 * DOMContentLoaded}. MODEL: only JSX and types are compiled, whatever the script's presets.
 */
final class BabelScriptRunner {
  private static final Set<String> SCRIPT_TYPES = Set.of("text/babel", "text/jsx");
  private static final String WARNING =
      "You are using the in-browser Babel transformer. Be sure to precompile your scripts for"
          + " production - https://babeljs.io/docs/setup/";
  private static final String STRICT_DIRECTIVE = "'use strict';";

  /** A statement with no effect, which makes JSX compile to {@code React.createElement}. */
  private static final String REACT_REFERENCE = "()=>React;";

  private static final String JSX_PRAGMA = "\n// @jsx React.createElement";

  private final DocumentContext dom;
  private final ScriptElementRunner scriptRunner;
  private final IdentityHashMap<DomElement, SourceSpan> tagSpansByScript = new IdentityHashMap<>();
  private final Deque<BabelScript> waitingScripts = new ArrayDeque<>();
  private boolean isLoaded;

  private record BabelScript(ScriptSource code, Download download, boolean isModule) {}

  BabelScriptRunner(DocumentContext dom, ScriptElementRunner scriptRunner) {
    this.dom = dom;
    this.scriptRunner = scriptRunner;
  }

  static boolean isBabelScript(DomElement element) {
    return element.nameIs("script") && SCRIPT_TYPES.contains(element.attr("type").split(";", 2)[0]);
  }

  void registerScript(DomElement script, SourceSpan tagSpan) {
    tagSpansByScript.put(script, tagSpan);
  }

  /** Does what loading Babel does. */
  void loadBabel() {
    if (isLoaded) {
      return;
    }
    isLoaded = true;
    dom.realm
        .getGlobalObject()
        .defineAccessor(
            "Babel",
            call -> {
              throw dom.agent.abortAsUnsupported("Babel");
            },
            call -> call.getThis().defineProperty("Babel", call.getArgument(0)))
        .callMethod(
            "addEventListener",
            "DOMContentLoaded",
            dom.realm
                .getValues()
                .createFunction(
                    "Babel.transformScriptTags", HostFunctionBody.ofVoid(call -> startScripts())));
  }

  private void startScripts() {
    List<DomElement> scripts =
        DomMutator.streamDescendants(dom.document)
            .filter(BabelScriptRunner::isBabelScript)
            .toList();
    if (!scripts.isEmpty()) {
      ConsoleApi.printEntry(dom.realm, "warn", WARNING);
    }
    scripts.forEach(script -> waitingScripts.add(loadScript(script)));
    runWaitingScripts();
  }

  private BabelScript loadScript(DomElement script) {
    ScriptSource source =
        scriptRunner.loadScriptSource(
            script, tagSpansByScript.getOrDefault(script, SourceSpan.NONE));
    boolean isExternal = script.hasAttr("src");
    boolean isModule = script.attr("data-type").equals("module");
    String presets = script.attr("data-presets");
    String name = isExternal ? source.name() : "babel-" + (waitingScripts.size() + 1);
    String extension = presets.contains("typescript") ? ".tsx" : ".jsx";
    boolean isStrict = presets.isEmpty() || presets.contains("env") || presets.contains("es2015");
    var code =
        new ScriptSource(
            name.endsWith(extension) ? name : name + extension,
            addPrologue(
                source.text(), script, (isStrict ? STRICT_DIRECTIVE : "") + REACT_REFERENCE),
            source.origin(),
            source.file());
    ResourceFetcher fetcher = ResourceFetcher.of(dom.page.getWindow());
    Download download =
        isExternal
            ? fetcher.fetchClassicScript(script.attr("src"), /* isPreloaded= */ false)
            : isModule ? fetcher.fetchImports(code) : Download.ofInlineSource();
    return new BabelScript(code, download, isModule);
  }

  /**
   * Writes {@code prologue} over the blanked start tag of an inline script, which keeps offsets.
   * Any other script gets only a JSX pragma, at its end.
   */
  private String addPrologue(String text, DomElement script, String prologue) {
    SourceSpan tagSpan = tagSpansByScript.getOrDefault(script, SourceSpan.NONE);
    int start = tagSpan.start();
    if (!script.hasAttr("src")
        && tagSpan.exists()
        && text.startsWith(" ".repeat(prologue.length()), start)) {
      return text.substring(0, start) + prologue + text.substring(start + prologue.length());
    }
    return text.contains("@jsx ") || text.contains("React") ? text : text + JSX_PRAGMA;
  }

  /** Runs the scripts in document order. One that is not downloaded yet holds back the rest. */
  private void runWaitingScripts() {
    while (!waitingScripts.isEmpty()) {
      BabelScript script = waitingScripts.remove();
      if (script.isModule
          || script.download.getArrival().nanos() > dom.agent.getClock().getNanos()) {
        new PendingScript(
                dom.page.getWindow(),
                script.download,
                action ->
                    ScriptElementRunner.createScriptJob(
                        dom.agent, LocalizableText.ofLiteral("Babel"), script.code, action),
                () -> runScript(script))
            .queueAsSoonAsPossible(this::runWaitingScripts);
        return;
      }
      runScript(script);
    }
  }

  private void runScript(BabelScript script) {
    var window = dom.page.getWindow();
    var parser = dom.realm.getProgramParser();
    script
        .download
        .findFailedUrl()
        .ifPresentOrElse(
            url -> ResourceFetcher.of(window).recordFailure(url, script.isModule),
            () ->
                ScriptElementRunner.runScript(
                    window,
                    script.isModule,
                    () ->
                        (script.isModule
                                ? parser.parseModule(script.code)
                                : parser.parseScript(script.code))
                            .run()));
  }
}
