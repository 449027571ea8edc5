package dev.loopscope.engine.numeric;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.builtins.math.MathBuiltins;
import com.oracle.truffle.js.nodes.function.JSBuiltin;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.JSAttributes;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import dev.loopscope.engine.inspect.UntracedFunctionFactory;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Identifies the original functions of a realm's {@code Math}, and translates calls to them. */
public final class MathLibrary {
  private static final String BUILT_IN_PREFIX = "Math.";

  /** MODEL: each of these takes as long as 20 statements, which approximates V8. */
  private static final Set<String> TRANSCENDENTAL_FUNCTIONS =
      Set.of(
          "acos asin atan atan2 cbrt cos cosh exp expm1 log log10 log1p sin sinh tan tanh"
              .split(" "));

  private static final int TRANSCENDENTAL_OPERATION_COUNT = 20;

  final RandomSequence randomSequence;

  private final JSRealm realm;
  private final Object powFunction;
  private final JSFunctionObject randomFunction;

  /** Replaces {@code Math.random} in {@code realm} by one whose state a bailout can restore. */
  MathLibrary(JSRealm realm, long randomSeed) {
    this.realm = realm;
    var sequence = new RandomSequence(randomSeed);
    randomSequence = sequence;
    var math = (JSObject) JSObject.get(realm.getGlobalObject(), Strings.fromJavaString("Math"));
    powFunction = JSObject.get(math, Strings.fromJavaString("pow"));
    randomFunction =
        UntracedFunctionFactory.of(realm).createFunction(arguments -> sequence.drawNumber());
    TruffleString name = Strings.fromJavaString("random");
    JSObjectUtil.defineDataProperty(
        randomFunction, Strings.NAME, name, JSAttributes.configurableNotEnumerableNotWritable());
    JSObject.set(math, name, randomFunction);
  }

  /** Returns the number of operations that a call of the built-in {@code fullName} counts as. */
  public static int getOperationCount(String fullName) {
    return fullName.startsWith(BUILT_IN_PREFIX)
            && TRANSCENDENTAL_FUNCTIONS.contains(fullName.substring(BUILT_IN_PREFIX.length()))
        ? TRANSCENDENTAL_OPERATION_COUNT
        : 0;
  }

  /** Returns the name of {@code function} in the original {@code Math}, or null. */
  @Nullable String findFunctionName(JSFunctionObject function) {
    if (function == powFunction || function == randomFunction) {
      return function == powFunction ? "pow" : "random";
    }
    JSFunctionData functionData = function.getFunctionData();
    JSBuiltin builtin = MathBuiltins.BUILTINS.lookupFunctionByKey(functionData.getName());
    return builtin != null && builtin.createFunctionData(realm.getContext()) == functionData
        ? functionData.getName().toJavaStringUncached()
        : null;
  }

  /**
   * Translates a call of the function {@code name}, other than {@code random}, to the Java method
   * that the interpreter uses. Returns null if it is unsupported with these {@code arguments}.
   */
  static @Nullable JavaExpression translateCall(String name, List<JavaExpression> arguments) {
    List<String> doubles = arguments.stream().map(JavaExpression::asDouble).toList();
    if (TRANSCENDENTAL_FUNCTIONS.contains(name)) {
      return arguments.size() == (name.equals("atan2") ? 2 : 1)
          ? JavaExpression.ofDouble(
              "selectFirst(Math.%s(%s), fuel = fuel - %sL)"
                  .formatted(name, String.join(", ", doubles), TRANSCENDENTAL_OPERATION_COUNT))
          : null;
    }
    if (arguments.size() == 1) {
      String operand = "(" + doubles.getFirst() + ")";
      return switch (name) {
        case "abs", "ceil", "floor", "sqrt" -> JavaExpression.ofDouble("Math." + name + operand);
        case "sign" -> JavaExpression.ofDouble("Math.signum" + operand);
        case "round" -> JavaExpression.ofDouble("roundHalfUp" + operand);
        case "trunc" -> JavaExpression.ofDouble("truncate" + operand);
        case "fround" -> JavaExpression.ofDouble("(double) (float) " + operand);
        case "clz32" ->
            JavaExpression.ofInt(
                "Integer.numberOfLeadingZeros(" + arguments.getFirst().asInt() + ")");
        default -> null;
      };
    }
    if (arguments.size() == 2 && name.equals("imul")) {
      return JavaExpression.ofInt(arguments.getFirst().asInt() + "*" + arguments.getLast().asInt());
    }
    boolean isSupported =
        switch (name) {
          case "min", "max" -> arguments.size() >= 2;
          case "pow" -> arguments.size() == 2;
          default -> false;
        };
    return isSupported
        ? JavaExpression.ofDouble(
            doubles.stream()
                .reduce((left, right) -> "Math." + name + "(" + left + ", " + right + ")")
                .orElseThrow())
        : null;
  }
}
