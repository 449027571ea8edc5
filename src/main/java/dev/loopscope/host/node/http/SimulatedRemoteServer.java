package dev.loopscope.host.node.http;

import dev.loopscope.host.common.Blob;
import dev.loopscope.host.common.ChannelEndpoint;
import dev.loopscope.host.fetch.FetchHeaders;
import dev.loopscope.host.fetch.FetchRequest;
import dev.loopscope.host.fetch.FetchResponse;
import dev.loopscope.host.fetch.SimulatedNetwork;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.net.TcpSegment;
import dev.loopscope.host.node.stream.BufferEncoding;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.text.IoText;
import dev.loopscope.text.LocalizableText;
import java.io.ByteArrayOutputStream;
import java.util.List;

/** Simulates a remote host: responds to one request as the {@code fetch} directives specify. */
final class SimulatedRemoteServer
    implements ChannelEndpoint.Receiver<TcpSegment>, HttpParser.Listener {
  private final NodeEnvironment env;
  private final Agent agent;
  private final RequestTarget target;
  private final ChannelEndpoint<TcpSegment> channel;
  private final HttpParser parser = new HttpParser(false, this);
  private final ByteArrayOutputStream body = new ByteArrayOutputStream();
  private final FetchHeaders headers = new FetchHeaders();
  private List<String> startLine = List.of();

  SimulatedRemoteServer(
      NodeEnvironment env, RequestTarget target, ChannelEndpoint<TcpSegment> channel) {
    this.env = env;
    this.target = target;
    this.channel = channel;
    agent = env.getAgent();
    channel.startDelivery(agent, this);
  }

  @Override
  public void onMessage(TcpSegment segment) {
    if (segment.kind() == TcpSegment.Kind.DATA) {
      channel.postMessage(agent, TcpSegment.ofWindowUpdate(segment.bytes().remaining()));
      parser.parseBytes(segment.bytes().array());
    }
  }

  @Override
  public boolean onHeadersComplete(HttpParser.MessageHead head) {
    startLine = head.startLine();
    for (int i = 0; i < head.rawHeaders().size(); i += 2) {
      headers.append(head.rawHeaders().get(i), head.rawHeaders().get(i + 1));
    }
    return true;
  }

  @Override
  public void onBody(byte[] bytes) {
    body.writeBytes(bytes);
  }

  @Override
  public void onMessageComplete() {
    var request =
        new FetchRequest(
            startLine.getFirst(), target.toUrl(), headers, new Blob(body.toByteArray(), ""));
    SimulatedNetwork.FetchOutcome simulatedResponse =
        NodeFetchTransport.getSimulatedNetwork(env).resolveRequest(request);
    Job card =
        simulatedResponse.createJob(
            agent, LocalizableText.ofLiteral(target.toUrl()), "http", () -> {});
    NodeFetchTransport.scheduleResponse(
        env,
        card,
        simulatedResponse,
        target.toUrl(),
        () -> {
          card.removeCard();
          agent.getStepRecorder().recordStep(IoText.REMOTE_RESPONDED.withArguments(target.toUrl()));
          FetchResponse response = simulatedResponse.response();
          channel.postMessage(
              agent,
              response == null ? TcpSegment.FIN : TcpSegment.of(serializeResponse(response)));
          channel.postMessage(agent, TcpSegment.FIN);
        });
  }

  private static byte[] serializeResponse(FetchResponse response) {
    var head =
        new StringBuilder(
            "HTTP/1.1 " + response.getStatus() + " " + response.getStatusText() + "\r\n");
    response
        .getHeaders()
        .asMap()
        .forEach((name, value) -> head.append(name + ": " + value + "\r\n"));
    var bytes = new ByteArrayOutputStream();
    bytes.writeBytes(BufferEncoding.LATIN1.encodeText(head + "connection: close\r\n\r\n"));
    bytes.writeBytes(response.getBodyContent().copyBytes());
    return bytes.toByteArray();
  }
}
