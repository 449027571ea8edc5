package dev.loopscope.engine.syntax;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import com.oracle.js.parser.ir.IdentNode;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SyntaxTreeTest {
  private static SyntaxTree parseText(String text) {
    return requireNonNull(SyntaxTree.parse(text));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a.b({ c: d, e, [f]: 1, g() {} })                            | a d e f
          function f(a, { b = c }, ...d) { return a + b + d + f; }    | c
          { let a; var b; } a; b;                                     | a
          (function f() { f(); }); class A extends B { x = A; #y; }   | B
          try {} catch ({ a }) { a; } try {} catch (e) { e; } b       | b
          import a, { b as c } from 'm'; export const d = a + c + e;  | e
          export { a as b } from 'm'; export default c; import('m')   | c
          await (a); const f = (x, y = x) => x + y + this;            | a
          if (a) return new.target;                                   | a
          x: for (const [k, v] of a) { k; v; continue x; } `${b} c`   | a b
          switch (a) { case 1: let b; b; }                            | a
          """)
  void findsFreeVariables(String text, String expectedNames) {
    assertEquals(expectedNames, String.join(" ", parseText(text).getFreeBindings().keySet()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          let x = 1; f(x, [x], { x }); x.y = 2;        | false
          const { x = 1 } = a; x;                      | false
          function f(x = 1) { x; }                     | false
          function x() {} x();                         | false
          let x; { let x; x = 1; }                     | false
          let x; x++;                                  | true
          let x; () => { x += 1; };                    | true
          let x; [{ a: x = 1 }] = b;                   | true
          let x; ({ x } = b);                          | true
          let x; ({ ...x } = b);                       | true
          let x; [...x] = b;                           | true
          let x; for (x of a);                         | true
          var x = 1; var x = 2;                        | true
          function f(x) { var x = 2; }                 | true
          """)
  void detectsAssignmentToFirstVariableNamedX(String text, boolean expected) {
    SyntaxTree tree = parseText(text);
    Binding binding =
        tree.findNodes(IdentNode.class).stream()
            .filter(identifier -> identifier.getName().equals("x"))
            .map(tree::resolveIdentifier)
            .filter(Objects::nonNull)
            .findFirst()
            .orElseThrow();
    assertEquals(expected, binding.isAssigned());
  }

  @Test
  void findsInnermostLoopAndFunctionAtOffset() {
    String text =
        "function f() { while (a) { for (let i = 0; i < 9; i++) b(); do c(); while (d); } }";
    SyntaxTree tree = parseText(text);
    assertEquals(
        text.indexOf("for"), requireNonNull(tree.findLoop(text.indexOf("i <"))).getStart());
    assertEquals(text.indexOf("do"), requireNonNull(tree.findLoop(text.indexOf("d)"))).getStart());
    assertEquals(
        text.indexOf("while"), requireNonNull(tree.findLoop(text.indexOf("a)"))).getStart());
    assertEquals("f", tree.findFunction(text.indexOf("b()")).getName());
    assertNull(tree.findLoop(0));
  }

  @Test
  void returnsNullForSyntaxError() {
    assertNull(SyntaxTree.parse("let = = 1"));
  }
}
