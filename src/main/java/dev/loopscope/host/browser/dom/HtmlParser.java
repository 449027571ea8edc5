package dev.loopscope.host.browser.dom;

import static java.util.Objects.requireNonNull;

import dev.loopscope.host.browser.core.TaskSource;
import dev.loopscope.host.browser.dom.ParsedMarkup.OpenElements;
import dev.loopscope.loop.Job;
import dev.loopscope.text.BrowserText;
import dev.loopscope.text.PageText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.SourcePosition;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.UnitConversions;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jsoup.nodes.Comment;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.Range;
import org.jspecify.annotations.Nullable;

/**
 * Builds the document incrementally as a browser's parser does, pausing at each script. Its input
 * is the text from {@code document.write}, followed by the rest of the page's source.
 */
final class HtmlParser {
  /**
   * After the body is inserted, Chromium's parser yields to other tasks when it exceeds this time.
   */
  private static final long TIME_BUDGET_NANOS = 10 * UnitConversions.NANOS_PER_MILLISECOND;

  /** A comment with this data is appended to written text, to find the elements that stay open. */
  private static final String END_MARKER = "end of written text";

  /** The start of a tag or a character reference, which the end marker would turn into text. */
  private static final Pattern INCOMPLETE_TOKEN = Pattern.compile("(?:<|&#?\\w*)\\z");

  private final DocumentContext dom;
  private final List<Element> unreportedElements = new ArrayList<>();

  /** The rest of the page's source, or null if the parser has none. */
  private @Nullable ParsedMarkup source;

  /** The offsets in the snippet at which {@code source} starts, and after its last script. */
  private int sourceStartOffset;

  private int sourceResumeOffset;

  /** The open elements after the last script of {@code source}, and at the insertion point. */
  private OpenElements sourceOpenElements;

  private OpenElements openElements;

  /** The unparsed text before the insertion point. */
  private String writtenText = "";

  private @Nullable PendingScript blockingScript;
  private int scriptNestingLevel;
  private boolean isWaitingForScript;
  private boolean hasYielded;
  private boolean isAborted;

  /**
   * Whether {@code document.open} created this parser, and whether it has not been closed since.
   */
  private boolean isScriptCreated;

  private boolean isInputOpen;

  /** Creates the parser of a page whose whole source is {@code sourceDocument}. */
  HtmlParser(DocumentContext dom, Document sourceDocument) {
    this(dom, List.of());
    source = new ParsedMarkup(dom, sourceDocument);
  }

  /** Creates a parser that has only written text, which goes into {@code openElements}. */
  HtmlParser(DocumentContext dom, List<DomElement> openElements) {
    this.dom = dom;
    this.openElements = new OpenElements(openElements);
    sourceOpenElements = this.openElements;
  }

  /** Creates the parser of {@code document.open}, whose input ends at {@link #closeInput}. */
  static HtmlParser createForScript(DocumentContext dom) {
    var parser = new HtmlParser(dom, List.of());
    parser.isScriptCreated = true;
    parser.isInputOpen = true;
    return parser;
  }

  /** Returns whether the parser has not yet reached {@code sourceElement} of the snippet's HTML. */
  boolean isUnparsed(Element sourceElement) {
    return source != null
        && source.peekNode() != null
        && (sourceStartOffset == 0
            ? !source.hasInserted(sourceElement)
            : sourceElement.sourceRange().startPos() >= sourceResumeOffset);
  }

  /** Returns whether a script is running that this parser executes. */
  boolean hasInsertionPoint() {
    return scriptNestingLevel > 0;
  }

  /** https://html.spec.whatwg.org/#abort-a-parser */
  void abortParsing() {
    isAborted = true;
  }

  /** Queues a task that resumes parsing. */
  private void queueParseTask(TextKey captionKey) {
    hasYielded = true;
    queueTask(captionKey);
  }

  /** Queues the first task of the parser. */
  void startParsing() {
    queueTask(PageText.START);
  }

  private void queueTask(TextKey captionKey) {
    Job task =
        dom.agent.createJob(
            Card.Kind.TASK,
            PageText.CARD_PARSE.toText(),
            BrowserText.ORIGIN_BROWSER.toText(),
            SourceSpan.NONE,
            this::resumeParsing);
    dom.loop.queueTask(TaskSource.NETWORKING, task);
    dom.agent.getStepRecorder().recordStep(captionKey.toText(), task);
  }

