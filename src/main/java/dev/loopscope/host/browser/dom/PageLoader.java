package dev.loopscope.host.browser.dom;

import static java.util.Objects.requireNonNull;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.ParsedProgram;
import dev.loopscope.engine.ProgramParser;
import dev.loopscope.engine.ProxyFactory;
import dev.loopscope.engine.ScriptSyntaxException;
import dev.loopscope.host.browser.core.Download;
import dev.loopscope.host.browser.core.GlobalScope;
import dev.loopscope.host.browser.core.ResourceFetcher;
import dev.loopscope.host.browser.core.TaskSource;
import dev.loopscope.host.browser.css.SelectorList;
import dev.loopscope.host.common.Snippet;
import dev.loopscope.loop.Job;
import dev.loopscope.text.BrowserText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.PageText;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Loads the snippet into a window. A plain script is the only content of a page's body. */
public final class PageLoader {
  private static final Pattern HEAD_OR_BODY_TAG = Pattern.compile("(?i)<(?:head|body)[\\s>]");

  final ScriptBlockingStyleSheets blockingStyleSheets;

  private final GlobalScope window;
  private final DocumentReadiness readiness;
  private final SubresourceLoader subresourceLoader;
  private @Nullable DocumentContext dom;
  private @Nullable Document sourceDocument;
  private @Nullable HtmlParser parser;

  /** The element of a snippet that is not HTML, once the document exists. */
  private @Nullable DomElement standaloneScript;

  /** The snippet that is not HTML, while it and its microtasks run. */
  private @Nullable ParsedProgram runningProgram;

  private PageLoader(GlobalScope window) {
    this.window = window;
    readiness = new DocumentReadiness(this, window);
    blockingStyleSheets = new ScriptBlockingStyleSheets(window);
    subresourceLoader = new SubresourceLoader(window, readiness, blockingStyleSheets);
  }

  /** Queues the first task of a window whose other APIs are installed, and records that step. */
  public static void loadPage(GlobalScope window) {
    var page = new PageLoader(window);
    new PageGlobals(page, window).installGlobals();
    page.defineFrameCount();
    if (window.snippet().isHtml()) {
      page.loadHtml();
    } else {
      page.loadScript();
    }
    new UserInputSimulator(page, window).scheduleDirectives();
  }

  private void defineFrameCount() {
    JsValue global = window.getGlobalObject();
    global.defineAccessor(
        "length",
        call -> hasDom() ? ChildFrames.of(getOrCreateDom()).getFrameElements().size() : 0,
        call -> global.defineProperty("length", call.getArgument(0)));
  }

  private void loadHtml() {
    Document parsedDocument = ParsedMarkup.parseDocument(getSnippet().source());
    if (!getSnippet().findDirectives("element").isEmpty()
        && !HEAD_OR_BODY_TAG.matcher(getSnippet().source()).find()) {
      // The directive's elements are treated as first in the source, so they would have implicitly
      // opened the body.
      parsedDocument.body().prependChildren(parsedDocument.head().childNodes());
    }
    sourceDocument = parsedDocument;
    ElementDirectiveHandler.prependDirectiveElements(parsedDocument, getSnippet());
    parser = new HtmlParser(getOrCreateDom(), parsedDocument);
    parser.startParsing();
    window.loop().getRenderingScheduler().setBlockingCondition(this::isRenderBlocked);
  }

  // https://html.spec.whatwg.org/#render-blocked
  private boolean isRenderBlocked() {
    return blockingStyleSheets.isBlockingRendering() || (parser != null && parser.isBeforeBody());
  }

  private void loadScript() {
    ProgramParser programParser = window.realm().getProgramParser();
    ParsedProgram program =
        programParser.parseScriptOrModule(
            getSnippet().toScriptSource(), programParser::parseScript);
    Function<Runnable, Job> jobFactory =
        action ->
            ScriptElementRunner.createScriptJob(
                window.getAgent(),
                LocalizableText.ofLiteral(program.getScript().name()),
                program.getScript(),
                action);
    Download imports =
        program.isModule() ? ResourceFetcher.of(window).fetchImports(program.getScript()) : null;
    if (imports != null && imports.getArrival().nanos() > 0) {
      var pendingScript =
          new PendingScript(
              window, imports, jobFactory, () -> runStandaloneModule(program, imports));
      pendingScript.queueWhenFetched(PageText.SCRIPT_ARRIVED, () -> {});
      window
          .getAgent()
          .getStepRecorder()
          .recordStep(BrowserText.START_IMPORTS.toText(), pendingScript.getJob());
    } else {
      window
          .loop()
          .queueTask(
              TaskSource.NETWORKING,
              jobFactory.apply(
                  imports != null
                      ? () -> runStandaloneModule(program, imports)
                      : () -> runStandaloneScript(program)));
      window.getAgent().getStepRecorder().recordStep(BrowserText.START.toText());
    }
    if (!getSnippet().findDirectives("element").isEmpty()) {
      getOrCreateDom().paintRecorder.invalidatePage();
    }
  }

