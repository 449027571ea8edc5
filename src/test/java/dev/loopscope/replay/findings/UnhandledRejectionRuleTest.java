package dev.loopscope.replay.findings;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnhandledRejectionRuleTest {
  private static final String HELPERS =
      """
      function crash() { throw new Error('boom'); } // BUG
      async function fail() { await null; crash(); }
      const ignore = () => {};
      """;

  private static RuleTester.FindingText assertUnhandled(String source) {
    return RuleTester.assertInvalid(RuleId.UNHANDLED_REJECTION, HELPERS + source);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "fail();|had no catch",
        "fail(); process.title;|had no catch",
        "fail().finally(ignore);|The finally on line 4 does not handle",
        "(async () => { try { return fail(); } catch {} })();|returned without await",
        "try { fail(); } catch {}|was not being awaited when",
        "try { setTimeout(fail); } catch {}|async callback",
        "Promise.resolve().catch(ignore).then(crash);|earlier in the chain",
        "new Promise((r) => setTimeout(r)).then(crash, ignore);|second callback",
        "Promise.reject(1).catch(crash);|ran, but it threw",
        "fail().catch((error) => { throw error; });|ran, but it threw",
        "const p = fail(); p.then(ignore); p.catch(ignore);|only its own branch",
        "const p = fail(); setTimeout(() => p.catch(ignore), 100);|only at 100"
      })
  void explainsWhyNoHandlerReceivedRejection(String source, String expectedCause) {
    assertThat(assertUnhandled(source).message()).contains("Error: boom", expectedCause);
  }

  @Test
  void listsEachPromiseFromThrowToReport() {
    assertThat(
            assertUnhandled("async function main() { await fail(); } main().then(ignore);")
                .evidence())
        .satisfiesExactly(
            text -> assertThat(text).startsWith("fail()"),
            text -> assertThat(text).contains("passes to main()"),
            text -> assertThat(text).contains("passes to then"),
            text -> assertThat(text).contains("no handler"));
  }

  @Test
  void reportsHostRejectionAtItsCall() {
    RuleTester.assertInvalid(
        RuleId.UNHANDLED_REJECTION,
        """
        const text = require('fs/promises').readFile('/tmp/missing'); // BUG
        text.then(console.log);
        """);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fail().catch(ignore);",
        "fail().then(ignore, ignore);",
        "Promise.allSettled([fail(), fail()]).then(ignore);",
        "Promise.race([1, fail()]).then(ignore);",
        "(async () => { try { return await fail(); } catch {} })();"
      })
  void acceptsHandledRejection(String source) {
    RuleTester.assertValid(HELPERS + source);
  }
}
