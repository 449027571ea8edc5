package dev.loopscope.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Generates terminating programs of numeric loops and functions, which now and then leave the
 * compiled subset. They use only operations whose results the language specifies exactly.
 */
final class NumericProgramGenerator {
  private static final String[] LITERALS = {
    "0",
    "1",
    "2",
    "3",
    "7",
    "31",
    "0.5",
    "2.5",
    "(-1)",
    "(-0)",
    "1e21",
    "2147483647",
    "4294967301",
    "0xff",
    "1_000",
    "NaN",
    "Infinity",
    "Math.PI",
    "limit",
    "list.length",
    "state.step"
  };
  private static final String[] OPERATORS = "+ + - * / % % & | ^ << >> >>> && || ,".split(" ");
  private static final String[] COMPARISONS = "< <= > >= == != === !==".split(" ");
  private static final String[] ASSIGNMENTS = "= = += -= *= /= %= &= |= ^= <<= >>= >>>=".split(" ");
  private static final String[] MATH_FUNCTIONS =
      "abs floor ceil round trunc sign sqrt fround clz32".split(" ");
  private static final String[] WRAPPERS = {
    "%s",
    "'use strict';\n%s",
    "{\n%s\n}",
    "(function main() {\n%s\n})();",
    "(async () => {\n%s\n})();\nconsole.log('sync end');",
    "function* generate() {\n%s\n}\nfor (const value of generate()) console.log('yield', value);"
  };
  private static final String[] RARE_STATEMENTS = {
    "console.log(a, b, hash);",
    "list.push(c);",
    "hash += list.pop() | 0;",
    "b = null;",
    "c = flag;",
    "a = undefined;",
    "a = b = c = 5;",
    "flag = 2;",
    "helper = (x) => x + 1;",
    "counter = createCounter(2);",
    "counter = sharedCounter;",
    "Math.sign = Math.abs;",
    "try { hash += late; } catch (error) { hash += 1; }",
    "try { limit = 0; } catch (error) { hash += 2; }",
    "closures.push(() => hash);",
    "switch (hash & 1) { case 0: a++; break; default: b++; }"
  };

  private final Random random;
  private final List<String> readableNames = new ArrayList<>();
  private final List<String> writableNames = new ArrayList<>();
  private final List<String> callableNames = new ArrayList<>();
  private final List<String> loopLabels = new ArrayList<>();
  private String suspendKeyword = "";
  private boolean isInHelper;
  private int nameCount;

  private NumericProgramGenerator(long seed) {
    random = new Random(seed * 0x9e3779b97f4a7c15L);
  }

  static String generateProgram(long seed) {
    return new NumericProgramGenerator(seed).generateProgram();
  }

  private String generateProgram() {
    String wrapper = choose(WRAPPERS);
    writableNames.addAll(List.of("a", "b", "c", "state.total"));
    readableNames.addAll(writableNames);
    callableNames.addAll(List.of("counter", "sharedCounter"));
    String helpers = generateHelper("helper") + generateHelper("second");
    callableNames.add("recurse");
    suspendKeyword = wrapper.contains("async") ? "await" : wrapper.contains("*") ? "yield" : "";
    return wrapper.formatted(
        """
        %s a = 1, b = 2.5, c = -3, hash = 0, flag = false;
        const limit = 9, list = [1, 2], closures = [], state = { total: 0, step: 3 };
        const createCounter = (step) => { let count = 0; return (x) => count = (count + step) %% 99; };
        let counter = createCounter(1), sharedCounter = createCounter(5);
        %sconst recurse = function self(x, depth) {
          'use strict';
          if (!(depth > 0 && depth < 5)) return x;
          return self(x + 1, depth - 1) - self(x / 2, depth - 2);
        };
        %s%sconsole.log(a, b, c, hash, flag, state.total, list.slice(-3), counter(), sharedCounter());
        let late = 1;"""
            .formatted(choose("let", "var"), helpers, generateLoop(3, 250), generateLoop(2, 120)));
  }

  private String generateHelper(String name) {
    isInHelper = true;
    String body =
        generateScoped(
            () -> {
              addVariable("x");
              addVariable("y");
              return generateStatements(2) + "return " + generateExpression(2) + ";\n";
            });
    isInHelper = false;
    callableNames.add(name);
    return choose("function %s(x, y) {\n%s}\n", "let %s = (x, y) => {\n%s};\n")
        .formatted(name, body);
  }

  private String generateLoop(int depth, int iterationCount) {
    String index = "i" + nameCount++;
    String label = "loop" + nameCount++;
    loopLabels.add(label);
    String body =
        generateScoped(
            () -> {
              readableNames.add(index);
              readableNames.add(index);
              return random.nextInt(12) == 0
                  ? choose("", "a++;", "c -= 2; state.total += limit;", "c = c + 3;")
                  : generateStatements(depth - 1);
            });
    loopLabels.removeLast();
    int count = body.length() < 40 && iterationCount > 100 ? 1_500 : iterationCount;
    return choose(
            "LABEL: for (let I = 0; I < COUNT; I++) {\nBODY}\n",
            "LABEL: for (var I = COUNT; I > 0; I -= 1) {\nBODY}\n",
            "let I; LABEL: for (I = 0; I !== COUNT * 2; I = I + 2) {\nBODY}\n",
            "let I = 0; LABEL: while (I++ < COUNT) {\nBODY}\n",
            "let I = COUNT; LABEL: do {\nBODY} while (--I);\n",
            "let I = 0; LABEL: while (true) { if (++I > COUNT) break;\nBODY}\n",
            "LABEL: for (let I = 0; ; I++) { if (I >= COUNT) break;\nBODY}\n")
        .replaceAll("\\bI\\b", index)
        .replace("LABEL", label)
        .replace("COUNT", Integer.toString(count))
        .replace("BODY", body);
  }

