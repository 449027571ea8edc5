package dev.loopscope.host.streams;

import static java.util.Objects.requireNonNull;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.StreamsText;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The snippet's underlying source, underlying sink or transformer: the first constructor argument.
 */
final class SnippetCallbacks {
  private final StreamContext context;
  private final JsValue receiver;
  private final Map<String, JsValue> functionsByName = new HashMap<>();

  /** Reads and validates the members {@code names} of the argument {@code argumentName}. */
  SnippetCallbacks(StreamContext context, HostCall call, String argumentName, String... names) {
    this.context = context;
    receiver = call.getArgument(0);
    for (String name : names) {
      JsValue function = receiver.get(name);
      String path = argumentName + "." + name;
      if (function.isFunction()) {
        functionsByName.put(name, function);
      } else if (!function.isUndefined()) {
        throw context.createTypeError(
            call,
            path,
            "of type function",
            function,
            path.replaceFirst("^s", "underlyingS") + " must be a function or undefined");
      }
    }
  }

  boolean hasCallback(String name) {
    return functionsByName.containsKey(name);
  }

  /** Calls {@code start}, whose exception propagates to the constructor's caller. */
  StreamPromise invokeStart(JsValue controller) {
    return hasCallback("start")
        ? callFunction("start", controller)
        : context.createResolvedPromise();
  }

  /**
   * Records a step with {@code caption} and calls the callback {@code name}, if it exists. Node
   * calls it from an async function, so a promise that it returns takes two more microtasks.
   */
  StreamPromise invokeCallback(
      String name, Supplier<LocalizableText> caption, Object... arguments) {
    if (!hasCallback(name)) {
      return context.createResolvedPromise();
    }
    context.recordStep(caption.get());
    return context.runRejectingOnThrow(() -> context.adoptInNode(callFunction(name, arguments)));
  }

  private StreamPromise callFunction(String name, Object... arguments) {
    return StreamPromise.of(
        context,
        requireNonNull(functionsByName.get(name)).call(receiver, arguments),
        StreamsText.CARD_AWAIT.withArguments(name));
  }
}
