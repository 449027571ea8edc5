package dev.loopscope.host.browser.messaging;

import static java.util.Objects.requireNonNull;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.values.SerializedValue;
import dev.loopscope.engine.values.Transferable;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.browser.core.GlobalScope;
import dev.loopscope.host.browser.core.TaskSource;
import dev.loopscope.host.browser.core.WebIdlSupport;
import dev.loopscope.host.common.ChannelEndpoint;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.text.MessagingText;
import dev.loopscope.trace.CardLocation;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;

/**
 * https://html.spec.whatwg.org/#message-ports. Chromium queues one task when a message arrives at
 * an idle port. It queues the tasks for later messages only after it has delivered a message.
 */
final class MessagePort implements Transferable, ChannelEndpoint.Receiver<SerializedValue> {
  private final GlobalScope scope;
  private final ChannelEndpoint<SerializedValue> endpoint;
  private final JsValue jsObject;
  private final Deque<Job> deferredTasks = new ArrayDeque<>();
  private final Deque<Job> queuedTasks = new ArrayDeque<>();
  private final Set<ChannelEndpoint<SerializedValue>> startedEndpoints;

  /** The messages that were received but not yet dispatched, which a transfer takes along. */
  private final Deque<SerializedValue> undispatchedMessages = new ArrayDeque<>();

  private boolean detached;

  /**
   * The state shared by all ports of one realm, including ports transferred from another thread.
   */
  private record RealmState(
      GlobalScope scope,
      JsValue prototype,
      Set<ChannelEndpoint<SerializedValue>> startedEndpoints) {}

  private MessagePort(Realm realm, ChannelEndpoint<SerializedValue> endpoint) {
    RealmState realmState =
        requireNonNull(realm.getIntrinsic("MessagePort").getPeer(RealmState.class));
    this.endpoint = endpoint;
    scope = realmState.scope();
    startedEndpoints = realmState.startedEndpoints();
    jsObject = realm.getValues().createObject(realmState.prototype()).withPeer(this);
    scope.getEventService().observeListenerChanges(jsObject, eventType -> startIfHandlerSet());
  }

  static JsValue createChannelInterfaceObject(GlobalScope scope) {
    Realm realm = scope.realm();
    return HostInterface.define(realm, "MessageChannel")
        .setConstructor(
            call -> {
              var endpoint = new ChannelEndpoint<SerializedValue>();
              call.getThis()
                  .defineEnumerableProperty("port1", new MessagePort(realm, endpoint).jsObject)
                  .defineEnumerableProperty(
                      "port2", new MessagePort(realm, endpoint.getRemoteEndpoint()).jsObject);
            })
        .build();
  }

  static JsValue createInterfaceObject(GlobalScope scope) {
    JsValue interfaceObject =
        WebIdlSupport.createNonConstructibleEventTarget(
            scope.realm(), "MessagePort", "message", "messageerror");
    JsValue prototype =
        interfaceObject
            .get("prototype")
            .defineVoidMethod(
                "port.postMessage", call -> call.getPeer(MessagePort.class).postMessage(call))
            .defineVoidMethod(
                "port.start", call -> call.getPeer(MessagePort.class).enableMessageQueue())
            .defineVoidMethod("port.close", call -> call.getPeer(MessagePort.class).close());
    return HostInterface.complete("MessagePort", interfaceObject)
        .withPeer(new RealmState(scope, prototype, new HashSet<>()));
  }

  private void postMessage(HostCall call) {
    SerializedValue message =
        MessagingApi.serializeMessage(call, call.getArgument(1), "MessagePort");
    Agent agent = scope.getAgent();
    if (detached || !endpoint.isOpen()) {
      agent.getStepRecorder().recordStep(MessagingText.CLOSED.toText());
      return;
    }
    if (!startedEndpoints.contains(endpoint.getRemoteEndpoint())) {
      agent.getStepRecorder().recordStep(MessagingText.SENT_PORT.toText());
    }
    endpoint.postMessage(agent, message);
  }

  /**
   * Starts the port if {@code onmessage} is set. {@code addEventListener} does not start a port.
   */
  private void startIfHandlerSet() {
    if (scope.getEventService().getHandler(jsObject, "message").isFunction()) {
      enableMessageQueue();
    }
  }

  private void enableMessageQueue() {
    if (!detached && startedEndpoints.add(endpoint)) {
      undispatchedMessages.forEach(unused -> scheduleDispatch());
      endpoint.startDelivery(scope.getAgent(), this);
    }
  }

  @Override
  public void onMessage(SerializedValue message) {
    undispatchedMessages.add(message);
    scheduleDispatch();
  }

  private void scheduleDispatch() {
    Job task =
        MessagingApi.createMessageTask(
            scope,
            "MessagePort",
            jsObject,
            () -> MessagingApi.createMessageEvent(scope, undispatchedMessages.remove()),
            this::onMessageDelivered);
    if (queuedTasks.isEmpty()) {
      queueMessageTask(task);
    } else {
      deferredTasks.add(task.moveTo(CardLocation.APIS));
      scope.getAgent().getStepRecorder().recordStep(MessagingText.MESSAGE_BUFFERED.toText(), task);
    }
  }

  private void onMessageDelivered() {
    scope.loop().cleanUpAfterScript();
    queuedTasks.poll();
    while (!deferredTasks.isEmpty()) {
      queueMessageTask(deferredTasks.remove());
    }
  }

  private void queueMessageTask(Job task) {
    queuedTasks.add(task);
    MessagingApi.queueMessageTask(scope, TaskSource.PORT_MESSAGE_QUEUE, task);
  }

  private void close() {
    if (!detached) {
      endpoint.close(scope.getAgent());
      detachPort();
      scope.getAgent().getStepRecorder().recordStep(MessagingText.CLOSING.toText());
    }
  }

  private void detachPort() {
    detached = true;
    startedEndpoints.remove(endpoint);
    queuedTasks.forEach(scope.loop()::cancelTask);
    deferredTasks.forEach(Job::removeCard);
    deferredTasks.clear();
    scope.getEventService().removeAllListeners(jsObject);
  }

  @Override
  public Function<Realm, JsValue> detachForTransfer() {
    endpoint.stopDelivery();
    detachPort();
    return realm -> {
      var port = new MessagePort(realm, endpoint);
      port.undispatchedMessages.addAll(undispatchedMessages);
      return port.jsObject;
    };
  }
}