  /** Parses the remaining input, up to a script or a style sheet that blocks the parser. */
  void resumeParsing() {
    long startNanos = dom.agent.getClock().getNanos();
    while (!isAborted) {
      parseWrittenText();
      if (blockingScript != null) {
        executeBlockingScript();
        return;
      }
      if (isInputOpen) {
        return;
      }
      reparseSourceIfAffected();
      if (source == null || source.peekNode() == null) {
        recordParseStep();
        dom.loop.cleanUpAfterScript();
        if (isScriptCreated) {
          dom.page.getReadiness().finishParsing();
        } else {
          dom.page.getReadiness().onParsingFinished(/* tookOneTask= */ !hasYielded);
        }
        return;
      }
      if (dom.findRootChild("body") != null
          && dom.agent.getClock().getNanos() - startNanos >= TIME_BUDGET_NANOS) {
        queueParseTask(PageText.PARSE_YIELDS);
        return;
      }
      if (!parseSourceThroughScript(source)) {
        return;
      }
    }
  }

  /** Inserts nodes through the next script. Returns false if a style sheet pauses the parser. */
  private boolean parseSourceThroughScript(ParsedMarkup markup) {
    for (Node sourceNode = markup.peekNode(); sourceNode != null; sourceNode = markup.peekNode()) {
      DomElement element = markup.insertNextNode(copy -> loadSubresource(copy, true));
      if (element == null) {
        continue;
      }
      var sourceElement = (Element) sourceNode;
      if (element.nameIs("script")) {
        recordParseStep();
        openElements = markup.getOpenElements(sourceElement);
        sourceOpenElements = openElements;
        Range tagRange = sourceElement.sourceRange();
        SourceSpan tagSpan = tagRange.isTracked() ? toSpan(tagRange, tagRange) : SourceSpan.NONE;
        sourceResumeOffset = toSnippetOffset(sourceElement.endSourceRange().endPos());
        prepareScript(element, tagSpan);
        break;
      }
      if (sourceElement.sourceRange().isTracked() && !sourceElement.sourceRange().isImplicit()) {
        unreportedElements.add(sourceElement);
      }
      if (ScriptBlockingStyleSheets.isBlockingLink(element)
          && !element.parentNameIs("head")
          && pauseForStyleSheets()) {
        return false;
      }
    }
    return true;
  }

  /** Chromium's parser waits for a style sheet in the body, and resumes after its event. */
  private boolean pauseForStyleSheets() {
    recordParseStep();
    Job resumeTask = dom.agent.createUntracedJob(() -> queueParseTask(BrowserText.SHEETS_ARRIVED));
    if (!dom.page.blockingStyleSheets.deferUntilLoaded(
        () -> dom.loop.queueTask(TaskSource.NETWORKING, resumeTask))) {
      return false;
    }
    dom.agent.getStepRecorder().recordStep(BrowserText.SHEETS_BLOCK_PARSER.toText());
    return true;
  }

  private void loadSubresource(DomElement element, boolean isPreloaded) {
    dom.page.getSubresourceLoader().loadForParser(element, isPreloaded);
  }

  private void prepareScript(DomElement script, SourceSpan tagSpan) {
    dom.loop.cleanUpAfterScript();
    PendingScript pendingScript = dom.scriptRunner.prepareParsedScript(script, tagSpan, this);
    if (pendingScript != null) {
      blockingScript = pendingScript;
    }
  }

  /** Runs a parser-executed script, whose writes go before the text that is still unparsed. */
  void runWithInsertionPoint(Runnable scriptAction) {
    if (isAborted) {
      return;
    }
    String followingText = writtenText;
    writtenText = "";
    blockingScript = null;
    isWaitingForScript = false;
    scriptNestingLevel++;
    scriptAction.run();
    scriptNestingLevel--;
    writtenText += followingText;
  }

  /**
   * Inserts {@code html} at the insertion point, and parses it unless a script blocks the parser.
   */
  void writeText(String html) {
    writtenText += html;
    parseWrittenText();
  }

  /** Schedules the blocking script, if there is one and the script that wrote it has ended. */
  void executeBlockingScript() {
    if (blockingScript != null && !isWaitingForScript && !hasInsertionPoint()) {
      isWaitingForScript = true;
      PendingScript script = blockingScript;
      script.executeWhenUnblocked(dom.page.blockingStyleSheets, () -> resumeAfterScript(script));
    }
  }

  /** After a script that it had to wait for, Chromium's parser resumes in a new task. */
  private void resumeAfterScript(PendingScript script) {
    if (!script.wasQueued()) {
      resumeParsing();
    } else if (!isAborted) {
      queueParseTask(BrowserText.PARSE_RESUMES);
    }
  }

