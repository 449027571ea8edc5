package dev.loopscope.replay.findings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NeverSettlesRuleTest {
  private static final String HELPERS =
      """
      const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
      const hang = () => new Promise(() => {});
      const takers = [];
      const take = () => new Promise((resolve) => takers.push(resolve));
      """;

  private static RuleTester.FindingText assertStuck(String source) {
    return RuleTester.assertInvalid(RuleId.NEVER_SETTLES, source);
  }

  private static RuleTester.FindingText checkProgram(String name) throws IOException {
    return assertStuck(Files.readString(Path.of("src/test/resources/bugs/never-settles", name)));
  }

  @Test
  void namesWaitingCallAndListsPathFromRoot() throws IOException {
    RuleTester.FindingText text = checkProgram("cache-hit-skips-resolve.js");

    assertThat(text.message()).contains("created at 50", "showProfile(1) waits forever on line 19");
    assertThat(text.evidence()).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"transfers-lock-in-opposite-order.js", "queued-job-awaits-later-job.js"})
  void reportsCycleAsDeadlock(String name) throws IOException {
    assertThat(checkProgram(name).title()).isEqualTo("Deadlock");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "await new Promise(() => {}); // BUG\nrequire;",
        "Promise.race([]).then(console.log); // BUG",
        "const p = new Promise(async () => { await null; }); // BUG\np.then(console.log);",
        "Promise.all([1, new Promise(() => {})]).then(console.log); // BUG",
        "const { promise } = Promise.withResolvers(); // BUG\npromise.finally(() => {});",
        """
        const { once, EventEmitter } = require('events');
        const emitter = new EventEmitter();
        emitter.emit('ready');
        (async () => { await once(emitter, 'ready'); })(); // BUG
        """,
        """
        const sleep = () => new Promise((resolve) => {}); // BUG
        (async () => { while (true) await sleep(); })();
        """,
        """
        const shared = new Promise(() => {}); // BUG
        Promise.race([shared, 1]);
        shared.then(console.log);
        """,
        """
        const loaded = new Promise((resolve) => { // BUG
          setTimeout(() => window.addEventListener('load', resolve), 500);
        });
        loaded.then(console.log);
        """,
        """
        async function* rows() {
          yield 1;
          await new Promise((resolve) => [resolve]); // BUG
        }
        (async () => { for await (const row of rows()); console.log('done'); })();
        """
      })
  void reportsRootPromise(String source) {
    assertThat(assertStuck(source).title()).isEqualTo("A promise never settles");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "hang();",
        "hang().catch(() => {});",
        "function next() { take().then(console.log).then(next); } next(); takers.pop()(1);",
        "async function next() { await take(); next(); } next();",
        "Promise.race([hang(), sleep(5)]).then(console.log);",
        "async function slow() { await hang(); } Promise.any([slow().then(String), sleep(5)]);",
        "const slow = hang().then(String); slow.catch(() => {}); Promise.race([slow, sleep(5)]);",
        "Promise.all([hang().then(String), Promise.reject(1)]).catch(() => {});",
        "(async () => { while (true) console.log(await take()); })(); takers.pop()(1);",
        "let running = true; const next = async () => await take(); (async () => { while (running) await next(); })();",
        "async function* all() { for (;;) yield await take(); }"
            + " (async () => { for await (const item of all()) console.log(item); })();",
        "new Promise((r) => document.body.addEventListener('click', r)).then(console.log);",
        "new Promise((r) => { document.onkeydown = () => r(); }).then(console.log);",
        "document.body.onclick = () => takers.pop()(); (async () => { await take(); })();",
        "hang().then(console.log); process.exit(0);",
        "hang().then(console.log); setInterval(() => {}, 1000);",
        "sleep(5).then(console.log);"
      })
  void acceptsWaitThatIsNotStuck(String source) {
    RuleTester.assertValid(HELPERS + source);
  }
}
