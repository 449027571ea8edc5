package dev.loopscope.recorder;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.snippet.PasteNormalizer;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.SourcePosition;
import dev.loopscope.trace.SourceSpan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests TypeScript, JSX and {@code using} end to end: detection, positions and errors. */
class TypeScriptIntegrationTest {
  private static Replay recordFile(String fileName, String source) {
    return TestRecorder.recordRequest(RecordingRequest.of(fileName, source, null));
  }

  private static Replay recordPaste(String source) {
    return recordFile("snippet.js", source);
  }

  private static RunResult getResult(Replay replay) {
    return requireNonNull(replay.getRunResult());
  }

  /** Returns the highlighted text of each step, without consecutive duplicates. */
  private static List<String> listHighlights(Replay replay) {
    var highlights = new ArrayList<String>();
    for (int i = 0; i < replay.getStepCount(); i++) {
      SourceSpan span = replay.getStep(i).topFrameSpan();
      String text = replay.getSourceText(span.file()).substring(span.start(), span.end());
      if (!text.isEmpty() && (highlights.isEmpty() || !highlights.getLast().equals(text))) {
        highlights.add(text);
      }
    }
    return highlights;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "const n: number = 1; console.log(n);",
        "function log(n?) { console.log(n) }\nlog(1);",
        "interface User { name: string }\nconsole.log(1);",
        "console.log(1 as any);",
        "class A { private n = 1 }\nconsole.log(new A().n);",
        "console.log([1][0]!);",
        "const f = (x) => x;\nconsole.log(f<number>(1));",
        "class Box {}\nconst f = (x) => x;\nconsole.log(f<Box>(1));",
        "new Promise<string>((resolve) => resolve('1')).then(console.log);",
        "const tags: Array<string> = ['</b>'];\nconsole.log(tags.length);",
        "```typescript\nlet n: number = await Promise.resolve(1);\nconsole.log(n);\n```",
        "namespace N { export const a = 1 }\nnamespace N { console.log(a) }",
        "const a = 1, b = 2, c = 0;\nconsole.log(Number(a<b>(c)));",
      })
  void detectsLanguageOfPaste(String source) {
    assertThat(TestRecorder.formatOutput(recordPaste(source))).isEqualTo("1\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "console.log(a b)| missing ) after argument list",
        "function f();| Unexpected token ';'",
        "let count: 0;| Unexpected token ':'",
        "const x;| Missing initializer in const declaration",
        "let a; let a;| Identifier 'a' has already been declared",
        "{ using file = open(); } process.exit()| Unexpected identifier 'file'",
      })
  void keepsEngineMessageForJavaScriptMistake(String source, String expectedMessage) {
    assertThat(TestRecorder.getResultMessage(recordPaste(source)))
        .isEqualTo("SyntaxError: " + expectedMessage);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "snippet.js| let b: = 1;| 8",
        "a.ts| let b: = 1;| 8",
        "a.ts| enum E { A } let a: E;| 18"
      })
  void locatesSyntaxErrorInOriginal(String fileName, String line, int expectedColumn) {
    String source = "let a: string = '한😀';\n" + line;
    RunResult result = getResult(recordFile(fileName, source));
    assertThat(result.outcome()).isEqualTo(RunResult.Outcome.SYNTAX_ERROR);
    assertThat(SourcePosition.of(source, result.span().start()))
        .isEqualTo(new SourcePosition(2, expectedColumn));
  }

  @Test
  void namesExtensionForTypeScriptInJavaScriptFile(@TempDir Path directory) {
    Replay replay =
        TestRecorder.recordRequest(
            RecordingRequest.of("a.js", "let n: number = 1;", null)
                .withDirectory(directory.toString()));
    assertThat(TestRecorder.getResultMessage(replay)).contains("Unexpected token ':'", ".ts");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "let n: number = 1;| snippet.ts",
        "render(<App />);| snippet.tsx",
        "f({ type: String });| snippet.js"
      })
  void suggestsExtensionForSavingPaste(String source, String expectedName) {
    assertThat(PasteNormalizer.suggestFileName("snippet.js", source)).isEqualTo(expectedName);
  }

  @Test
  void detectsHostFromValuesOnly() {
    assertThat(recordPaste("const n: number = process.pid;").getHostType())
        .isEqualTo(HostType.NODE);
    assertThat(
            recordPaste("import type { Server } from 'node:http';\nlet b: Buffer;").getHostType())
        .isEqualTo(HostType.BROWSER);
  }

  @Test
  void highlightsOriginalText() {
    Replay replay =
        recordFile(
            "a.ts",
            """
        enum Mode { On, Off }
        class Job { constructor(public mode: Mode) {} }
        const job: Job = new Job(Mode.Off);
        setTimeout((delay?: number): void => { job.mode; });
        const copy = job as Job;
        """);
    assertThat(listHighlights(replay))
        .containsSubsequence(
            "enum Mode { On, Off }",
            "new Job(Mode.Off)",
            "setTimeout((delay?: number): void => { job.mode; })");
    assertThat(TestRecorder.getCaptions(replay))
        .anyMatch(caption -> caption.contains("const copy = job as Job"))
        .anyMatch(caption -> caption.contains("(delay?: number): void =>"));
  }

  @Test
  void mapsStackTraceColumns() {
    String line =
        "enum Mode { On, Off } function fail(mode: Mode): never { throw new Error('x'); }";
    Replay replay =
        recordFile("a.ts", line + "\ntry { fail(Mode.On) } catch (e) { console.log(e.stack) }");
    assertThat(TestRecorder.formatOutput(replay))
        .contains("a.ts:1:" + (line.indexOf("new Error") + 1), "a.ts:2:7");
  }

  @Test
  void compilesBlockingLoop() {
    Replay replay =
        recordPaste(
            """
        enum Size { Large = 1 }
        function fib(n: number): number { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
        let sum: number = 0;
        for (let i: number = 0; i < 1e9; i++) sum += 1;
        console.log(sum, fib(34));
        """);
    assertThat(TestRecorder.formatOutput(replay)).isEqualTo("1000000000 5702887\n");
  }

  @Test
  void provesEndlessCycleAfterInsertedCode() {
    String cycle = "function spin() { queueMicrotask(spin); }\nspin();";
    assertThat(
            getResult(recordFile("a.ts", "enum Mode { On, Off, Unknown }\n" + cycle))
                .message()
                .key())
        .isEqualTo(getResult(recordPaste(cycle)).message().key());
  }

  @Test
  void highlightsClosingBraceWhileDisposing() {
    Replay replay =
        recordPaste(
            """
        async function run() {
          await using file = { async [Symbol.asyncDispose]() {} };
        }
        run();
        """);
    assertThat(listHighlights(replay)).contains("}");
    assertThat(
            IntStream.range(0, replay.getStepCount())
                .mapToObj(replay::getStep)
                .map(Object::toString))
        .noneMatch(step -> step.contains("__loopscope"));
  }

  @Test
  void disposesAtTopLevelOfTypeScriptInNode() {
    Replay replay =
        recordFile(
            "a.ts",
            """
        import { setTimeout as sleep } from 'node:timers/promises';
        await using file: AsyncDisposable = { async [Symbol.asyncDispose]() { await sleep(1); console.log('closed'); } };
        console.log('end')""");
    assertThat(TestRecorder.formatOutput(replay)).isEqualTo("end\nclosed\n");
  }

  @ParameterizedTest
  @EnumSource(HostType.class)
  void importsSourcesWithAndWithoutExtension(HostType host, @TempDir Path directory)
      throws IOException {
    Files.createDirectories(directory.resolve("lib"));
    Files.writeString(
        directory.resolve("types.ts"), "console.log('types'); export interface User {}");
    Files.writeString(
        directory.resolve("mode.ts"), "export enum Mode { On = 1 }\nconsole.log('once');");
    Files.writeString(directory.resolve("plain.js"), "export const two = 2;");
    Files.writeString(directory.resolve("late.mts"), "export default 4 as number;");
    Files.writeString(
        directory.resolve("lib/index.tsx"),
        "/** @jsx h */\nconst h = (tag: string) => tag;\nexport const tag = <b />;\nexport * from '../mode';");
    String source =
        """
    import { User } from './types';
    import { Mode } from './mode.js';
    import { Mode as SameMode } from './mode.ts';
    import { two } from './plain';
    import { tag } from './lib';
    const user: User = {};
    console.log(Mode === SameMode, two, tag, (await import('./late.mjs')).default);
    """;
    Replay replay =
        TestRecorder.recordRequest(
            RecordingRequest.of("main.ts", source, host).withDirectory(directory.toString()));
    assertThat(TestRecorder.formatOutput(replay)).isEqualTo("once\ntrue 2 b 4\n");
    assertThat(listHighlights(replay)).anyMatch(text -> text.endsWith("enum Mode { On = 1 }"));
  }

  @Test
  void detectsHostFromImportedSource() {
    assertThat(
            recordPaste(
                    "// loopscope: file pid.ts \"export const pid: number = process.pid;\"\nimport { pid } from './pid';")
                .getHostType())
        .isEqualTo(HostType.NODE);
  }

  @ParameterizedTest
  @EnumSource(HostType.class)
  void compilesJsxToAutomaticRuntime(HostType host, @TempDir Path directory) throws IOException {
    Path react = Files.createDirectories(directory.resolve("node_modules/react"));
    Files.writeString(
        react.resolve("package.json"),
        "{\"name\": \"react\", \"exports\": {\"./jsx-runtime\": \"./runtime.js\"}}");
    Files.writeString(
        react.resolve("runtime.js"),
        "exports.jsx = (...parts) => parts; exports.jsxs = exports.jsx;");
    Replay replay =
        TestRecorder.recordRequest(
            RecordingRequest.of(
                    "a.jsx",
                    "console.log(JSON.stringify(<ul key={1} id='a'><li />text</ul>)) // end",
                    host)
                .withDirectory(directory.toString()));
    assertThat(TestRecorder.formatOutput(replay))
        .isEqualTo("[\"ul\",{\"id\":\"a\",\"children\":[[\"li\",{}],\"text\"]},1]\n");
  }

  @Test
  void compilesJsxToCreateElement() {
    Replay replay =
        recordPaste(
            """
        const React = { Fragment: 'fragment', createElement: (...parts) => parts };
        const ui = { Item: 'item' }, rest = { b: 2 };
        console.log(JSON.stringify(
          <div id="a &amp; b" hidden {...rest} data-n={1 + 1}>
            Don't
            stop {/* comment */} <ui.Item key="k" />
            <>{[1].map((n) => <b>{n}&lt;</b>)}</>
          </div>
        ));
        """);
    assertThat(TestRecorder.formatOutput(replay))
        .isEqualTo(
            """
        ["div",{"id":"a & b","hidden":true,"b":2,"data-n":2},"Don't stop "," ",["item",{"key":"k"}],["fragment",null,[["b",null,1,"<"]]]]
        """);
  }
}