  private void runStandaloneScript(ParsedProgram program) {
    runProgram(program);
    if (parser != null) {
      parser.resumeParsing();
    } else {
      readiness.onParsingFinished(/* tookOneTask= */ true);
    }
  }

  private void runStandaloneModule(ParsedProgram program, Download imports) {
    readiness.markInteractive();
    imports
        .findFailedUrl()
        .ifPresentOrElse(
            url -> ResourceFetcher.of(window).recordFailure(url, /* isModule= */ true),
            () -> runProgram(program));
    readiness.runDeferredScripts();
  }

  private void runProgram(ParsedProgram program) {
    runningProgram = program;
    ScriptElementRunner.runScript(window, program.isModule(), program::run);
    runningProgram = null;
  }

  /** Returns the element of a classic snippet that is not HTML, while it runs. */
  @Nullable DomElement findRunningStandaloneScript() {
    return runningProgram == null || runningProgram.isModule() ? null : standaloneScript;
  }

  boolean isRunningStandaloneModule() {
    return runningProgram != null && runningProgram.isModule();
  }

  /** Returns the parser if it is executing the running script, and otherwise null. */
  @Nullable HtmlParser findParserWithInsertionPoint() {
    if (findRunningStandaloneScript() == null) {
      return parser != null && parser.hasInsertionPoint() ? parser : null;
    }
    if (parser == null) {
      DocumentContext context = getOrCreateDom();
      parser =
          new HtmlParser(
              context,
              Stream.of(context.getDocumentElement(), context.findRootChild("body"))
                  .flatMap(Stream::ofNullable)
                  .toList());
    }
    return parser;
  }

  /** Aborts the current parser, and restarts loading with {@code newParser}. */
  void replaceParser(HtmlParser newParser) {
    if (parser != null) {
      parser.abortParsing();
    }
    parser = newParser;
    readiness.restartLoading();
  }

  /** Returns the document context. For a plain script, it is created on first access. */
  DocumentContext getOrCreateDom() {
    if (dom == null) {
      DocumentContext newDom = new DocumentContext(this, window);
      dom = newDom;
      if (sourceDocument == null) {
        sourceDocument = createWrapperDocument();
        sourceDocument
            .childNodes()
            .forEach(
                node -> newDom.document.appendChild(MarkupConverter.cloneNode(newDom, node, true)));
        newDom.styleElements.addAll(newDom.document.getElementsByTag("style"));
        standaloneScript = (DomElement) newDom.document.getElementsByTag("script").getLast();
        newDom.paintRecorder.scheduleSnapshot();
      }
      ProxyFactory.installFallback(
          window.getGlobalObject(),
          name ->
              Optional.of(name)
                  .filter(id -> !id.isEmpty())
                  .map(newDom.document::getElementById)
                  .map(newDom::toJsValue)
                  .orElseGet(() -> ChildFrames.of(newDom).findIndexedWindow(name)));
    }
    return dom;
  }

  private Document createWrapperDocument() {
    Document document = Jsoup.parse("<!doctype html>");
    document.body().appendElement("script").appendText(getSnippet().source());
    ElementDirectiveHandler.prependDirectiveElements(document, getSnippet());
    return document;
  }

  boolean hasDom() {
    return dom != null;
  }

  GlobalScope getWindow() {
    return window;
  }

  Snippet getSnippet() {
    return window.snippet();
  }

  DocumentReadiness getReadiness() {
    return readiness;
  }

  SubresourceLoader getSubresourceLoader() {
    return subresourceLoader;
  }

  /**
   * Returns the first element of the snippet's HTML source that matches {@code selector}, or null.
   */
  @Nullable Element findSourceElement(String selector) {
    return new SelectorList(selector)
        .findMatchingDescendants(requireNonNull(sourceDocument))
        .findFirst()
        .orElse(null);
  }

  /** Returns whether the parser has not yet reached {@code sourceElement}. */
  boolean isUnparsed(Element sourceElement) {
    return parser != null && parser.isUnparsed(sourceElement);
  }

  /**
   * Rethrows {@code syntaxError} once the event loop is idle, to mark its source span. A syntax
   * error in one script does not stop the others.
   */
  void deferSyntaxError(ScriptSyntaxException syntaxError) {
    if (syntaxError.getSpan().exists()) {
      window
          .loop()
          .runWhenQuiescent(
              () -> {
                throw syntaxError;
              });
    }
  }
}
