package dev.loopscope.differential;

import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Generates random JavaScript from templates. In a template, {@code $B} is a block of statements,
 * {@code $A} a block that may await, {@code $F} a callback, {@code $P} a promise, {@code $V} any
 * value, {@code $L} a statement that logs a unique line, and {@code $I} a digit from 0 to 2 that is
 * constant within the template. A template listed twice is selected twice as often.
 *
 * <p>The built-in templates use only ECMAScript and the microtask queue; each host adds its own.
 * They require {@link #STATE_DECLARATIONS} to be in scope.
 */
final class TemplateExpander {
  static final String STATE_DECLARATIONS =
      "const d = [0, 1, 2].map(() => Promise.withResolvers());\n";

  private static final Pattern PLACEHOLDER_PATTERN = Pattern.compile("\\$[BAFPVL]");
  private static final int MAX_DEPTH = 5;

  private static final List<String> STATEMENTS =
      List.of(
          "$L;",
          "$L;",
          "queueMicrotask(() => { $B });",
          "$P.then($F);",
          "$P.then($F).then($F);",
          "$P.then($F, $F).finally($F);",
          "$P.catch($F);",
          "(async () => { $A })();",
          "(async () => { try { $A } catch { $L; } finally { $L; } })();",
          "d[$I].resolve($V);",
          "d[$I].promise.then($F);");

  private static final List<String> AWAIT_STATEMENTS =
      List.of(
          "await $V; $L;",
          "await $V; $L;",
          "await null; $L;",
          "try { await $P; $L; } catch { $L; }",
          "for await (const x of [$V, $V]) { $L; }",
          "for await (const x of (async function* () { $A yield $V; $L; yield $V; })()) { $L; }",
          "for await (const x of (async function* () { try { yield $V; } finally { $A } })()) { $L;"
              + " break; }",
          "for await (const x of (async function* () { yield* (async function* () { yield $V; $L;"
              + " })(); })()) { $L; }");

  private static final List<String> CALLBACKS =
      List.of(
          "() => { $B }",
          "() => { $B }",
          "() => { $L; }",
          "() => { $B return $V; }",
          "async () => { $A }",
          "async () => { $A return $V; }",
          "() => { $L; throw 'thrown'; }");

  private static final List<String> PROMISES =
      List.of(
          "Promise.resolve()",
          "Promise.resolve($V)",
          "Promise.reject('rejected')",
          "new Promise((resolve) => { $B resolve($V); })",
          "new Promise((resolve) => queueMicrotask(resolve))",
          "(async () => { $A return $V; })()",
          "$P.then($F)",
          "$P.catch($F)",
          "$P.finally($F)",
          "Promise.all([$V, $V])",
          "Promise.allSettled([$V, $V])",
          "Promise.race([$V, $V])",
          "Promise.any([$V, $V])",
          "(async function* () { $A return $V; })().next()");

  private static final List<String> VALUES =
      List.of(
          "1",
          "$P",
          "$P",
          "$P",
          "{ then(resolve) { $L; resolve($V); } }",
          "{ then(resolve, reject) { $L; reject('refused'); } }");

  private final Random random;
  private List<String> statements = STATEMENTS;
  private List<String> promises = PROMISES;
  private int logLineCount;
  private int depth;

  /**
   * Scrambles {@code seed}: {@link Random} is deterministic across JDKs, but its outputs for
   * adjacent seeds are correlated.
   */
  TemplateExpander(long seed) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
  }

  /** Sets the host-specific statement and promise templates for subsequent expansions. */
  TemplateExpander setHostTemplates(List<String> hostStatements, List<String> hostPromises) {
    statements = Stream.concat(STATEMENTS.stream(), hostStatements.stream()).toList();
    promises = Stream.concat(PROMISES.stream(), hostPromises.stream()).toList();
    return this;
  }

  int nextInt(int bound) {
    return random.nextInt(bound);
  }

  <T> T pickRandom(List<T> choices) {
    return choices.get(nextInt(choices.size()));
  }

  /** Expands the placeholders in {@code template}. */
  String expandTemplate(String template) {
    depth++;
    String text =
        PLACEHOLDER_PATTERN
            .matcher(template.replace("$I", String.valueOf(nextInt(3))))
            .replaceAll(
                placeholder ->
                    Matcher.quoteReplacement(expandPlaceholder(placeholder.group().charAt(1))));
    depth--;
    return text;
  }

  private String expandPlaceholder(char placeholder) {
    boolean isLeaf = depth > 1 + nextInt(MAX_DEPTH);
    return switch (placeholder) {
      case 'B', 'A' -> isLeaf ? expandTemplate("$L;") : generateBlock(placeholder == 'A');
      case 'F' -> expandTemplate(isLeaf ? "() => { $L; }" : pickRandom(CALLBACKS));
      case 'P' -> isLeaf ? "Promise.resolve()" : expandTemplate(pickRandom(promises));
      case 'V' -> isLeaf ? "1" : expandTemplate(pickRandom(VALUES));
      default -> "console.log('" + ++logLineCount + "')";
    };
  }

  private String generateBlock(boolean mayAwait) {
    var text = new StringJoiner(depth == 1 ? "\n" : " ");
    for (int remainingCount = depth == 1 ? 3 + nextInt(4) : 1 + nextInt(3);
        remainingCount > 0;
        remainingCount--) {
      text.add(
          expandTemplate(pickRandom(mayAwait && nextInt(2) == 0 ? AWAIT_STATEMENTS : statements)));
    }
    return text.toString();
  }
}
