package dev.loopscope.host.node;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.common.ConsoleApi;
import dev.loopscope.host.common.Snippet;
import dev.loopscope.host.events.FinalStep;
import dev.loopscope.host.fixes.FixAdvisor;
import dev.loopscope.host.node.core.MissingPackage;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.core.ProcessSharedState;
import dev.loopscope.host.node.core.ThreadExitHandler;
import dev.loopscope.host.node.http.ClientScheduler;
import dev.loopscope.host.packages.PackageReporter;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.RunAbortedException;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.NodeText;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.SourceSpan;
import org.jspecify.annotations.Nullable;

/** Runs a snippet with the semantics of Node 22. */
public final class NodeHost implements ThreadExitHandler {
  private final Realm realm;
  private final Agent agent;
  private final Snippet snippet;
  private @Nullable ClientScheduler clientScheduler;
  private String crashSummary = "";
  private @Nullable LocalizableText missingPackageMessage;
  private SourceSpan crashSpan = SourceSpan.NONE;

  private NodeHost(Realm realm, Snippet snippet) {
    this.realm = realm;
    this.snippet = snippet;
    agent = realm.getAgent();
  }

  public static RunResult runSnippet(Agent agent, Snippet snippet) {
    try (var realm = new Realm(agent, HostType.NODE, snippet.getRandomSeed())) {
      var sharedState = new ProcessSharedState(snippet);
      FixAdvisor.installAdvisor(realm);
      var host = new NodeHost(realm, snippet);
      var env = new NodeEnvironment(realm, sharedState, new BuiltInModuleRegistry(), host);
      host.clientScheduler = new ClientScheduler(env);
      RunAbortedException abortException = env.runMainScript(sharedState.getMainSource());
      return requireNonNull(abortException.getResult());
    }
  }

  /**
   * Prints the uncaught {@code error}. A missing package is not a bug in the snippet, unless its
   * name looks like a typo, so it ends the run as unsupported.
   */
  @Override
  public void onFatalError(JsValue error) {
    MissingPackage missingPackage = error.getPeer(MissingPackage.class);
    if (missingPackage != null) {
      missingPackageMessage = missingPackage.getDescription();
      PackageReporter.of(error.getRealm()).addNotice(missingPackageMessage, missingPackage.name());
      if (missingPackage.findSimilarBuiltIn().isEmpty()) {
        throw agent.abortRun(
            RunResult.of(
                RunResult.Outcome.UNSUPPORTED,
                missingPackageMessage,
                missingPackage.requestSpan()));
      }
    }
    String errorText = ConsoleApi.formatThrownValue(error);
    crashSummary = ConsoleApi.createExcerpt(errorText.lines().findFirst().orElse(""));

    agent.getConsole().printEntry("uncaught", "Uncaught " + errorText);

    agent.getStepRecorder().recordStep(NodeText.UNCAUGHT.withArguments(crashSummary));
    captureCrashSpan();
    error.getRealm().getErrorHandler().findErrorSpan(error).ifPresent(span -> crashSpan = span);
  }

  @Override
  public void onExitEventAfterError() {
    captureCrashSpan();
  }

  private void captureCrashSpan() {
    if (crashSpan.equals(SourceSpan.NONE)) {
      crashSpan = agent.getTraceBuffer().getLastSpan();
    }
  }

  @Override
  public RunAbortedException onThreadExit(ExitCause cause, @Nullable Integer exitCode) {
    requireNonNull(clientScheduler).reportIncompleteRequests();
    int effectiveExitCode = requireNonNullElse(exitCode, 0);
    if (cause == ExitCause.UNCAUGHT_ERROR) {
      LocalizableText message =
          requireNonNullElse(
              missingPackageMessage,
              NodeText.END_CRASH.withArguments(crashSummary, effectiveExitCode));
      return agent.abortRun(
          new RunResult(RunResult.Outcome.CRASHED, message, crashSpan, effectiveExitCode, false));
    }
    FixAdvisor.suggestCalls(agent, snippet);
    if (cause == ExitCause.PROCESS_EXIT) {
      agent.getStepRecorder().recordStep(NodeText.END_EXIT.withArguments(effectiveExitCode));
    } else {
      FinalStep.ofProcess(realm, effectiveExitCode).recordStep(agent);
    }
    return agent.abortRun(
        new RunResult(RunResult.Outcome.FINISHED, null, SourceSpan.NONE, exitCode, false));
  }
}
