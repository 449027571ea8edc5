package dev.loopscope.host.node.http;

import dev.loopscope.host.common.Snippet;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.net.ExternalConnector;
import dev.loopscope.loop.Agent;
import dev.loopscope.snippet.Directive;
import dev.loopscope.snippet.RequestRule;
import dev.loopscope.text.ClientText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepChange;
import java.util.ArrayList;
import java.util.List;

/** Starts the clients of the {@code request} directives, and ends the run when they are served. */
public final class ClientScheduler {

  private final Agent agent;
  private final ExternalConnector connector;
  private final List<SimulatedClient> clients = new ArrayList<>();

  /** Schedules the requests on the clock of {@code env}, which is the main thread. */
  public ClientScheduler(NodeEnvironment env) {
    agent = env.getAgent();
    connector = new ExternalConnector(env);
    env.getSharedState().getSnippet().findDirectives("request").forEach(this::addClient);
    env.getLoop().setOnInfiniteWait(this::endRunIfDecided);
    agent.setOnAbort(this::reportAtEnd);
  }

  /** Adds each request that has no response to the next step, which is the last of the run. */
  public void reportIncompleteRequests() {
    clients.forEach(SimulatedClient::reportIfIncomplete);
  }

  private void addClient(Directive directive) {
    RequestRule rule =
        RequestRule.parse(directive.argument())
            .orElseThrow(() -> Snippet.createDirectiveError(directive, RequestRule.EXAMPLE));
    var client = new SimulatedClient(agent, rule, directive.span());
    clients.add(client);
    client.scheduleRequest(connector);
  }

  /** Ends a run whose loop would block forever, if the clients explain why. */
  private void endRunIfDecided() {
    for (SimulatedClient client : clients) {
      if (!client.isCompleted()) {
        throw agent.abortRun(
            RunResult.of(
                RunResult.Outcome.LIMIT,
                ClientText.LIMIT_NO_RESPONSE.withArguments(client.getRequestLine()),
                SourceSpan.NONE));
      }
    }
    if (!clients.isEmpty()
        && connector.hasAcceptedConnection()
        && !connector.getListeningPorts().isEmpty()) {
      agent.getStepRecorder().recordStep(ClientText.ALL_SERVED.toText());
      throw agent.abortRun(RunResult.FINISHED);
    }
  }

  private void reportAtEnd() {
    reportIncompleteRequests();
    if (!connector.hasAcceptedConnection() && !connector.getListeningPorts().isEmpty()) {
      agent
          .getStepRecorder()
          .addChange(
              new StepChange.FixSuggested(
                  StepChange.FixType.SEND_REQUEST,
                  LocalizableText.EMPTY,
                  "" + connector.getLastListenNanos(),
                  SourceSpan.NONE));
    }
  }
}
