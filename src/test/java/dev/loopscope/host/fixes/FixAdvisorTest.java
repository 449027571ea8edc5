package dev.loopscope.host.fixes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.snippet.CodeAppender;
import dev.loopscope.snippet.Directive;
import dev.loopscope.snippet.FetchRule;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.StepChange.FixSuggested;
import dev.loopscope.trace.StepChange.FixType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FixAdvisorTest {
  private static final String FETCH_DATA =
      "const res = await fetch('https://example.com/search'); const data = await res.json(); ";

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '~',
      textBlock =
          """
          const order = await fetchOrder(7); console.log(order.id, order.items.map((item) => item.price)); # 1 [ 1, 2 ]
          const { name, address: { city } } = await getUser(); console.log(name, city.toUpperCase()); # name 1 CITY 1
          getUser().then((user) => getPosts(user.id)).then((posts) => console.log(posts[1].title)); # title 2
          const [a, b] = await Promise.all([loadUser(), loadCart()]); console.log(a, b); # user 1 cart 1
          const [a, b] = await Promise.all([loadUser(), loadCart()]); console.log(a.name, b.total); # name 1 1
          const all = await Promise.all([1, 2].map((id) => loadUser(id))); console.log(all.map((u) => u.name).join()); # name 1,name 1
          for (const row of await queryRows()) if (row.id > 1) console.log(row.label); # label 2
          for (const { id } of await queryRows()) if (id > 1) console.log(id); # 2
          function show({ user }) { console.log(user.name); } show(await loadPage()); # name 1
          const show = (page = {}) => console.log(page.user.name); loadPage().then(show); # name 1
          async function load() { return callApi(); } const r = await load(); console.log((await r.json()).ok); # true
          readConfig('a', (err, config) => console.log(err, config.db.host)); # null host 1
          const start = Date.now(); await sleep(250); console.log(Date.now() - start >= 250); # true
          console.log(parseRow('a').cells.length); # 2
          function step1() {} try { await step2(); console.log('done'); } catch {} # done
          """)
  void makesSnippetRunWithStubs(String source, String expectedOutput) {
    assertThat(runWithFix("snippet.mjs", source, HostType.NODE, FixType.ADD_STUBS))
        .isEqualTo(expectedOutput);
  }

  @Test
  void keepsReferenceErrorAndWritesOrdinaryStub() {
    Replay replay =
        TestRecorder.recordInBrowser("const id = 1; fetchOrder(id).then((order) => order.total);");

    assertThat(TestRecorder.getConsoleLines(replay).getFirst())
        .contains("ReferenceError: fetchOrder is not defined");
    assertThat(replay.getSuggestedFixes())
        .extracting(FixSuggested::argument)
        .containsExactly(
            """
            async function fetchOrder(id) {
              await new Promise((resolve) => setTimeout(resolve, 100));
              return { total: 1 };
            }\
            """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '~',
      value = {
        "a.ts # const n: number = 1; loadUser(n).then((u: any) => console.log(u.name));",
        "a.js # ~```js\nloadUser().then((u) => console.log(u.name));\n```\n~",
        "a.html # ~<p>a</p>\n<script>\n  loadUser().then((u) => console.log(u.name));\n  let b;\n</script><p>b</p>~",
        "a.html # ~<button onclick=\"loadUser().then((u) => console.log(u.name))\">a</button>\n<script>onload = () => document.querySelector('button').click()</script>~"
      })
  void insertsStubsInsideScript(String fileName, String source) {
    assertThat(runWithFix(fileName, source, HostType.BROWSER, FixType.ADD_STUBS))
        .isEqualTo("name 1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "function fetchOrder() {} fetchOrdr();",
        "function loadData() {} laodData();",
        "function getUser() {} getuser();",
        "setTimout(() => {});",
        "alert('a');",
        "requestAnimationFrame(() => {});",
        "$('p');",
        "new Widget();",
        "console.log(total); loadUser();",
        "load(); const load = () => {};",
        "if (false) loadUser();"
      })
  void suggestsNoStub(String source) {
    assertThat(TestRecorder.recordInNode(source).getSuggestedFixes()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '~',
      textBlock =
          """
          function greet(user) { console.log(user.name); } # name 1
          const load = async (id) => twice(id); function twice(n) { return n * 2; } # 2
          function wait(ms) { return new Promise((done) => setTimeout(done, ms, 'late')); } module.exports = { wait }; # late
          export function run(callback) { callback(); return 3; } # 3
          """)
  void callsFunctionsThatNothingCalls(String source, String expectedOutput) {
    assertThat(runWithFix("snippet.js", source, HostType.NODE, FixType.ADD_CALLS))
        .isEqualTo(expectedOutput);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "function run() {} run();",
        "function run() {} setTimeout(run);",
        "function run() {} onclick = () => run();",
        "function run() {} console.log('a');",
        "const a = 1;"
      })
  void suggestsNoCall(String source) {
    assertThat(TestRecorder.recordInBrowser(source).getSuggestedFixes()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '~',
      textBlock =
          """
          console.log(data.items.map((item) => item.name).join()); # name 1,name 2
          try { console.log(data.main.temp); } catch {} # 1
          console.log(data.map((row) => row.id).join()); # 1,2
          const { results } = data; for (const row of results) if (row.id > 1) console.log(row.id); # 2
          const { user: { login } } = data; console.log(login); # login 1
          function render(rows) { console.log(rows.length); } render(data.rows); # 2
          if (!data.success) throw new Error('failed'); console.log('ok'); # ok
          """)
  void completesInventedResponse(String code, String expectedOutput) {
    for (HostType host : HostType.values()) {
      assertThat(runWithFix("snippet.mjs", FETCH_DATA + code, host, FixType.EDIT_RESPONSE))
          .isEqualTo(expectedOutput);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '~',
      textBlock =
          """
          BROWSER # fetch('/a').then((r) => r.json()).then((d) => console.log(d.page.title)).catch(() => {});
          BROWSER # const x = new XMLHttpRequest(); x.open('GET', '/a'); x.onload = () => console.log(JSON.parse(x.responseText).page.title); x.send();
          BROWSER # const get = async (url) => (await fetch(url)).json(); get('/a').then((d) => console.log(d.page.title));
          NODE # require('https').get('https://example.com/a', (r) => r.on('data', (c) => console.log(JSON.parse(c).page.title)));
          """)
  void followsResponseThroughEachClient(HostType host, String source) {
    assertThat(runWithFix("snippet.js", source, host, FixType.EDIT_RESPONSE)).isEqualTo("title 1");
  }

  @Test
  void namesTheResponseThatTheFailingCodeReads() {
    Replay replay =
        TestRecorder.recordInBrowser(
            """
            const first = await (await fetch('/first')).json();
            const second = await (await fetch('/second')).json();
            first.items.map(String);
            """);

    assertThat(replay.getSuggestedFixes())
        .extracting(fix -> FetchRule.parse(fix.argument()).orElseThrow().url())
        .containsExactly("/first");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "document.querySelector('#none').textContent = data.name;",
        "data.name.toUpperCse();",
        "res.jsonn();",
        "const pending = (await fetch('/b')).json(); pending.items.map(String);",
        "null.x;",
        "throw new Error(data.missing);",
        "data.items.map(String);\n// loopscope: fetch https://example.com/search 200 {}",
        "(await (await fetch('https://dummyjson.com/todos')).json()).map(String);"
      })
  void blamesNoResponseForOtherErrors(String code) {
    Replay replay = TestRecorder.recordInBrowser(FETCH_DATA + code);

    assertThat(TestRecorder.formatOutput(replay)).contains("<uncaught>");
    assertThat(replay.getSuggestedFixes()).isEmpty();
  }

  /** Applies the only fix that {@code source} gets, and returns the output of the result. */
  private static String runWithFix(
      String fileName, String source, HostType host, FixType expectedType) {
    Replay replay = TestRecorder.recordRequest(RecordingRequest.of(fileName, source, host));
    assertThat(replay.getSuggestedFixes())
        .as(TestRecorder.formatOutput(replay))
        .extracting(FixSuggested::fixType)
        .containsExactly(expectedType);
    FixSuggested fix = replay.getSuggestedFixes().getFirst();
    String fixedSource =
        expectedType == FixType.EDIT_RESPONSE
            ? Directive.appendTo(source, "fetch " + fix.argument())
            : CodeAppender.appendCode(source, fix.span().start(), fix.argument());
    Replay fixedReplay =
        TestRecorder.recordRequest(RecordingRequest.of(fileName, fixedSource, host));
    assertThat(fixedReplay.getSuggestedFixes()).as(fixedSource).isEmpty();
    return TestRecorder.formatOutput(fixedReplay).strip();
  }

  @Test
  void suggestsImportForLibraryGlobalOnlyInScript() {
    assertThat(
            TestRecorder.getChanges(
                TestRecorder.recordInBrowser("$(() => {});"), StepChange.FixSuggested.class))
        .extracting(StepChange.FixSuggested::argument)
        .containsExactly("import $ from 'jquery';");
    assertThat(
            TestRecorder.getChanges(
                TestRecorder.recordInBrowser("<script>$(() => {});</script>"),
                StepChange.FixSuggested.class))
        .isEmpty();
  }
}
