package dev.loopscope.engine;

import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.SourceSpan;

/**
 * The display information of a function.
 *
 * @param name the display name
 * @param moduleName the built-in module or package that defines the function, or empty
 * @param sourceSpan the span of the function's source, if it is in the snippet
 */
record FunctionDescriptor(
    Card.Kind kind, String name, String moduleName, SourceSpan sourceSpan, boolean isPackageCode) {
  /** A name this short comes from a minifier. */
  private static final int MAX_MINIFIED_NAME_LENGTH = 2;

  FunctionDescriptor(Card.Kind kind, String name, String moduleName, SourceSpan sourceSpan) {
    this(kind, name, moduleName, sourceSpan, false);
  }

  /** Describes a function of {@code packageName}. {@code functionName} is empty if it has none. */
  static FunctionDescriptor ofPackage(String packageName, String functionName) {
    boolean isInformative =
        functionName.length() > MAX_MINIFIED_NAME_LENGTH
            && !functionName.startsWith(":")
            && !functionName.equals("anonymous")
            && !functionName.equals(packageName);
    return new FunctionDescriptor(
        Card.Kind.MODULE,
        isInformative ? packageName + ": " + functionName : packageName,
        packageName,
        SourceSpan.NONE,
        true);
  }

  static FunctionDescriptor ofBuiltIn(String name) {
    return new FunctionDescriptor(Card.Kind.BUILT_IN, name, "", SourceSpan.NONE);
  }

  /** Returns the name of the function's module or package, or else its own name. */
  String getApiName() {
    return moduleName.isEmpty() ? name : moduleName;
  }

  LocalizableText getLabel() {
    return LocalizableText.ofLiteral(name);
  }

  /** Returns whether the function is snippet code. */
  boolean isTraced() {
    return kind == Card.Kind.FUNCTION || kind == Card.Kind.SCRIPT;
  }
}
