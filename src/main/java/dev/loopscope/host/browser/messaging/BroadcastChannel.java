package dev.loopscope.host.browser.messaging;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.values.SerializedValue;
import dev.loopscope.host.binding.ErrorPrefixes;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.browser.core.GlobalScope;
import dev.loopscope.host.browser.core.SimulatedOrigin;
import dev.loopscope.host.browser.core.TaskSource;
import dev.loopscope.loop.Job;
import dev.loopscope.loop.Latency;
import dev.loopscope.text.MessagingText;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** https://html.spec.whatwg.org/#broadcasting-to-other-browsing-contexts */
final class BroadcastChannel {
  /** MODEL: a broadcast is routed through another process, so a zero-delay timer runs first. */
  private static final Latency DELIVERY_LATENCY = Latency.ofRange(1, 1, 10, BroadcastChannel.class);

  private final GlobalScope scope;
  private final JsValue jsObject;
  private final String channelName;
  private final Set<BroadcastChannel> openChannels;
  private final Deque<Runnable> pendingTaskCancellers = new ArrayDeque<>();

  /** The open channels of all threads of the origin, in creation order. */
  private record ChannelRegistry(Set<BroadcastChannel> channels) {}

  private BroadcastChannel(GlobalScope scope, JsValue jsObject, String channelName) {
    this.scope = scope;
    this.jsObject = jsObject;
    this.channelName = channelName;
    openChannels =
        scope
            .origin()
            .getOrCreateShared(
                ChannelRegistry.class, () -> new ChannelRegistry(new LinkedHashSet<>()))
            .channels();
    openChannels.add(this);
  }

  static JsValue createInterfaceObject(GlobalScope scope) {
    JsValue interfaceObject =
        scope
            .getEventService()
            .createTargetSubclass(
                "BroadcastChannel",
                call ->
                    call.getThis()
                        .withPeer(
                            new BroadcastChannel(
                                scope, call.getThis(), call.getArgument(0).asString())),
                "message",
                "messageerror");
    interfaceObject
        .get("prototype")
        .defineGetter("name", call -> call.getPeer(BroadcastChannel.class).channelName)
        .defineVoidMethod(
            "channel.postMessage", call -> call.getPeer(BroadcastChannel.class).postMessage(call))
        .defineVoidMethod("channel.close", call -> call.getPeer(BroadcastChannel.class).close());
    return HostInterface.complete("BroadcastChannel", interfaceObject);
  }

  private void postMessage(HostCall call) {
    if (!openChannels.contains(this)) {
      throw scope.createDomException(
          "InvalidStateError",
          ErrorPrefixes.formatForMethod("postMessage", "BroadcastChannel") + "Channel is closed");
    }
    SerializedValue message =
        MessagingApi.serializeMessage(call, scope.realm().toJsValue(null), "BroadcastChannel");
    long sentNanos = scope.getAgent().getClock().getNanos();
    List<BroadcastChannel> destinations =
        openChannels.stream()
            .filter(channel -> channel != this && channel.channelName.equals(channelName))
            .toList();
    destinations.forEach(
        channel ->
            channel
                .scope
                .getAgent()
                .getClock()
                .scheduleAt(sentNanos, () -> channel.receiveMessage(message)));
    scope
        .getAgent()
        .getStepRecorder()
        .recordStep(MessagingText.BROADCAST.withArguments(channelName, destinations.size()));
  }

  private void receiveMessage(SerializedValue message) {
    if (openChannels.contains(this)) {
      Job task =
          MessagingApi.createMessageTask(
              scope,
              "BroadcastChannel",
              jsObject,
              () ->
                  MessagingApi.createMessageEvent(scope, message)
                      .withAttribute("origin", SimulatedOrigin.ORIGIN),
              () -> pendingTaskCancellers.poll());
      pendingTaskCancellers.add(
          scope
              .loop()
              .queueTaskAfter(
                  TaskSource.DOM_MANIPULATION,
                  DELIVERY_LATENCY,
                  task,
                  MessagingText.QUEUED.toText()));
    }
  }

  private void close() {
    openChannels.remove(this);
    pendingTaskCancellers.forEach(Runnable::run);
    pendingTaskCancellers.clear();
    scope.getEventService().removeAllListeners(jsObject);
    scope.getAgent().getStepRecorder().recordStep(MessagingText.CLOSING.toText());
  }
}
