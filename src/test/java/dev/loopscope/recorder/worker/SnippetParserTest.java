package dev.loopscope.recorder.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.snippet.Directive;
import dev.loopscope.snippet.ProjectFiles;
import dev.loopscope.trace.HostType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SnippetParserTest {
  private static HostType detectHost(String source) {
    return HostDetector.detectHost(
        SnippetParser.parseSnippet("snippet.js", source, ProjectFiles.NONE));
  }

  @ParameterizedTest
  @EnumSource(HostType.class)
  void detectsHostOfRecordedCases(HostType host) throws IOException {
    try (Stream<Path> files =
        Files.list(Path.of("src/test/resources/cases", host.getId(), "source"))) {
      assertThat(files.filter(file -> file.toString().matches(".*detect-host-.*\\.js")))
          .isNotEmpty()
          .allSatisfy(file -> assertThat(detectHost(Files.readString(file))).isEqualTo(host));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          for (const module of modules) module.exports                | BROWSER
          try {} catch (process) { process.pid }                      | BROWSER
          const { require } = loader; require('a')                    | BROWSER
          ({ process() {}, global: 1 }).process()                     | BROWSER
          class Counter { unref() {} } new Counter().unref()          | BROWSER
          console.log(`import a from 'fs'`, /process./)               | BROWSER
          import path from './path'; import 'events-polyfill'         | BROWSER
          process['nextTick'](f)                                      | NODE
          const schedule = setImmediate                               | NODE
          console.log(`${process.pid}`)                               | NODE
          export { readFile } from 'fs/promises'                      | NODE
          await import('node:os')                                     | NODE
          require('fs').readFile(                                     | NODE
          f('require(' // process.pid                                 | BROWSER
          """)
  void detectsHostFromScopes(String source, HostType expectedHost) {
    assertThat(detectHost(source)).isEqualTo(expectedHost);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          page.html  | Hello                                          | true
          snippet.js | Status: <b>ok</b>                              | true
          snippet.js | Count (live): <script>f()</script>             | true
          snippet.js | body.innerHTML = '<script></script>'; f(       | false
          snippet.js | const App = () => <b>ok</b>                    | false
          snippet.js | a <b >c </b/                                   | false
          """)
  void detectsHtml(String fileName, String source, boolean expected) {
    assertThat(SnippetParser.parseSnippet(fileName, source, ProjectFiles.NONE).isHtml())
        .isEqualTo(expected);
  }

  @Test
  void parsesDirectiveWithMillionsOfSpaces() {
    String spaces = " ".repeat(500_000);
    String source = spaces + "\n//" + spaces + "loopscope: answer a" + spaces + "b" + spaces;
    assertThat(SnippetParser.parseSnippet("snippet.js", source, ProjectFiles.NONE).directives())
        .extracting(Directive::argument)
        .containsExactly("a" + spaces + "b");
  }
}
