package dev.loopscope.host.browser.messaging;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.values.SerializedValue;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.binding.ErrorPrefixes;
import dev.loopscope.host.browser.core.GlobalScope;
import dev.loopscope.host.browser.core.SimulatedOrigin;
import dev.loopscope.host.browser.core.TaskSource;
import dev.loopscope.host.common.StructuredClone;
import dev.loopscope.host.events.DomEvent;
import dev.loopscope.host.events.EventInterface;
import dev.loopscope.host.events.EventService;
import dev.loopscope.host.url.UrlRecord;
import dev.loopscope.loop.Job;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.MessagingText;
import dev.loopscope.trace.Card;
import java.util.List;
import java.util.function.Supplier;

/**
 * https://html.spec.whatwg.org/#comms: the steps shared by all {@code postMessage} implementations.
 */
public final class MessagingApi {
  private MessagingApi() {}

  public static void installApi(GlobalScope scope, WorkerRunner workerRunner) {
    scope
        .getGlobalObject()
        .defineLazyProperty("MessageChannel", () -> MessagePort.createChannelInterfaceObject(scope))
        .defineLazyProperty("MessagePort", () -> MessagePort.createInterfaceObject(scope))
        .defineLazyProperty("BroadcastChannel", () -> BroadcastChannel.createInterfaceObject(scope))
        .defineLazyProperty("Worker", () -> WebWorker.createInterfaceObject(scope, workerRunner));
  }

  public static void installInWindow(GlobalScope windowScope) {
    windowScope.defineFunction(
        "postMessage", HostFunctionBody.ofVoid(call -> postWindowMessage(windowScope, call)));
  }

  // https://html.spec.whatwg.org/#window-post-message-steps
  private static void postWindowMessage(GlobalScope windowScope, HostCall call) {
    boolean hasOptions = call.getArgument(1).isObject();
    String targetOriginArgument =
        ArgumentConverters.toOptionalString(
            hasOptions ? call.getArgument(1).get("targetOrigin") : call.getArgument(1), "/");
    String targetOrigin =
        targetOriginArgument.matches("[*/]")
            ? SimulatedOrigin.ORIGIN
            : UrlRecord.parse(targetOriginArgument, null)
                .map(UrlRecord::getOrigin)
                .orElseThrow(
                    () ->
                        windowScope.createDomException(
                            "SyntaxError",
                            ErrorPrefixes.formatForMethod("postMessage", "Window")
                                + "Invalid target origin '"
                                + targetOriginArgument
                                + "' in a call to 'postMessage'."));
    SerializedValue message =
        StructuredClone.serializeValue(
            call.getArgument(0),
            call.getArgument(hasOptions ? 1 : 2),
            ErrorPrefixes.formatForMethod("postMessage", "Window"));
    if (targetOrigin.equals(SimulatedOrigin.ORIGIN)) {
      DomEvent event =
          createMessageEvent(windowScope, message)
              .withAttribute("origin", targetOrigin)
              .withAttribute("source", windowScope.getGlobalObject());
      queueMessageTask(
          windowScope,
          TaskSource.POSTED_MESSAGE,
          windowScope
              .getEventService()
              .createDispatchTask(
                  Card.Kind.MESSAGE,
                  LocalizableText.ofLiteral("postMessage"),
                  windowScope.getGlobalObject(),
                  event));
    } else {
      windowScope
          .getAgent()
          .getStepRecorder()
          .recordStep(
              MessagingText.WRONG_ORIGIN.withArguments(targetOrigin, SimulatedOrigin.ORIGIN));
    }
  }

  /**
   * Serializes the first argument of a {@code postMessage} call with the structured clone
   * algorithm, and records its post.
   */
  static SerializedValue serializeMessage(
      HostCall call, JsValue transferArgument, String interfaceName) {

    return StructuredClone.serializeValue(
            call.getArgument(0),
            transferArgument,
            ErrorPrefixes.formatForMethod("postMessage", interfaceName))
        .recordPost(call.getArgument(0));
  }

  /**
   * Deserializes {@code message} in the realm of {@code scope} and returns its {@code
   * MessageEvent}.
   */
  static DomEvent createMessageEvent(GlobalScope scope, SerializedValue message) {
    SerializedValue.DeserializedValue deserialized = message.deserializeWithTransfer(scope.realm());
    List<JsValue> ports =
        deserialized.transferred().stream()
            .filter(transferredValue -> transferredValue.getPeer(MessagePort.class) != null)
            .toList();
    return scope
        .getEventService()
        .createEvent(EventInterface.MESSAGE, "message")
        .withAttribute("data", deserialized.value())
        .withAttribute("ports", ports);
  }

  /**
   * Creates a task that dispatches a message event to {@code target} and then runs {@code
   * afterDispatch}. Its card has no location yet. {@code eventFactory} is called only when the task
   * runs, because a clock event must not access JavaScript values.
   */
  static Job createMessageTask(
      GlobalScope scope,
      String sourceLabel,
      JsValue target,
      Supplier<DomEvent> eventFactory,
      Runnable afterDispatch) {
    EventService eventService = scope.getEventService();
    return eventService.createDispatchTask(
        Card.Kind.MESSAGE,
        LocalizableText.ofLiteral(sourceLabel),
        target,
        List.of(eventService.createEvent("message")),
        () -> {
          eventService.fireEvent(target, eventFactory.get());
          afterDispatch.run();
        });
  }

  static void queueMessageTask(GlobalScope scope, TaskSource source, Job task) {
    scope.loop().queueTask(source, task);
    scope.getAgent().getStepRecorder().recordStep(MessagingText.QUEUED.toText(), task);
  }
}
