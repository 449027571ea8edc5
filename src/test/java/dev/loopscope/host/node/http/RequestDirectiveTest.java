package dev.loopscope.host.node.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.snippet.RequestRule;
import dev.loopscope.trace.HttpExchange;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.UnitConversions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RequestDirectiveTest {
  private static final String ECHO_HANDLER =
      """
      let body = '';
      req.setEncoding('utf8').on('data', (chunk) => (body += chunk))
        .on('end', () => res.end([req.method, req.url, req.headers['content-type'], body].join('|')));
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          get /users?a=1                          # GET|/users?a=1||
          GET /é at 1.5s                          # GET|/%C3%A9||
          POST /a at 20ms {"name": "한글"}        # POST|/a|application/json|{"name": "한글"}
          PUT http://127.0.0.1:3000/a a=1&b=2     # PUT|/a|application/x-www-form-urlencoded|a=1&b=2
          PATCH http://localhost:3000 hello there # PATCH|/|text/plain; charset=utf-8|hello there
          HEAD /a                                 # ''
          """)
  void sendsRequestAndFinishes(String argument, String expectedBody) {
    Replay replay = recordServer(ECHO_HANDLER, argument);

    assertThat(getExchanges(replay))
        .extracting(HttpExchange::outcome, HttpExchange::status, HttpExchange::body)
        .containsExactly(tuple(HttpExchange.Outcome.COMPLETE, 200, expectedBody));
    assertThat(replay.getRunResult()).isEqualTo(RunResult.FINISHED);
    assertThat(replay.getConsoleLines()).isEmpty();
    assertThat(replay.getSuggestedFixes()).isEmpty();
  }

  @Test
  void delaysSecondRequestWhileHandlerBlocks() {
    Replay replay =
        recordServer(
            "for (const end = Date.now() + Number(req.url.slice(1)); Date.now() < end; ); res.end();",
            "GET /500 at 100ms",
            "GET /0 at 200ms");

    assertThat(getExchanges(replay)).extracting(HttpExchange::target).containsExactly("/500", "/0");
    assertThat(UnitConversions.toMillis(getExchanges(replay).getLast().durationNanos()))
        .isBetween(400.0, 420.0);
  }

  @Test
  void overlapsRequestsWhileHandlerWaits() {
    Replay replay =
        recordServer(
            "setTimeout(() => res.end(), Number(req.url.slice(1)));",
            "GET /500 at 100ms",
            "GET /0 at 200ms");

    assertThat(getExchanges(replay)).extracting(HttpExchange::target).containsExactly("/0", "/500");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          ;                         # GET /                     # PENDING  # LIMIT
          res.write('a');           # GET /                     # PENDING  # LIMIT
          throw new Error('a');     # GET /                     # PENDING  # CRASHED
          process.exit();           # GET /                     # PENDING  # FINISHED
          req.socket.destroy();     # GET /                     # CLOSED   # FINISHED
          req.socket.write('a');    # GET /                     # NOT_HTTP # FINISHED
          res.end();                # GET http://localhost:81/  # REFUSED  # LIMIT
          res.end(); server.close() # GET /                     # COMPLETE # FINISHED
          res.end('a'.repeat(9e6)); # GET /                     # COMPLETE # FINISHED
          """)
  void reportsHowExchangeEnded(
      String handler,
      String argument,
      HttpExchange.Outcome expectedOutcome,
      RunResult.Outcome expectedRunOutcome) {
    Replay replay = recordServer(handler, argument);

    assertThat(getExchanges(replay))
        .extracting(HttpExchange::outcome)
        .containsExactly(expectedOutcome);
    assertThat(replay.getRunResult().outcome()).isEqualTo(expectedRunOutcome);
  }

  @Test
  void reportsRequestThatProcessDidNotLiveToReceive() {
    assertThat(getExchanges(TestRecorder.recordInNode("// loopscope: request GET /")))
        .extracting(HttpExchange::outcome)
        .containsExactly(HttpExchange.Outcome.NOT_SENT);
  }

  @Test
  void suggestsRequestForServerWithNoClient() {
    assertThat(recordServer("res.end();").getSuggestedFixes())
        .extracting(StepChange.FixSuggested::fixType)
        .containsExactly(StepChange.FixType.SEND_REQUEST);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "/a",
        "GET a",
        "GET /a at 100",
        "GET http://example.com/",
        "GET http://localhost:99999/"
      })
  void rejectsInvalidDirective(String argument) {
    assertThat(TestRecorder.getResultMessage(recordServer("", argument)))
        .contains(RequestRule.EXAMPLE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "at", "at noon", "at-home", "{\n}", " a ", "*/", "quoted \"a\""})
  void preservesBodyInDirective(String body) {
    var rule = new RequestRule("POST", "/a", 5, body);

    assertThat(RequestRule.parse(rule.formatDirective().substring("request ".length())))
        .contains(rule);
  }

  private static Replay recordServer(String handler, String... requestArguments) {
    var source =
        new StringBuilder(
            "const server = require('http').createServer((req, res) => {%s}).listen(3000);\n"
                .formatted(handler));
    for (String argument : requestArguments) {
      source.append("// loopscope: request ").append(argument).append('\n');
    }
    return TestRecorder.recordInNode(source.toString());
  }

  private static List<HttpExchange> getExchanges(Replay replay) {
    return replay.getExchanges().stream().map(ended -> ended.change().exchange()).toList();
  }
}
