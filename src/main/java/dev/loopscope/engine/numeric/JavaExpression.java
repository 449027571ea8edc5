package dev.loopscope.engine.numeric;

/**
 * The Java source of a JavaScript expression, for a subclass of {@link CompiledCode}.
 *
 * @param code a primary expression whose Java type is {@code javaType}
 */
record JavaExpression(String code, ValueType type, Class<?> javaType) {
  static final JavaExpression BAILOUT = ofEncoded("bailOut(fuel)", ValueType.UNSUPPORTED);

  static JavaExpression ofDouble(String code) {
    return ofEncoded(code, ValueType.NUMBER);
  }

  static JavaExpression ofInt(String code) {
    return new JavaExpression("(" + code + ")", ValueType.NUMBER, int.class);
  }

  static JavaExpression ofBoolean(String code) {
    return new JavaExpression("(" + code + ")", ValueType.BOOLEAN, boolean.class);
  }

  /** Creates the expression for {@code code}, a {@code double} that represents a {@code type}. */
  static JavaExpression ofEncoded(String code, ValueType type) {
    return new JavaExpression("(" + code + ")", type, double.class);
  }

  /** Returns the code of ToNumber. */
  String asDouble() {
    return javaType == double.class ? code : "toDouble(" + code + ")";
  }

  /** Returns the code of ToInt32. */
  String asInt() {
    return javaType == int.class ? code : "toInt32(" + asDouble() + ")";
  }

  /** Returns the code of ToBoolean. */
  String asCondition() {
    return javaType == boolean.class ? code : "isTruthy(" + code + ")";
  }
}
