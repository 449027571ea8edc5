package dev.loopscope.host.node.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loopscope.host.common.ChannelEndpoint;
import dev.loopscope.host.common.ConsoleApi;
import dev.loopscope.host.common.Utf8Codec;
import dev.loopscope.host.node.net.ExternalConnector;
import dev.loopscope.host.node.net.TcpSegment;
import dev.loopscope.host.url.UrlRecord;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.snippet.RequestRule;
import dev.loopscope.text.ClientText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.HttpExchange;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.UnitConversions;
import java.io.ByteArrayOutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The client of one {@code request} directive. MODEL: like curl, it opens a connection of its own,
 * sends the request in one segment, follows no redirect and closes after the response.
 */
final class SimulatedClient implements ChannelEndpoint.Receiver<TcpSegment>, HttpParser.Listener {
  /** The number of bytes of a response body that the trace keeps. */
  private static final int MAX_BODY_BYTES = 64 * 1024;

  private static final int HTTP_PORT = 80;

  /** MODEL: the time that the client takes to read the response and close its socket. */
  private static final long CLOSE_DELAY_NANOS = 200 * UnitConversions.NANOS_PER_MICROSECOND;

  private final Agent agent;
  private final RequestRule rule;
  private final SourceSpan directiveSpan;
  private final HttpParser parser = new HttpParser(true, this);
  private final ByteArrayOutputStream body = new ByteArrayOutputStream();
  private HttpParser.@Nullable MessageHead head;
  private @Nullable ChannelEndpoint<TcpSegment> channel;
  private @Nullable Job card;
  private boolean hasReceivedData;
  private boolean completed;

  SimulatedClient(Agent agent, RequestRule rule, SourceSpan directiveSpan) {
    this.agent = agent;
    this.rule = rule;
    this.directiveSpan = directiveSpan;
  }

  void scheduleRequest(ExternalConnector connector) {
    scheduleAction(getStartNanos(), () -> sendRequest(connector));
  }

  private long getStartNanos() {
    return UnitConversions.toNanos(rule.timeMillis());
  }

  boolean isCompleted() {
    return completed;
  }

  String getRequestLine() {
    return rule.method() + " " + ConsoleApi.createExcerpt(rule.target());
  }

  private void sendRequest(ExternalConnector connector) {
    List<Integer> ports = connector.getListeningPorts();
    String origin = "http://localhost:" + (ports.isEmpty() ? HTTP_PORT : ports.getFirst());
    UrlRecord url =
        UrlRecord.parse((rule.target().startsWith("/") ? origin : "") + rule.target(), null)
            .orElseThrow();
    int port = url.getPort().isEmpty() ? HTTP_PORT : Integer.parseInt(url.getPort());
    card = addCard(getRequestLine(), ClientText.ORIGIN.toText());
    recordStep(ClientText.SENT.toText(), card);
    channel = connector.connectToPort(url.getHostname(), port).orElse(null);
    if (channel == null) {
      completeExchange(HttpExchange.Outcome.REFUSED);
    } else {
      channel.startDelivery(agent, this);
      channel.postMessage(agent, TcpSegment.of(serializeRequest(url)));
    }
  }

  /** Adds the exchange to the next step if the run ends before the response does. */
  void reportIfIncomplete() {
    if (!completed) {
      completed = true;
      addExchange(card == null ? HttpExchange.Outcome.NOT_SENT : HttpExchange.Outcome.PENDING);
    }
  }

  @Override
  public void onMessage(TcpSegment segment) {
    if (completed || channel == null || segment.kind() == TcpSegment.Kind.WINDOW_UPDATE) {
      return;
    }
    if (segment.kind() == TcpSegment.Kind.DATA) {
      var bytes = new byte[segment.bytes().remaining()];
      segment.bytes().get(bytes);
      channel.postMessage(agent, TcpSegment.ofWindowUpdate(bytes.length));
      parseResponse(bytes);
      return;
    }
    if (segment.kind() == TcpSegment.Kind.FIN) {
      parser.handleEof();
    }
    completeExchange(HttpExchange.Outcome.CLOSED);
  }

  @Override
  public boolean onHeadersComplete(HttpParser.MessageHead messageHead) {
    head = messageHead.getStatusCode() < 200 ? null : messageHead;
    return !rule.method().equals("HEAD");
  }

