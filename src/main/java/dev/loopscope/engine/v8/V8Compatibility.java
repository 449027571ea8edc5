package dev.loopscope.engine.v8;

import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSErrorType;
import com.oracle.truffle.js.runtime.JSException;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.PrepareStackTraceCallback;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.Symbol;
import com.oracle.truffle.js.runtime.builtins.JSError;
import com.oracle.truffle.js.runtime.builtins.JSErrorObject;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.JSAttributes;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.loopscope.engine.inspect.ErrorFormatter;
import dev.loopscope.engine.inspect.ObjectMirror;
import dev.loopscope.engine.inspect.UntracedFunctionFactory;
import dev.loopscope.trace.HostType;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Removes the differences between a new GraalJS realm and the V8 realm of a host. */
public final class V8Compatibility {
  private static final List<String> GRAAL_ONLY_PATHS =
      List.of("arguments", "String.dedent", "FinalizationRegistry.prototype.cleanupSome");

  private static final List<String> PATHS_MISSING_IN_NODE =
      List.of(
          "Atomics.pause",
          "DataView.prototype.getFloat16",
          "DataView.prototype.setFloat16",
          "Error.isError",
          "Float16Array",
          "Iterator.concat",
          "Math.f16round",
          "Math.sumPrecise",
          "Promise.try",
          "RegExp.escape",
          "Uint8Array.fromBase64",
          "Uint8Array.fromHex",
          "Uint8Array.prototype.setFromBase64",
          "Uint8Array.prototype.setFromHex",
          "Uint8Array.prototype.toBase64",
          "Uint8Array.prototype.toHex");

  private static final PrepareStackTraceCallback STACK_TRACE_CALLBACK =
      V8Compatibility::prepareStackTrace;

  private V8Compatibility() {}

  /**
   * Returns the options for the context builder, which must allow experimental options. They are
   * the same for both hosts, because an engine shares code only between contexts with equal
   * options.
   */
  public static Map<String, String> getContextOptions() {
    return Map.of(
        "js.locale", "en-US",
        "js.timezone", "Etc/UTC",
        "js.v8-compat", "true",
        "js.ecmascript-version", "staging",
        "js.stack-trace-api", "true",
        "js.string-length-limit", Integer.toString((1 << 29) - 24),
        "js.load", "false",
        "js.print", "false",
        "js.graal-builtin", "false");
  }

  /** Adapts a new {@code realm}, whose context must be entered, to {@code hostType}. */
  public static void adaptRealm(JSRealm realm, HostType hostType) {
    realm.getContext().setPrepareStackTraceCallback(STACK_TRACE_CALLBACK);
    replaceMathPow(realm);
    GRAAL_ONLY_PATHS.forEach(path -> deletePath(realm, path));
    if (hostType == HostType.NODE) {
      PATHS_MISSING_IN_NODE.forEach(path -> deletePath(realm, path));
    }
    for (String name : List.of("dispose", "asyncDispose")) {
      Symbol symbol =
          Symbol.create(
              Strings.fromJavaString((hostType == HostType.NODE ? "nodejs." : "Symbol.") + name));
      JSObjectUtil.putDataProperty(
          realm.getSymbolConstructor(),
          Strings.fromJavaString(name),
          symbol,
          JSAttributes.notConfigurableNotEnumerableNotWritable());
    }
  }

  /**
   * Formats the stack of {@code error}. MODEL: the first line is computed when the stack is first
   * read, as in Node but not Chromium.
   */
  private static Object prepareStackTrace(
      JSRealm realm, JSDynamicObject error, JSDynamicObject callSites) {
    if (JSObject.get(realm.getErrorConstructor(JSErrorType.Error), JSError.PREPARE_STACK_TRACE_NAME)
        instanceof JSFunctionObject userCallback) {
      return JSFunction.call(userCallback, Undefined.instance, new Object[] {error, callSites});
    }
    return Strings.fromJavaString(ErrorFormatter.getStack((JSObject) error));
  }

  /**
   * Replaces GraalJS's {@code Math.pow}, whose repeated multiplication loses precision that {@code
   * **} retains.
   */
  private static void replaceMathPow(JSRealm realm) {
    JSFunctionObject pow =
        UntracedFunctionFactory.of(realm)
            .createFunction(
                arguments ->
                    JSRuntime.doubleToNarrowestNumber(
                        Math.pow(
                            JSRuntime.toDouble(arguments.apply(0)),
                            JSRuntime.toDouble(arguments.apply(1)))));
    TruffleString name = Strings.fromJavaString("pow");
    int attributes = JSAttributes.getDefaultNotEnumerable();
    JSObjectUtil.defineDataProperty(pow, Strings.NAME, name, attributes);
    JSObjectUtil.defineDataProperty(pow, Strings.LENGTH, 2, attributes);
    JSObjectUtil.defineDataProperty(
        (JSObject) JSObject.get(realm.getGlobalObject(), Strings.fromJavaString("Math")),
        name,
        pow,
        attributes);
  }

  private static void deletePath(JSRealm realm, String path) {
    JSDynamicObject holder = realm.getGlobalObject();
    List<TruffleString> segments =
        Arrays.stream(path.split("\\.")).map(Strings::fromJavaString).toList();
    for (TruffleString segment : segments.subList(0, segments.size() - 1)) {
      holder = (JSDynamicObject) JSObject.get(holder, segment);
    }
    JSObject.delete(holder, segments.getLast());
  }

  /**
   * Replaces the message of an error that GraalJS raised with V8's, before the snippet can catch
   * it.
   *
   * @param instrumentedNode the innermost instrumented node through which the error propagates, or
   *     null
   */
  public static void translateError(Throwable exception, @Nullable Node instrumentedNode) {
    if (exception instanceof JSException error && error.getErrorObjectLazy() == null) {
      replaceMessage(new ErrorContext(error, instrumentedNode), (JSObject) error.getErrorObject());
    }
  }

  private static void replaceMessage(ErrorContext context, JSObject error) {
    String message = RuntimeErrorTranslator.translateError(context);
    if (!message.equals(context.getMessage())) {
      JSObjectUtil.defineDataProperty(
          error, Strings.MESSAGE, Strings.fromJavaString(message), JSError.MESSAGE_ATTRIBUTES);
    }
  }

  /**
   * Applies {@link #translateError} to a rejection {@code reason} that a built-in caught
   * internally.
   */
  public static void translateRejectionReason(Object reason) {
    if (reason instanceof JSErrorObject error
        && error.getException() instanceof JSException exception) {
      ErrorContext context = new ErrorContext(exception, null);
      boolean isFromErrorConstructor = context.getBuiltInName().endsWith("Error");
      if (!isFromErrorConstructor
          && ObjectMirror.getStringProperty(error, Strings.MESSAGE).equals(context.getMessage())) {
        replaceMessage(context, error);
      }
    }
  }

  /**
   * Returns V8's message for a syntax error that GraalJS reported at {@code offset} in {@code
   * source}.
   */
  public static String translateSyntaxMessage(String graalMessage, String source, int offset) {
    return SyntaxErrorTranslator.translateMessage(graalMessage, source, offset);
  }
}
