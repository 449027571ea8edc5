package dev.loopscope.differential;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.snippet.FetchRule;
import dev.loopscope.trace.HostType;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Runs programs in the {@code chromium} on the {@code PATH}, headless. A single tab loads each
 * program from a loopback server and posts its output back.
 */
final class ChromiumReferenceHost implements ReferenceHost {
  static final String END_MARKER = "the end";

  static final String DOCTYPE = "<!doctype html>";

  private static final Pattern FETCH_DIRECTIVE = Pattern.compile("<!-- loopscope: fetch (.*) -->");
  private static final String PAGE_TEMPLATE =
      """
      <!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">%s<script>{
        let printed = '';
        console.log = (...values) => {
          printed += values.join(' ') + '\\n';
          if (values[0] === '%s') fetch('/printed', { method: 'POST', body: printed }).then(() => location.reload());
        };
      }</script>%s
      """;
  private static final List<String> COMMAND_LINE_FLAGS =
      List.of(
          "--headless",
          "--disable-gpu",
          "--disable-quic",
          "--no-first-run",
          "--disable-background-networking",
          "--disable-component-update",
          "--disable-sync");

  private final BlockingQueue<String> pendingPages = new LinkedBlockingQueue<>();
  private final BlockingQueue<String> outputs = new LinkedBlockingQueue<>();
  private final ExecutorService requestExecutor = Executors.newVirtualThreadPerTaskExecutor();
  private volatile List<String> fetchRules = List.of();
  private HttpServer server;
  private Path profileDirectory;
  private Process chromiumProcess;

  @Override
  public boolean isLiveComparisonEnabled() {
    return "true".equals(System.getenv("CI"))
        && Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .anyMatch(directory -> Files.isExecutable(Path.of(directory, "chromium")));
  }

  @Override
  public HostType getHostType() {
    return HostType.BROWSER;
  }

  /**
   * Truncates the output after {@code END_MARKER}. The real page posts its output at that line, so
   * it omits anything that a clamped timer prints later.
   */
  @Override
  public String formatOutput(Replay replay) {
    return TestRecorder.formatOutput(replay).replaceFirst("(?s)(?<=" + END_MARKER + "\n).*", "");
  }

  @Override
  public String runProgram(GeneratedProgram program) throws IOException, InterruptedException {
    if (chromiumProcess == null) {
      launchChromium();
    }
    fetchRules =
        FETCH_DIRECTIVE.matcher(program.source()).results().map(match -> match.group(1)).toList();
    pendingPages.add(
        program.name().endsWith(".html")
            ? PAGE_TEMPLATE.formatted("", END_MARKER, program.source().replace(DOCTYPE, ""))
            : PAGE_TEMPLATE.formatted(
                "<body>", END_MARKER, "<script>" + program.source() + "</script>"));
    String output = outputs.poll(2, TimeUnit.MINUTES);
    if (output == null) {
      throw new IOException("Chromium did not finish this program:\n" + program.source());
    }
    return output;
  }

  private void launchChromium() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(requestExecutor);
    server.createContext("/page", this::servePage);
    server.createContext("/", this::serveFile);
    server.createContext("/printed", this::receiveOutput);
    server.start();
    profileDirectory = Files.createTempDirectory("loopscope");
    var command = new ArrayList<>(List.of("chromium", "--user-data-dir=" + profileDirectory));
    command.addAll(COMMAND_LINE_FLAGS);
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox");
    }
    command.add("http://localhost:" + server.getAddress().getPort() + "/page");
    chromiumProcess =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
  }

  /** Blocks the tab's request until a program is available, then serves it. */
  private void servePage(HttpExchange exchange) throws IOException {
    try (exchange) {
      byte[] page = pendingPages.take().getBytes(UTF_8);
      exchange.getResponseHeaders().add("Content-Type", "text/html");
      exchange.sendResponseHeaders(200, page.length);
      exchange.getResponseBody().write(page);
    } catch (InterruptedException exception) {
      Thread.currentThread().interrupt();
    }
  }

  /** Responds as the current page's {@code fetch} directive for the requested path specifies. */
  private void serveFile(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    String ruleText =
        fetchRules.stream()
            .filter(text -> text.startsWith(path + " "))
            .findFirst()
            .orElse(path + " 404");
    FetchRule rule = FetchRule.parse(ruleText).orElseThrow();
    try (exchange) {
      Thread.sleep(FetchRule.hasStatedDelay(ruleText) ? rule.delayMillis() : 0);
      byte[] body = rule.body().getBytes(UTF_8);
      exchange.getResponseHeaders().add("Cache-Control", "no-store");
      exchange
          .getResponseHeaders()
          .add("Content-Type", path.endsWith(".css") ? "text/css" : "text/javascript");
      exchange.sendResponseHeaders(rule.status(), body.length);
      exchange.getResponseBody().write(body);
    } catch (InterruptedException exception) {
      Thread.currentThread().interrupt();
    }
  }

  private void receiveOutput(HttpExchange exchange) throws IOException {
    try (exchange) {
      outputs.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
      exchange.sendResponseHeaders(204, -1);
    }
  }

  @Override
  public void close() {
    if (chromiumProcess == null) {
      return;
    }
    List<ProcessHandle> processes =
        Stream.concat(Stream.of(chromiumProcess.toHandle()), chromiumProcess.descendants())
            .toList();
    processes.forEach(ProcessHandle::destroyForcibly);
    chromiumProcess.onExit().join();
    requestExecutor.shutdownNow();
    server.stop(0);
    ReferenceHost.deleteRecursively(profileDirectory);
  }
}
