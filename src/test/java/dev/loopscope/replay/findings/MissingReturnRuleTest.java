package dev.loopscope.replay.findings;

import static dev.loopscope.replay.findings.AsyncFixtures.wrapInMain;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MissingReturnRuleTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "await sleep(1).then(() => { saveId(1); }); console.log('saved'); // BUG",
        "function load() { getUser(1).catch(console.error); } console.log(load()); // BUG",
        "function load(id) { return (id ? getUser(id) : Promise.reject(0)).catch(() => { load(1); }); } console.log(await load(0)); // BUG",
        "function load() { getUser(1); } console.log(await load()); // BUG",
        "async function load() { getUser(1); } console.log(await load()); // BUG",
        "function wait() { new Promise((resolve) => setTimeout(resolve, 50)); } await wait(); // BUG",
        "const run = async (task) => console.log(await task()); await run(() => { getUser(1); }); // BUG",
        "sleep(1).then(() => { sleep(100); }).then(() => console.log('later')); // BUG",
        "sleep(1).then(() => { getUser(1).then((user) => user.name); }).then(console.log); // BUG",
        "sleep(1).then(() => { Promise.resolve(2); }).then((value) => console.log(value)); // BUG"
      })
  void reportsInvalidCode(String body) {
    RuleTester.assertInvalid(RuleId.MISSING_RETURN, wrapInMain(body));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sleep(1).then(() => { saveId(1); });",
        "sleep(1).then(() => { saveId(1).catch(console.error); }).then(() => console.log('next'));",
        "sleep(1).then(() => { void saveId(1); }).then(() => console.log('next'));",
        "sleep(1).then(() => getUser(1)).then(console.log);"
      })
  void acceptsValidCode(String body) {
    RuleTester.assertValid(wrapInMain(body));
  }

  @Test
  void namesReceiverOfUndefined() {
    String source =
        wrapInMain(
            "sleep(10).then(() => { getUser(7); }) // BUG\n.then((user) => console.log(user));");
    assertThat(RuleTester.assertInvalid(RuleId.MISSING_RETURN, source).message())
        .contains("getUser(7)", "line 8 gets undefined", "name: 'Ada'", "310 ms");
  }
}