  @Override
  public void onBody(byte[] bytes) {
    body.write(bytes, 0, Math.min(bytes.length, MAX_BODY_BYTES - body.size()));
  }

  @Override
  public void onMessageComplete() {
    if (head != null) {
      completeExchange(HttpExchange.Outcome.COMPLETE);
    }
  }

  private void parseResponse(byte[] bytes) {
    boolean hasValidStart =
        hasReceivedData
            || "HTTP/".startsWith(new String(bytes, 0, Math.min(bytes.length, 5), UTF_8));
    hasReceivedData = true;
    if (!hasValidStart || !parser.parseBytes(bytes)) {
      onBody(bytes);
      completeExchange(HttpExchange.Outcome.NOT_HTTP);
    }
  }

  private byte[] serializeRequest(UrlRecord url) {
    String headers = "Host: " + url.getHost() + "\r\nUser-Agent: loopscope\r\nAccept: */*\r\n";
    if (!rule.body().isEmpty()) {
      headers += "Content-Type: " + detectContentType(rule.body()) + "\r\n";
    }
    if (!rule.body().isEmpty() || rule.method().startsWith("P")) {
      headers += "Content-Length: " + Utf8Codec.encodeText(rule.body()).length + "\r\n";
    }
    return Utf8Codec.encodeText(
        "%s %s%s HTTP/1.1\r\n%s\r\n%s"
            .formatted(rule.method(), url.getPathname(), url.getSearch(), headers, rule.body()));
  }

  /** Malformed JSON has JSON's type too, so that it reaches the server's error handling. */
  private static String detectContentType(String text) {
    if (text.matches("(?s)\\s*[\\[{].*")) {
      return "application/json";
    }
    return text.matches("[^\\s=&]++=\\S*+")
        ? "application/x-www-form-urlencoded"
        : "text/plain; charset=utf-8";
  }

  private void completeExchange(HttpExchange.Outcome outcome) {
    if (completed || card == null) {
      return;
    }
    completed = true;
    HttpExchange exchange = addExchange(outcome);
    card.removeCard();
    if (outcome == HttpExchange.Outcome.COMPLETE) {
      String duration = UnitConversions.formatDuration(exchange.durationNanos());
      String excerpt = ConsoleApi.createExcerpt(exchange.body().strip().replaceAll("\\s+", " "));
      Job responseCard =
          addCard(
              (exchange.status() + " " + excerpt).strip(),
              LocalizableText.ofLiteral(getRequestLine() + " · " + duration));
      recordStep(
          ClientText.RESPONDED.withArguments(getRequestLine(), exchange.toStatusLine(), duration),
          responseCard);
      responseCard.removeCard();
    } else {
      recordStep(ClientText.FAILED.withArguments(getRequestLine(), exchange.toResultText()), card);
    }
    ChannelEndpoint<TcpSegment> openChannel = channel;
    if (openChannel != null) {
      scheduleAction(
          agent.getClock().getNanos() + CLOSE_DELAY_NANOS,
          () -> {
            openChannel.postMessage(agent, TcpSegment.FIN);
            openChannel.close(agent);
          });
    }
  }

  private HttpExchange addExchange(HttpExchange.Outcome outcome) {
    var exchange =
        new HttpExchange(
            rule.method(),
            rule.target(),
            outcome,
            head == null ? 0 : head.getStatusCode(),
            head == null ? "" : head.startLine().getLast(),
            body.toString(UTF_8),
            getStartNanos(),
            Math.max(0, agent.getClock().getNanos() - getStartNanos()),
            directiveSpan);
    agent.getStepRecorder().addChange(new StepChange.ExchangeEnded(exchange));
    return exchange;
  }

  private void scheduleAction(long timeNanos, Runnable action) {
    agent.getClock().scheduleAt(timeNanos, () -> agent.runForDirective(directiveSpan, action));
  }

  private Job addCard(String label, LocalizableText origin) {
    return agent
        .createJob(
            Card.Kind.NETWORK, LocalizableText.ofLiteral(label), origin, SourceSpan.NONE, () -> {})
        .moveTo(CardLocation.APIS);
  }

  private void recordStep(LocalizableText caption, Job job) {
    agent.getStepRecorder().recordStep(caption, job.getId(), agent.getCurrentSpan());
  }
}
