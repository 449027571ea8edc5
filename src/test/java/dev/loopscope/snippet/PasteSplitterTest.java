package dev.loopscope.snippet;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PasteSplitterTest {
  private static final String API = "export const load = () => 1;\n";
  private static final String MAIN = "import { load } from './api.js';\nconsole.log(load());\n";

  private static SourceBundle splitPaste(String text) {
    return PasteSplitter.splitPaste("snippet.js", text).orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "// %s\n",
        "// file: %s\n",
        "// File 1: ./%s\n",
        "/* ---- %s ---- */\n",
        "//=== %s ===\n",
        "// 📁 %s\n",
        "// src/%s (the module)\n",
        "// ======\n// %s\n// ======\n"
      })
  void splitsAtCommentMarkers(String marker) {
    var expectedFiles = new SourceBundle("run.js", MAIN, Map.of("api.js", API));
    assertThat(
            splitPaste(marker.formatted("api.js") + API + "\n" + marker.formatted("run.js") + MAIN))
        .isEqualTo(expectedFiles);
    assertThat(splitPaste(marker.formatted("run.js") + MAIN + marker.formatted("api.js") + API))
        .isEqualTo(expectedFiles);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "**%s**\n```js\n",
        "### 1. `%s`\n\n```javascript\n",
        "In Node.js, it's %s:\n```\n",
        "Next:\n```js\n// %s\n",
        "```js title=\"%s\"\n",
        "```js:%s\n",
        "__%s__\n```js\n"
      })
  void splitsNamedFences(String header) {
    String text =
        "Here's how.\n\n"
            + header.formatted("api.js")
            + API
            + "```\n"
            + header.formatted("run.js")
            + MAIN
            + "```\nRun it:\n```bash\nnode run.js\n```\nOutput:\n```\nload (1)\n```\nThat's all.";
    assertThat(splitPaste(text)).isEqualTo(new SourceBundle("run.js", MAIN, Map.of("api.js", API)));
  }

  @Test
  void takesUnmarkedStartAsEntry() {
    assertThat(splitPaste(MAIN + "\n// api.js\n" + API))
        .isEqualTo(new SourceBundle("snippet.js", MAIN, Map.of("api.js", API)));
  }

  @Test
  void namesFenceAfterTheImportThatHasNoFile() {
    assertThat(splitPaste("A module:\n```js\n" + API + "```\nUse it:\n```js\n" + MAIN + "```"))
        .isEqualTo(new SourceBundle("snippet.js", MAIN, Map.of("api.js", API)));
  }

  @Test
  void dropsProseAroundSingleFenceAndKeepsDirectives() {
    assertThat(
            splitPaste(
                "Try `this`:\n  ```ts\n  a();\n  ```\nIt's fine.\n// loopscope: host node\n"))
        .isEqualTo(new SourceBundle("snippet.ts", "a();\n// loopscope: host node\n", Map.of()));
  }

  @Test
  void formsPageFromUnnamedFences() {
    SourceBundle files =
        splitPaste(
            "```html\n<p id=a></p>\n```\n```css\np { color: red }\n```\n```js\na.click();\n```");
    assertThat(files)
        .isEqualTo(
            new SourceBundle(
                "index.html",
                "<link rel=\"stylesheet\" href=\"style.css\">\n<p id=a></p>\n<script src=\"script.js\"></script>\n",
                Map.of("style.css", "p { color: red }\n", "script.js", "a.click();\n")));
  }

  @Test
  void choosesPageAsEntryAndUsesThePathsThatItLoads() {
    String page = "<script src=\"js/app.js\"></script>\n<script>\n// app.js\nb();\n</script>\n";
    assertThat(splitPaste("// app.js\na();\n<!-- index.html -->\n" + page))
        .isEqualTo(new SourceBundle("index.html", page, Map.of("js/app.js", "a();\n")));
  }

  @Test
  void makesPathsRelativeToEntry() {
    assertThat(
            splitPaste("// lib/api.js\n" + API + "// src/main.js\nimport '../lib/api';\n")
                .declaredTexts())
        .containsOnlyKeys("../lib/api.js");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "// main.js\nconsole.log(1);\n",
        "// src/a.js\nvar a = 1;\n// src/b.js\nconsole.log(a);\n",
        "const api = require('./api.js');\n// api.js\napi.load();\n",
        "import './api.js';\n// see api.js for details\nexport const a = 1;\n",
        "import './api.js';\nconst text = `\n// api.js\nexport const a = 1;\n`;\n",
        "import './api.js';\nfunction f() {\n// api.js\nexports.a = 1;\n}\n",
        "const worker = new Worker('worker.js');\n// worker.js\nworker.postMessage(1);\n",
        "<p>a</p>\n<!-- app.js -->\n<script src=\"app.js\"></script>\n",
        "<p>a</p>\n<!-- footer.html -->\n<p>b</p>\n",
        "/**\n```js\nexample();\n```\n*/\nrun();\n",
        "run();\n```\nThat is all.\n",
        "<textarea>\n```js\na();\n```\n</textarea>",
        "```js\na();\n```\n"
      })
  void leavesOrdinaryCodeAlone(String text) {
    assertThat(PasteSplitter.splitPaste("snippet.js", text)).isEmpty();
  }
}
