package dev.loopscope.recorder.worker;

import static java.util.Objects.requireNonNull;

import dev.loopscope.engine.ScriptSyntaxException;
import dev.loopscope.host.browser.BrowserHost;
import dev.loopscope.host.common.Snippet;
import dev.loopscope.host.node.NodeHost;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.AgentScheduler;
import dev.loopscope.loop.RunAbortedException;
import dev.loopscope.loop.TraceBuffer;
import dev.loopscope.snippet.DirectiveValidator;
import dev.loopscope.snippet.PasteNormalizer;
import dev.loopscope.snippet.ProjectFiles;
import dev.loopscope.snippet.SnippetReader;
import dev.loopscope.snippet.transpile.SourceLanguage;
import dev.loopscope.text.CoreText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.TraceSink;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Executes one run of a snippet in the current process. */
public final class SnippetRunner {
  private final RecordingRequest request;
  private final ProjectFiles projectFiles;
  private final TraceSink sink;
  private volatile @Nullable TraceBuffer traceBuffer;
  private volatile @Nullable AgentScheduler agentScheduler;
  private volatile @Nullable RunResult cancellationResult;

  public SnippetRunner(RecordingRequest request, ProjectFiles projectFiles, TraceSink sink) {
    this.projectFiles = projectFiles;
    this.request = request;
    this.sink = sink;
  }

  /** Runs the snippet to completion. Internal Loopscope errors propagate to the caller. */
  public void run() {
    Snippet parsedSnippet =
        SnippetParser.parseSnippet(request.fileName(), request.source(), projectFiles);

    Snippet snippet = isPaste() ? LanguageDetector.renameByLanguage(parsedSnippet) : parsedSnippet;
    HostType host =
        request.hostType() != null ? request.hostType() : HostDetector.detectHost(snippet);
    sink.onStarted(host);
    try {
      sink.onFinished(
          DirectiveValidator.findError(snippet.source(), snippet.segments())
              .orElseGet(() -> recordSnippet(snippet, host)));
    } catch (RunAbortedException directiveException) {
      sink.onFinished(requireNonNull(directiveException.getResult()));
    }
  }

  /**
   * Ends the run at its next statement with {@code reason}. May be called from any thread at any
   * time.
   */
  public void cancelRun(LocalizableText reason) {
    RunResult result = RunResult.of(RunResult.Outcome.LIMIT, reason, SourceSpan.NONE);
    cancellationResult = result;
    AgentScheduler scheduler = agentScheduler;
    if (scheduler != null) {
      scheduler.finishRun(result);
    }
  }

  /** Sends the buffered steps to the sink. May be called from any thread at any time. */
  public void flushSteps() {
    TraceBuffer buffer = traceBuffer;
    if (buffer != null) {
      buffer.flushSteps();
    }
  }

  private RunResult recordSnippet(Snippet snippet, HostType host) {
    HostDetector.validateHostDirectives(snippet);
    var buffer = new TraceBuffer(request, Set.copyOf(snippet.parseIntegerArguments("flip")), sink);
    var scheduler = new AgentScheduler(buffer, request.budget());
    traceBuffer = buffer;
    agentScheduler = scheduler;
    RunResult pendingCancellation = cancellationResult;
    if (pendingCancellation != null) {
      return pendingCancellation;
    }
    try {
      return scheduler.run(agent -> runInHost(host, agent, snippet));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    } finally {
      buffer.flushSteps();
    }
  }

  private RunResult runInHost(HostType host, Agent agent, Snippet snippet) {
    try {
      return switch (host) {
        case BROWSER -> BrowserHost.run(agent, snippet);
        case NODE -> NodeHost.runSnippet(agent, snippet);
      };
    } catch (ScriptSyntaxException syntaxException) {
      SourceSpan span = syntaxException.getSpan();
      return PasteNormalizer.diagnoseSyntaxError(
              agent.getTraceBuffer().getSourceText(span.file(), snippet.source()),
              span,
              syntaxException.getMessage(),
              isJavaScriptFile(snippet, span))
          .orElseGet(
              () ->
                  RunResult.of(
                      RunResult.Outcome.SYNTAX_ERROR,
                      CoreText.SYNTAX_ERROR.withArguments(syntaxException.getMessage()),
                      span));
    }
  }

  /** Returns whether {@code span} is in a file whose name excludes TypeScript and JSX. */
  private boolean isJavaScriptFile(Snippet snippet, SourceSpan span) {
    boolean isMainFile = span.file().equals(SourceSpan.MAIN_FILE);
    return !(isMainFile && (isPaste() || snippet.isHtml()))
        && SourceLanguage.ofFileName(isMainFile ? snippet.name() : span.file())
            == SourceLanguage.JAVASCRIPT;
  }

  /**
   * Returns whether the snippet lacks a name that states its language, as only a file on disk has.
   */
  private boolean isPaste() {
    return request.directory() == null || !SnippetReader.hasSnippetExtension(request.fileName());
  }
}
