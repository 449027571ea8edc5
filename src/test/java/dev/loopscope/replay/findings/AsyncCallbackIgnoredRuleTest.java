package dev.loopscope.replay.findings;

import static dev.loopscope.replay.findings.AsyncFixtures.wrapInMain;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.text.Language;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AsyncCallbackIgnoredRuleTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "console.log([2, 3].some(async (id) => isAdmin(id))); // BUG",
        "console.log([1, 2].every((id) => isAdmin(id))); // BUG",
        "console.log([2, 1].find(isAdmin)); // BUG",
        "console.log([2, 1].sort(async (a, b) => a - b)); // BUG",
        "console.log('a1'.replace(/1/, async (id) => (await getUser(id)).name)); // BUG",
        "[1, 2].forEach((id) => saveId(id)); console.log('saved'); // BUG",
        "await [1, 2].forEach(async (id) => { await saveId(id); }); console.log('saved'); // BUG",
        "new Set([1]).forEach(async (id) => { await saveId(id); }); console.log(savedIds); // BUG",
        "console.log(await [1, 2].reduce(async (byId, id) => { byId[id] = await isAdmin(id); return byId; }, {})); // BUG",
        "console.log(await [1, 2].reduce(async (users, id) => [await getUser(id)].concat(users.length), [])); // BUG"
      })
  void reportsInvalidCode(String body) {
    RuleTester.assertInvalid(RuleId.ASYNC_CALLBACK_IGNORED, wrapInMain(body));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[1, 2].forEach(async (id) => console.log(await getUser(id)));",
        "[1, 2].forEach((id) => saveId(id).catch(console.error)); console.log('next');",
        "await [1, 2].reduce(async (previous, id) => { await previous; await saveId(id); }, undefined);",
        "console.log(await [1].reduce(async (sum, id) => sum + id, 0));"
      })
  void acceptsValidCode(String body) {
    RuleTester.assertValid(wrapInMain(body));
  }

  @Test
  void countsRejectedCallbackInLastSettlement() {
    String source =
        """
        const results = [];
        [1, 2, 3].forEach(async (id) => {
          await new Promise((resolve) => setTimeout(resolve, id * 100));
          if (id === 3) throw new Error('not found');
          results.push(id);
        });
        console.log(results.length);
        """;
    Replay replay = TestRecorder.recordInBrowser(source);
    Finding finding = new AsyncCallbackIgnoredRule().findBugs(replay).getFirst();
    assertThat(RuleTester.localize(finding, replay, Language.ENGLISH).message())
        .contains("The last of 3 settled at 30");
  }

  @Test
  void countsFalseResultsOfFilter() {
    String source = wrapInMain("console.log([1, 2, 3].filter(isAdmin)); // BUG");
    assertThat(RuleTester.assertInvalid(RuleId.ASYNC_CALLBACK_IGNORED, source).message())
        .contains("filter", "2 of them gave false", "The last of 3 settled at 30");
  }
}
