package dev.loopscope.host.browser.css;

import java.util.List;
import java.util.function.Predicate;

/** Evaluates the {@code not}, {@code and} and {@code or} of a media query or {@code @supports}. */
final class CssCondition {
  private CssCondition() {}

  /**
   * Evaluates {@code tokens}, passing each operand that is not a nested condition to {@code
   * featureTest}.
   */
  static boolean evaluate(List<CssToken> tokens, Predicate<CssToken> featureTest) {
    List<CssToken> components = CssToken.removeWhitespace(tokens);
    if (!components.isEmpty() && components.getFirst().getKeyword().equals("not")) {
      return !evaluate(components.subList(1, components.size()), featureTest);
    }
    boolean isDisjunction = components.removeIf(token -> token.getKeyword().equals("or"));
    components.removeIf(
        token -> token.getKeyword().equals("and") || token.getKeyword().equals("only"));
    Predicate<CssToken> operandTest =
        operand ->
            isNestedCondition(operand)
                ? evaluate(operand.children(), featureTest)
                : featureTest.test(operand);
    return isDisjunction
        ? components.stream().anyMatch(operandTest)
        : components.stream().allMatch(operandTest);
  }

  private static boolean isNestedCondition(CssToken operand) {
    return operand.type() == CssToken.Type.PARENTHESES
        && operand.children().stream().anyMatch(child -> child.type() == CssToken.Type.PARENTHESES);
  }
}
