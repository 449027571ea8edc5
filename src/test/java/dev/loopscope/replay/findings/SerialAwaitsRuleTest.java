package dev.loopscope.replay.findings;

import static dev.loopscope.replay.findings.AsyncFixtures.wrapInMain;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SerialAwaitsRuleTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "console.log(await getUser(1), await getUser(2)); // BUG",
        "const ids = [1, 2]; const users = []; for (let i = 0; i < ids.length; i++) users[i] = await getUser(ids[i]); // BUG",
        "let total = 0; for (const id of [1, 2]) { const { name } = await getUser(id); total += name.length; } // BUG",
        "const a = await fetch('https://example.com/users/1'); // BUG\nconst x = await a.json();\nconst b = await fetch('https://example.com/users/2');\nconsole.log(x, await b.json());"
      })
  void reportsInvalidCode(String body) {
    RuleTester.assertInvalid(RuleId.SERIAL_AWAITS, wrapInMain(body));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "await saveId(1); await saveId(2);",
        "console.log(await getUser(1)); console.log(await getUser(2));",
        "const user = await getUser((await getUser(1)).id); console.log(user);",
        "console.log((await isAdmin(2)) || (await isAdmin(1)));",
        "let id = 1; for (const step of [1, 2]) id = (await getUser(id + step)).id;",
        "const a = await getUser(1); const b = await getUser(1); console.log(a, b);",
        "const a = await getUser(1); const time = Date.now(); const b = await getUser(2); console.log(a, b, time);",
        "const a = await fetch('https://example.com/users', { method: 'POST' }); const b = await fetch('https://example.com/users'); console.log(a.ok, b.ok);"
      })
  void acceptsValidCode(String body) {
    RuleTester.assertValid(wrapInMain(body));
  }

  @Test
  void comparesSerialAndConcurrentTime() {
    String source =
        wrapInMain(
            "const a = await getUser(1); // BUG\nconst b = await getUser(2);\nconst c = await getUser(3);\nconsole.log(a, b, c);");
    assertThat(RuleTester.assertInvalid(RuleId.SERIAL_AWAITS, source).message())
        .contains("3 waits", "900 ms that could be 300 ms");
  }
}
