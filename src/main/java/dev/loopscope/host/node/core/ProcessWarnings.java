package dev.loopscope.host.node.core;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.host.common.ConsoleApi;

/** Implements {@code process.emitWarning}. */
public final class ProcessWarnings {
  private final NodeEnvironment env;
  private boolean traceHintPrinted;

  private ProcessWarnings(NodeEnvironment env) {
    this.env = env;
  }

  public static void queueWarningEvent(NodeEnvironment env, JsValue warning) {
    JsValue process = env.requireBuiltIn("process");
    env.queueInternalTick(
        "process: emitWarning", () -> process.callMethod("emit", "warning", warning));
  }

  /** Creates the default {@code warning} listener of {@code process}, which prints the warning. */
  public static JsValue createDefaultListener(NodeEnvironment env) {
    var warnings = new ProcessWarnings(env);
    return env.getRealm()
        .getValues()
        .createFunction(
            "onWarning",
            HostFunctionBody.ofVoid(call -> warnings.printWarning(call.getArgument(0))));
  }

  public static void emitWarning(NodeEnvironment env, HostCall call) {
    JsValue warning = call.getArgument(0);
    JsValue typeOrOptions = call.getArgument(1);
    if (warning.isString()) {
      JsValue type = typeOrOptions.isObject() ? typeOrOptions.get("type") : typeOrOptions;
      JsValue code = typeOrOptions.isObject() ? typeOrOptions.get("code") : call.getArgument(2);
      String name =
          type.isUndefined() ? "Warning" : env.getErrorFactory().validateString(type, "type");
      warning =
          env.getRealm()
              .getErrorHandler()
              .createError("Error", warning.asString())
              .set("name", name);
      if (code.isString()) {
        warning.set("code", code);
      }
      if (typeOrOptions.get("detail").isString()) {
        warning.set("detail", typeOrOptions.get("detail"));
      }
    } else if (!warning.isError()) {
      throw env.getErrorFactory()
          .createInvalidTypeError("warning", "of type string or an instance of Error", warning);
    }
    queueWarningEvent(env, warning);
  }

  private void printWarning(JsValue warning) {
    boolean isDeprecation = warning.get("name").asString().equals("DeprecationWarning");
    if (isDeprecation && env.requireBuiltIn("process").get("noDeprecation").isTruthy()) {
      return;
    }
    var text = new StringBuilder("(node:" + ProcessSharedState.PID + ") ");
    if (warning.get("code").isTruthy()) {
      text.append('[').append(warning.get("code").asString()).append("] ");
    }
    text.append(warning.asString());
    if (warning.get("detail").isString()) {
      text.append('\n').append(warning.get("detail").asString());
    }
    if (!traceHintPrinted) {
      traceHintPrinted = true;
      text.append(
          "\n(Use `node --trace-%s ...` to show where the warning was created)"
              .formatted(isDeprecation ? "deprecation" : "warnings"));
    }
    ConsoleApi.printEntry(env.getRealm(), "warn", text.toString());
  }
}
