package dev.loopscope.replay.findings;

import static dev.loopscope.replay.findings.AsyncFixtures.wrapInMain;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MissingAwaitRuleTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "if (isAdmin(2)) console.log('allowed'); // BUG",
        "console.log(isAdmin(2) ? 'yes' : 'no'); // BUG",
        "const response = fetch('https://example.com/users/1'); // BUG\nconsole.log(await response.json());",
        "console.log(getUser(1).name); // BUG",
        "console.log(await getUser(1).name); // BUG",
        "const { name } = getUser(1); console.log(name); // BUG",
        "console.log(isAdmin(1) + 1); // BUG",
        "console.log(`user: ${getUser(1)}`); // BUG",
        "console.log(JSON.stringify(getUser(1))); // BUG",
        "const user = getUser(1); console.log(user); // BUG",
        "console.log(JSON.stringify({ user: getUser(1) })); // BUG",
        "const show = (user) => console.log(user.name); show(getUser(1)); // BUG",
        "const users = []; for (const id of [1, 2]) users.push(getUser(id)); console.log(users); // BUG",
        "console.log([1, 2].map(async (id) => id * 2)); // BUG",
        "console.log([1, 2].map(getUser).join()); // BUG",
        "[1, 2].map((id) => saveId(id)); console.log(savedIds); // BUG",
        "sleep(100); console.log('later'); // BUG",
        "for (const id of [1, 2]) { console.log(id); sleep(100); } // BUG",
        "saveId(1); console.log(savedIds.length); // BUG",
        "saveId(1); console.log('saved'); // BUG",
        "let user; try { user = getUser(1); } catch {} console.log(user.name); // BUG",
        "const users = Promise.all([getUser(1)]); console.log(users.length); // BUG",
        "Promise.all([saveId(1), saveId(2)]); console.log('saved'); // BUG",
        "const store = async (id) => { saveId(id); }; await store(1); console.log('saved'); // BUG",
        "let name; getUser(1).then((user) => { name = user.name; }); console.log(name); // BUG",
        "const user = getUser(1); console.log(user?.name); // BUG",
        "if (isAdmin(1) === true) console.log('allowed'); // BUG",
        "const response = await fetch('https://example.com/users/1'); console.log(response.json()); // BUG",
        "const [user] = [getUser(1)]; console.log(user.name); // BUG",
        "const users = await [getUser(1)]; console.log(users.length); // BUG"
      })
  void reportsInvalidCode(String body) {
    RuleTester.assertInvalid(RuleId.MISSING_AWAIT, wrapInMain(body));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "const promise = getUser(1); console.log(promise);",
        "console.log(getUser(1) instanceof Promise);",
        "console.log(getUser(1)); console.log(await getUser(1));",
        "saveId(1); await sleep(100); console.log(savedIds);",
        "const request = getUser(1); request.finally(() => savedIds.pop()); console.log(savedIds, await request);",
        "const add = async (id) => { if (id > 0) saveId(id); }; await add(1);",
        "const createSample = () => Promise.resolve(1); console.log({ sample: createSample() });",
        "saveId(1);",
        "const [a, b] = [getUser(1), getUser(2)]; console.log(await a, await b);",
        "for await (const user of [1, 2].map(getUser)) console.log(user);",
        "const request = savedIds.length ? null : getUser(1); if (request) await request;",
        "const jobs = { user: getUser(1) }; const { user } = jobs; console.log(await user);",
        "saveId(1); console.log('save started');"
      })
  void acceptsValidCode(String body) {
    RuleTester.assertValid(wrapInMain(body));
  }

  @Test
  void namesCallConditionAndValue() {
    String source =
        wrapInMain("const isAllowed = isAdmin(2); // BUG\nif (isAllowed) console.log('allowed');");
    assertThat(RuleTester.assertInvalid(RuleId.MISSING_AWAIT, source).message())
        .contains("isAdmin(2)", "condition on line 8", "fulfilled with false at 30");
  }
}
