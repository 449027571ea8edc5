package dev.loopscope.replay.findings;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlockedLoopRuleTest {
  private static final String BUSY_WAIT =
      "function block(ms) { const end = Date.now() + ms; while (Date.now() < end); }";

  private static RuleTester.FindingText assertBlocked(String source) {
    return RuleTester.assertInvalid(RuleId.BLOCKED_LOOP, BUSY_WAIT + " // BUG\n" + source);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "require('fs');"})
  void reportsDurationAndDelayOfTimer(String hostMarker) {
    assertThat(
            assertBlocked(hostMarker + "setTimeout(function ring() {}, 100); block(500);")
                .message())
        .matches(
            "This code kept the thread busy for 50\\d ms, .*"
                + "ring was due at 10\\d ms and ran at 50\\d ms, 40\\d ms late\\.");
  }

  @Test
  void reportsIntervalClearedBeforeItsFirstTick() {
    assertThat(
            assertBlocked(
                    "const id = setInterval(function tick() {}, 20); block(300); clearInterval(id);")
                .message())
        .contains("tick was due at 20", "never ran");
  }

  @Test
  void reportsDelayedRequest() {
    assertThat(
            assertBlocked(
                    """
                    require('http').createServer((req, res) => res.end(block(500))).listen(3000);
                    // loopscope: request GET /first at 10ms
                    // loopscope: request GET /second at 50ms
                    """)
                .message())
        .contains("server: connection was due at 50 ms");
  }

  @Test
  void reportsDelayedClick() {
    assertThat(
            assertBlocked(
                    """
                    // loopscope: click body at 150ms
                    document.body.onclick = () => console.log('clicked');
                    setTimeout(() => block(400), 100);
                    """)
                .message())
        .contains("was due at 150 ms");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "block(500); console.log('done');",
        "block(500); setTimeout(() => {}, 0);",
        "setTimeout(() => {}, 1000); block(500);",
        "setTimeout(() => {}, 0); block(20);",
        "Promise.resolve().then(() => {}); block(500);",
        "const id = setTimeout(() => {}, 10); clearTimeout(id); block(500);",
        "let n = 0; (function next() { block(200); if (++n < 3) setTimeout(next); })();",
        "setTimeout(() => {}, 30); let n = 0;"
            + " (function next() { block(10); if (++n < 30) setImmediate(next); })();"
      })
  void acceptsWorkThatDelaysNothing(String source) {
    RuleTester.assertValid(BUSY_WAIT + source);
  }

  @Test
  void acceptsPageLoadWithLongScript() {
    RuleTester.assertValid("page.html", "<p>Hello</p><script>" + BUSY_WAIT + "block(300)</script>");
  }
}
