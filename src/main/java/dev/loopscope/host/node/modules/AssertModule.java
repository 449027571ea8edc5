package dev.loopscope.host.node.modules;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.inspect.BuiltInObjectType;
import dev.loopscope.engine.values.DeepEquality;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.trace.SourceSpan;
import java.util.List;

/** https://nodejs.org/docs/latest-v22.x/api/assert.html */
public final class AssertModule {
  /**
   * An assertion method that compares two values, and the name of the method that replaces it in
   * strict mode.
   */
  private record Comparison(
      String name, String operator, String strictModeName, boolean deep, boolean strict) {
    boolean isSatisfied(JsValue actual, JsValue expected) {
      boolean isEqual =
          deep
              ? DeepEquality.isDeepEqual(actual.getRaw(), expected.getRaw(), strict)
              : DeepEquality.isShallowEqual(actual.getRaw(), expected.getRaw(), strict);
      return isEqual != name.startsWith("not");
    }
  }

  private static final List<Comparison> COMPARISONS =
      List.of(
          new Comparison("equal", "==", "strictEqual", false, false),
          new Comparison("notEqual", "!=", "notStrictEqual", false, false),
          new Comparison("deepEqual", "deepEqual", "deepStrictEqual", true, false),
          new Comparison("notDeepEqual", "notDeepEqual", "notDeepStrictEqual", true, false),
          new Comparison("strictEqual", "strictEqual", "strictEqual", false, true),
          new Comparison("notStrictEqual", "notStrictEqual", "notStrictEqual", false, true),
          new Comparison("deepStrictEqual", "deepStrictEqual", "deepStrictEqual", true, true),
          new Comparison(
              "notDeepStrictEqual", "notDeepStrictEqual", "notDeepStrictEqual", true, true));

  private final NodeEnvironment env;
  private final Realm realm;
  private final AssertionErrorFactory assertionErrors;

  private AssertModule(NodeEnvironment env) {
    this.env = env;
    realm = env.getRealm();
    assertionErrors = new AssertionErrorFactory(realm);
  }

  public static JsValue createExports(NodeEnvironment env) {
    return new AssertModule(env).buildExports();
  }

  private JsValue buildExports() {
    JsValue legacyAssert =
        realm.getValues().createFunction("assert", HostFunctionBody.ofVoid(this::assertTruthy));
    for (Comparison comparison : COMPARISONS) {
      legacyAssert.defineVoidMethod(
          "assert." + comparison.name(), call -> assertComparison(comparison, call));
    }
    legacyAssert
        .set("ok", legacyAssert)
        .defineProperty("name", "ok")
        .defineVoidMethod("assert.fail", this::throwFailure)
        .defineVoidMethod("assert.ifError", call -> assertNoError(call.getArgument(0)))
        .defineVoidMethod("assert.match", call -> assertMatch("match", call))
        .defineVoidMethod("assert.doesNotMatch", call -> assertMatch("doesNotMatch", call))
        .set("AssertionError", assertionErrors.getConstructor());
    new ThrowAssertions(env, assertionErrors).defineMethods(legacyAssert);
    JsValue strictAssert =
        realm.getValues().createFunction("assert", HostFunctionBody.ofVoid(this::assertTruthy));
    legacyAssert
        .set("strict", strictAssert)
        .getKeys()
        .forEach(key -> strictAssert.set(key, legacyAssert.get(key)));
    COMPARISONS.forEach(
        comparison ->
            strictAssert.set(comparison.name(), legacyAssert.get(comparison.strictModeName())));
    HostInterface.complete("assert/strict", strictAssert);
    return legacyAssert;
  }

  private void assertTruthy(HostCall call) {
    if (!call.getArgument(0).isTruthy()) {
      SourceSpan span = env.getAgent().getCurrentSpan();
      String expressionSource =
          span.exists()
              ? env.getAgent()
                  .getTraceBuffer()
                  .getSourceText(span.file(), env.getSharedState().getSnippet().source())
                  .substring(span.start(), span.end())
              : "";
      String generatedMessage =
          expressionSource.contains("(")
              ? "The expression evaluated to a falsy value:\n\n  "
                  + expressionSource.replaceFirst(";$", "")
                  + "\n"
              : AssertionMessageFormatter.formatComparison(
                  "==", call.getArgument(0), realm.toJsValue(true), "");
      throw assertionErrors.createFailure(
          "==",
          call.getArgument(0),
          realm.toJsValue(true),
          call.getArgument(1),
          call.getArgumentCount() == 0
              ? "No value argument passed to `assert.ok()`"
              : generatedMessage);
    }
  }

  private void assertComparison(Comparison comparison, HostCall call) {
    if (call.getArgumentCount() < 2) {
      throw env.getErrorFactory()
          .createException(
              "TypeError",
              "ERR_MISSING_ARGS",
              "The \"actual\" and \"expected\" arguments must be specified");
    }
    if (!comparison.isSatisfied(call.getArgument(0), call.getArgument(1))) {
      throw assertionErrors.createComparisonFailure(
          comparison.operator(), call.getArgument(0), call.getArgument(1), call.getArgument(2));
    }
  }

  private void throwFailure(HostCall call) {
    throw assertionErrors.createFailure(
        "fail", realm.toJsValue(null), realm.toJsValue(null), call.getArgument(0), "Failed");
  }

  private void assertNoError(JsValue value) {
    if (!value.isNullish()) {
      String reason =
          value.isObject() && value.get("message").isString()
              ? value.get("message").asString()
              : AssertionMessageFormatter.inspectValue(value);
      throw assertionErrors.createFailure(
          "ifError",
          value,
          realm.getValues().getNull(),
          realm.toJsValue("ifError got unwanted exception: " + reason),
          "");
    }
  }

  private void assertMatch(String operator, HostCall call) {
    JsValue text = call.getArgument(0);
    JsValue pattern = call.getArgument(1);
    if (!BuiltInObjectType.REG_EXP.isInstance(pattern.getRaw())) {
      throw env.getErrorFactory()
          .createInvalidTypeError("regexp", "an instance of RegExp", pattern);
    }
    boolean expectsMatch = operator.equals("match");
    if (!text.isString() || pattern.callMethod("test", text).isTruthy() != expectsMatch) {
      String generatedMessage =
          text.isString()
              ? AssertionMessageFormatter.formatMatchFailure(expectsMatch, pattern, text)
              : "The \"string\" argument must be of type string. Received type "
                  + text.getTypeName()
                  + " ("
                  + AssertionMessageFormatter.inspectValue(text)
                  + ")";
      throw assertionErrors.createFailure(
          operator, text, pattern, call.getArgument(2), generatedMessage);
    }
  }
}
