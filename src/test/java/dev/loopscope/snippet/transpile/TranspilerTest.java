package dev.loopscope.snippet.transpile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TranspilerTest {
  private static List<String> readCases() throws IOException {
    var texts = new ArrayList<String>();
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/cases/node/typescript"))) {
      for (Path file : files.filter(path -> path.toString().endsWith("ts")).sorted().toList()) {
        texts.add(Files.readString(file));
      }
    }
    return texts;
  }

  @Test
  void preservesLines() throws Exception {
    for (String text : readCases()) {
      assertThat(
              Transpiler.transpile(text, SourceLanguage.TYPESCRIPT)
                  .getCode()
                  .stripTrailing()
                  .lines())
          .hasSameSizeAs(text.lines().toList());
    }
  }

  /**
   * The editor records half-typed text, in which SWC recovers from errors and leaves unusual trees.
   */
  @Test
  void mapsDamagedTextWithinBounds() throws IOException {
    var random = new Random(1);
    var texts = new ArrayList<>(readCases());
    texts.add(
        "async function f() { await using a = b, c = d; for (using e of g) h(<A.B key={k} {...p} q='r'>s {t}<></></A.B>); }");
    for (int i = 0; i < Integer.getInteger("iterations", 300); i++) {
      String original = texts.get(random.nextInt(texts.size()));
      int start = random.nextInt(original.length());
      int end =
          random.nextInt(4) == 0
              ? original.length()
              : Math.min(original.length(), start + 1 + random.nextInt(12));
      String text = original.substring(0, start) + original.substring(end);
      try {
        TranspiledSource output =
            Transpiler.transpile(
                text, original.contains("</A") ? SourceLanguage.TSX : SourceLanguage.TYPESCRIPT);
        assertThat(output.toOriginalEnd(output.getCode().length()))
            .as(text)
            .isBetween(0, text.length());
      } catch (TranspileException e) {
        assertThat(e.getOffset()).as(text).isBetween(0, text.length());
      }
    }
  }

  @Test
  void transpilesDeeplyNestedText() throws TranspileException {
    String nested = "(".repeat(3_000) + "1" + ")".repeat(3_000);
    assertThat(
            Transpiler.transpile("let a: T = " + nested, SourceLanguage.TYPESCRIPT)
                .getCode()
                .strip())
        .isEqualTo("let a    = " + nested);
  }

  @Test
  void reportsTextThatEndsInsideEnum() {
    assertThatThrownBy(() -> Transpiler.transpile("enum Mode { On, Of", SourceLanguage.TYPESCRIPT))
        .hasMessage("Unexpected end of input");
  }

  @Test
  void rejectsExcessiveNesting() {
    assertThatThrownBy(() -> Transpiler.transpile("[".repeat(900_000), SourceLanguage.TYPESCRIPT))
        .hasMessageContaining("nested more than");
  }

  @Test
  void leavesPlainJavaScriptAlone() throws TranspileException {
    assertThat(
            Transpiler.transpileIfNeeded(
                "// Sorts using a heap.\nlet a = 1;", SourceLanguage.JAVASCRIPT))
        .isNull();
  }

  @Test
  void importsAutomaticRuntimeWithoutReact() throws TranspileException {
    assertThat(
            Transpiler.transpile("x = <li key={id as string} a>{b}{c}</li>", SourceLanguage.TSX)
                .getCode()
                .strip()
                .replaceAll(" +", " "))
        .isEqualTo(
            "x = __loopscopeJsx.jsxs(\"li\",{\"a\":true,children:[b,c]},id )\n ;import * as __loopscopeJsx from \"react/jsx-runtime\"");
    assertThat(Transpiler.transpile("module.exports = <></>", SourceLanguage.JSX).getCode().strip())
        .isEqualTo(
            "module.exports = require(\"react/jsx-runtime\").jsx(require(\"react/jsx-runtime\").Fragment,{})");
  }

  @Test
  void keepsReactImportThatOnlyJsxUses() throws TranspileException {
    assertThat(
            Transpiler.transpile(
                    "import React, { FC } from 'react';\nconst A: FC = () => <p />;",
                    SourceLanguage.TSX)
                .getCode()
                .strip()
                .replaceAll(" +", " "))
        .isEqualTo(
            "import React, { } from 'react';\nconst A = () => React.createElement(\"p\",null);");
  }
}
