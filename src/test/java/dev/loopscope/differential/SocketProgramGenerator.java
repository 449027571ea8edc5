package dev.loopscope.differential;

import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Generates Node programs in which clients talk to the program's own TCP or HTTP server on
 * 127.0.0.1. Each side logs a random subset of its events.
 */
final class SocketProgramGenerator {
  private static final String PRELUDE =
      """
      const net = require('net'), http = require('http');
      const watch = (name, emitter, events) => {
        emitter.on('error', (error) => console.log(name, 'error', error.code));
        for (const event of events) emitter.on(event, (value) => console.log(name, event, event === 'data' ? String(value) : ''));
        return emitter;
      };
      let remainingCount = %d;
      const done = () => { if (--remainingCount === 0) server.close(() => console.log('server closed')); };
      """;

  private static final Pattern PROBE_PLACEHOLDER = Pattern.compile("\\$Q");

  /** Statements that show the position of a callback among ticks, microtasks and immediates. */
  private static final List<String> PROBES =
      List.of(
          "$L;",
          "$L; process.nextTick(() => $L);",
          "$L; queueMicrotask(() => $L);",
          "$L; setImmediate(() => $L);",
          "setImmediate(() => { $L; setImmediate(() => $L); });");

  private static final List<String> SOCKET_EVENTS = List.of("data", "end", "finish", "close");
  private static final List<String> TCP_SERVER_ACTIONS =
      List.of(
          "socket.pipe(socket);",
          "socket.resume();",
          "socket.resume().end('bye', () => { $Q });",
          "socket.resume().write('hello', () => { $Q });",
          "socket.once('data', () => { $Q socket.end('reply'); });",
          "socket.once('data', () => setImmediate(() => { $Q socket.destroy(); }));",
          "socket.pause(); setImmediate(() => { $Q socket.resume(); });",
          "(async () => { for await (const chunk of socket) { $Q } $Q })().catch(() => $L);");
  private static final List<String> TCP_CLIENT_ACTIONS =
      List.of(
          "client.end('a');",
          "client.write('a', () => { $Q client.end(); });",
          "client.write('a'); client.write('b'); client.end(() => { $Q });",
          "client.on('connect', () => { $Q client.end('a'); });",
          "client.on('connect', () => { client.write('a'); setImmediate(() => { $Q client.end('b'); }); });",
          "client.on('connect', () => { client.cork(); client.write('a'); client.end('b'); $Q });",
          "client.on('connect', () => { $Q client.destroy(); });");

  private static final List<String> INCOMING_EVENTS = List.of("data", "end", "close");
  private static final List<String> OUTGOING_EVENTS = List.of("finish", "close", "drain");
  private static final List<String> HTTP_SERVER_ACTIONS =
      List.of(
          "res.end('ok');",
          "res.end(() => { $Q });",
          "res.write('a', () => { $Q }); res.end('b', () => { $Q });",
          "res.write('a'); setImmediate(() => { $Q res.end('b'); });",
          "res.writeHead(204).end();",
          "res.setHeader('Connection', 'close').end('ok');",
          "req.pipe(res);",
          "req.resume().on('end', () => { $Q res.end('ok'); });",
          "(async () => { for await (const chunk of req) { $Q } res.end('ok'); })();",
          "res.destroy();");
  private static final List<String> HTTP_CLIENT_ACTIONS =
      List.of(
          "client.end();",
          "client.end('a', () => { $Q });",
          "client.write('a', () => { $Q }); client.end('b');",
          "client.write('a'); setImmediate(() => { $Q client.end('b'); });");

  private final TemplateExpander generator;

  private SocketProgramGenerator(long seed) {
    generator = new TemplateExpander(seed);
  }

  static ReferenceHost.GeneratedProgram generateProgram(long seed) {
    return new ReferenceHost.GeneratedProgram(
        "main.js", new SocketProgramGenerator(seed).buildSource());
  }

  private String buildSource() {
    boolean isHttp = generator.nextInt(2) == 0;
    int clientCount = generator.nextInt(3) == 0 ? 2 : 1;
    var source = new StringJoiner("\n", PRELUDE.formatted(clientCount), "\n});\n");
    source.add(isHttp ? generateHttpServer() : generateTcpServer());
    source.add("server.listen(0, '127.0.0.1', () => {\nconst { port } = server.address();");
    for (int index = 0; index < clientCount; index++) {
      source.add(
          isHttp ? generateHttpClient("client" + index) : generateTcpClient("client" + index));
    }
    return source.toString();
  }

  private String generateTcpServer() {
    return expandProbes(
        "const server = net.createServer((socket) => { $Q %s;\n%s });"
            .formatted(
                generateWatch("socket", "socket", SOCKET_EVENTS),
                generator.pickRandom(TCP_SERVER_ACTIONS)));
  }

  private String generateTcpClient(String name) {
    return expandProbes(
        "{ const client = net.connect(port, '127.0.0.1'); %s.on('close', done).resume();\n%s }"
            .formatted(
                generateWatch(name, "client", SOCKET_EVENTS),
                generator.pickRandom(TCP_CLIENT_ACTIONS)));
  }

  private String generateHttpServer() {
    return expandProbes(
        "const server = http.createServer((req, res) => { $Q %s; %s;\n%s });"
            .formatted(
                generateWatch("req", "req", INCOMING_EVENTS),
                generateWatch("res", "res", OUTGOING_EVENTS),
                generator.pickRandom(HTTP_SERVER_ACTIONS)));
  }

  private String generateHttpClient(String name) {
    return expandProbes(
        """
        { const client = http.request({ host: '127.0.0.1', port, method: 'POST', agent: %s }, (res) => { $Q %s.resume(); });
        %s.on('close', done);
        %s }"""
            .formatted(
                generator.pickRandom(List.of("undefined", "false")),
                generateWatch(name + " res", "res", INCOMING_EVENTS),
                generateWatch(name, "client", OUTGOING_EVENTS),
                generator.pickRandom(HTTP_CLIENT_ACTIONS)));
  }

  private String generateWatch(String name, String variable, List<String> events) {
    return "watch('%s', %s, %s)"
        .formatted(
            name,
            variable,
            events.stream()
                .filter(event -> generator.nextInt(3) > 0)
                .map(event -> "'" + event + "'")
                .toList());
  }

  private String expandProbes(String template) {
    return generator.expandTemplate(
        PROBE_PLACEHOLDER
            .matcher(template)
            .replaceAll(match -> Matcher.quoteReplacement(generator.pickRandom(PROBES))));
  }
}