  /** Ends the input of a script-created parser. Loading then finishes with no further task. */
  void closeInput() {
    isInputOpen = false;
    if (!isWaitingForScript) {
      resumeParsing();
    }
  }

  /** Parses {@code writtenText}, unless it ends inside a tag, a comment or raw text. */
  private void parseWrittenText() {
    while (blockingScript == null
        && !writtenText.isEmpty()
        && !INCOMPLETE_TOKEN.matcher(writtenText).find()) {
      var markup = new ParsedMarkup(dom, openElements, writtenText + "<!--" + END_MARKER + "-->");
      Node stopNode = findStopNode(markup);
      if (stopNode == null) {
        return;
      }
      insertWrittenNodes(markup, stopNode);
    }
  }

  /** Returns the first complete script of {@code markup}, or else the end marker, or else null. */
  private @Nullable Node findStopNode(ParsedMarkup markup) {
    return markup
        .sourceDocument
        .nodeStream()
        .filter(
            node ->
                (node instanceof Comment comment && comment.getData().equals(END_MARKER))
                    || (node instanceof Element script
                        && script.nameIs("script")
                        && !script.endSourceRange().isImplicit()
                        && markup.toTextOffset(script.endSourceRange().endPos())
                            <= writtenText.length()))
        .filter(
            node ->
                DomMutator.streamInclusiveAncestors(node)
                    .noneMatch(ancestor -> ancestor.nameIs("template")))
        .findFirst()
        .orElse(null);
  }

  private void insertWrittenNodes(ParsedMarkup markup, Node stopNode) {
    String text = writtenText;
    writtenText = "";
    while (!stopNode.equals(markup.peekNode())) {
      markup.insertNextNode(copy -> loadSubresource(copy, false));
    }
    openElements = markup.getOpenElements(stopNode);
    if (stopNode instanceof Element sourceScript) {
      DomElement script = requireNonNull(markup.insertNextNode(copy -> {}));
      writtenText = text.substring(markup.toTextOffset(sourceScript.endSourceRange().endPos()));
      prepareScript(script, SourceSpan.NONE);
    }
  }

  /**
   * Parses the rest of the source again if written text has changed the state that it starts in.
   */
  private void reparseSourceIfAffected() {
    if (writtenText.isEmpty() && openElements.equals(sourceOpenElements)) {
      return;
    }
    String snippetText = dom.page.getSnippet().source();
    int restOffset = source == null ? snippetText.length() : sourceResumeOffset;
    source = new ParsedMarkup(dom, openElements, writtenText + snippetText.substring(restOffset));
    if (dom.findRootChild("body") == null) {
      ElementDirectiveHandler.prependDirectiveElements(
          source.sourceDocument, dom.page.getSnippet());
    }
    sourceStartOffset = restOffset - writtenText.length();
    sourceOpenElements = openElements;
    writtenText = "";
  }

  private int toSnippetOffset(int rangeOffset) {
    return Math.clamp(
        (long) sourceStartOffset + requireNonNull(source).toTextOffset(rangeOffset),
        sourceResumeOffset,
        dom.page.getSnippet().source().length());
  }

  private SourceSpan toSpan(Range firstRange, Range lastRange) {
    int startOffset = toSnippetOffset(firstRange.startPos());
    return new SourceSpan(
        SourcePosition.of(dom.page.getSnippet().source(), startOffset).line(),
        startOffset,
        toSnippetOffset(Math.max(firstRange.endPos(), lastRange.endPos())));
  }

  private void recordParseStep() {
    if (unreportedElements.isEmpty()) {
      return;
    }
    Element lastElement = unreportedElements.getLast();
    Range endRange =
        lastElement.endSourceRange().isTracked() && lastElement.firstElementChild() == null
            ? lastElement.endSourceRange()
            : lastElement.sourceRange();
    dom.agent
        .getStepRecorder()
        .recordStep(
            unreportedElements.size() == 1
                ? PageText.PARSE_ONE.withArguments("<" + lastElement.normalName() + ">")
                : PageText.PARSE_MANY.withArguments(
                    UnitConversions.formatCount(unreportedElements.size())),
            0,
            toSpan(unreportedElements.getFirst().sourceRange(), endRange));
    unreportedElements.clear();
  }

  /** Returns whether the source has a body that the parser has not reached. */
  boolean isBeforeBody() {
    return source != null && source.peekNode() != null && dom.findRootChild("body") == null;
  }
}