  private String generateStatements(int depth) {
    var statements = new StringBuilder();
    IntStream.rangeClosed(0, random.nextInt(4))
        .forEach(unused -> statements.append(generateStatement(depth)).append('\n'));
    return statements.toString();
  }

  private String generateStatement(int depth) {
    return switch (random.nextInt(depth > 0 ? 14 : 10)) {
      case 0, 1 -> "hash = (hash * 31 + " + generateExpression(3) + " * 8) % 1000003 || 1;";
      case 2 -> choose(writableNames) + " " + choose(ASSIGNMENTS) + generateExpression(2) + ";";
      case 3 -> "hash = (hash << 3) ^ (1 / " + generateExpression(2) + " < 0);";
      case 4 -> "flag = " + generateCondition(2) + ";";
      case 5 -> generateDeclaration();
      case 6 -> "if (" + generateRareCondition() + ") " + generateJump();
      case 7 ->
          "if (%s) { %s }"
              .formatted(
                  generateRareCondition(),
                  suspendKeyword.isEmpty() || random.nextBoolean()
                      ? choose(RARE_STATEMENTS)
                      : suspendKeyword + " hash;");
      case 8 ->
          random.nextInt(4) == 0
              ? "hash += list.push(" + generateExpression(1) + ");"
              : choose(writableNames) + choose("++;", "--;", " %= 100;");
      case 9 -> generateExpression(2) + ";";
      case 10, 11 ->
          "if (%s) {\n%s}%s"
              .formatted(
                  generateCondition(2),
                  generateScoped(() -> generateStatements(depth - 1)),
                  random.nextBoolean() ? " else " + choose("hash++;", "if (flag) c--;", ";") : "");
      default -> generateLoop(depth, 1 + random.nextInt(4));
    };
  }

  private String generateDeclaration() {
    String name = "local" + nameCount++;
    String value = generateExpression(2);
    String declaration =
        choose(
            "let NAME = VALUE;",
            "var NAME = VALUE;",
            "const NAME = VALUE;",
            "let NAME; NAME = VALUE;",
            "var NAME; if (hash % 19) NAME = VALUE;");
    readableNames.add(name);
    if (!declaration.startsWith("const")) {
      writableNames.add(name);
    }
    return declaration.replace("NAME", name).replace("VALUE", value);
  }

  private String generateJump() {
    if (loopLabels.isEmpty() || (isInHelper && random.nextInt(3) == 0)) {
      return choose("return " + generateExpression(1) + ";", "return flag;", "return;");
    }
    return choose("continue", "continue", "break") + choose("", " " + choose(loopLabels)) + ";";
  }

  private String generateRareCondition() {
    return "(hash += 1) % " + choose("13", "53", "211") + " === 5";
  }

  private String generateCondition(int depth) {
    return switch (random.nextInt(depth > 0 ? 8 : 5)) {
      case 0 -> "flag";
      case 1 -> "!" + generateExpression(1);
      case 2, 3, 4 ->
          "(%s %s %s)".formatted(generateExpression(1), choose(COMPARISONS), generateExpression(1));
      case 5 -> "!" + generateCondition(depth - 1);
      default ->
          "(%s %s %s)"
              .formatted(
                  generateCondition(depth - 1), choose("&&", "||"), generateCondition(depth - 1));
    };
  }

  private String generateExpression(int depth) {
    if (depth == 0) {
      return random.nextInt(3) == 0 ? choose(LITERALS) : choose(readableNames);
    }
    String left = generateExpression(depth - 1);
    String right = generateExpression(random.nextInt(depth));
    return switch (random.nextInt(12)) {
      case 0 -> "(" + choose("-", "~", "+") + left + ")";
      case 1 -> "Math." + choose(MATH_FUNCTIONS) + "(" + left + ")";
      case 2 -> "Math.%s(%s, %s)".formatted(choose("min", "max", "imul"), left, right);
      case 3 -> "(%s ? %s : %s)".formatted(generateCondition(0), left, right);
      case 4 -> "%s(%s, %s)".formatted(choose(callableNames), left, right);
      case 5 -> choose("(++%s)", "(%s--)", "(%s = hash %% 7)").formatted(choose(writableNames));
      case 6 -> "(%s + %s)".formatted(left, generateCondition(0));
      default -> "(%s %s %s)".formatted(left, choose(OPERATORS), right);
    };
  }

  private void addVariable(String name) {
    readableNames.add(name);
    writableNames.add(name);
  }

  /** Runs {@code generator}, and then removes the variables that it declared. */
  private String generateScoped(Supplier<String> generator) {
    int readableCount = readableNames.size();
    int writableCount = writableNames.size();
    String code = generator.get();
    readableNames.subList(readableCount, readableNames.size()).clear();
    writableNames.subList(writableCount, writableNames.size()).clear();
    return code;
  }

  private String choose(String... options) {
    return options[random.nextInt(options.length)];
  }

  private String choose(List<String> options) {
    return options.get(random.nextInt(options.size()));
  }
}
