package dev.loopscope.host.node.worker;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.values.SerializedValue;
import dev.loopscope.engine.values.Transferable;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.common.ChannelEndpoint;
import dev.loopscope.host.common.StructuredClone;
import dev.loopscope.host.events.EventInterface;
import dev.loopscope.host.events.EventService;
import dev.loopscope.host.node.core.AsyncContextSnapshot;
import dev.loopscope.host.node.core.LoopHandle;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.stream.EventEmitterAdapter;
import dev.loopscope.loop.Job;
import dev.loopscope.text.IoText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The peer of a {@code MessagePort}, which in Node is both an emitter and an event target. */
final class NodeMessagePort implements Transferable {
  private static final LocalizableText KEEP_ALIVE_REASON = IoText.ALIVE_PORT.toText();

  final JsValue portObject;

  private final NodeEnvironment env;
  private final EventService eventService;
  private final EventEmitterAdapter emitter;
  private final ChannelEndpoint<SerializedValue> endpoint;
  private final PortMessageQueue<SerializedValue> messageQueue;
  private final LoopHandle handle;
  private final AsyncContextSnapshot asyncContext;
  private @Nullable JsValue listenerBeingAdded;
  private boolean listening;

  NodeMessagePort(
      NodeEnvironment env,
      ChannelEndpoint<SerializedValue> endpoint,
      List<SerializedValue> unreadMessages) {
    this.env = env;
    this.endpoint = endpoint;
    portObject =
        env.getRealm()
            .getValues()
            .createObject(env.requireBuiltIn("worker_threads").get("MessagePort").get("prototype"))
            .withPeer(this);
    eventService = EventService.of(env.getRealm());
    emitter = new EventEmitterAdapter(portObject);
    asyncContext = AsyncContextSnapshot.captureCurrent(env);
    messageQueue = new PortMessageQueue<>(env, this::createMessageJob, this::close);
    handle = env.getLoop().openHandle(KEEP_ALIVE_REASON);
    handle.setRef(false);
    env.getLoop().setInfiniteWaitMessage(KEEP_ALIVE_REASON, IoText.LIMIT_PORT.toText());
    eventService.observeListenerChanges(portObject, eventType -> updateListening(false));
    emitter.addListener("removeListener", call -> updateListening(false));
    emitter.addListener(
        "newListener",
        call -> {
          if (call.getArgument(0).equals(env.getRealm().toJsValue("message"))) {
            listenerBeingAdded = call.getArgument(1);
            updateListening(true);
          }
        });
    WorkerThreadsModule.of(env).ports.add(this);
    unreadMessages.forEach(messageQueue::onMessage);
    endpoint.startDelivery(
        env.getAgent(),
        new MessageRaceDetector(env, MessageRaceDetector.MAX_JITTER_NANOS)
            .wrapReceiver(messageQueue, message -> messageQueue.isListening()));
  }

  static JsValue createClass(NodeEnvironment env) {
    JsValue portClass =
        EventEmitterAdapter.createSubclass(
            "MessagePort",
            env.requireBuiltIn("events"),
            call -> {
              throw env.getErrorFactory()
                  .createException(
                      "TypeError", "ERR_CONSTRUCT_CALL_INVALID", "Constructor cannot be called");
            });
    JsValue prototype =
        portClass
            .get("prototype")
            .defineVoidMethod(
                "port.postMessage",
                call ->
                    postMessage(
                        env, getPeer(call).handle.isOpen() ? getPeer(call).endpoint : null, call))
            .defineVoidMethod("port.close", call -> getPeer(call).close(call.getArgument(0)))
            .defineVoidMethod("port.start", call -> getPeer(call).messageQueue.setListening(true))
            .defineVoidMethod("port.ref", call -> getPeer(call).handle.setRef(true))
            .defineVoidMethod("port.unref", call -> getPeer(call).handle.setRef(false))
            .defineMethod("port.hasRef", call -> getPeer(call).handle.hasRef());
    EventService eventService = EventService.of(env.getRealm());
    eventService.defineHandlerAttributes(prototype, "message", "messageerror");
    for (String name : List.of("addEventListener", "removeEventListener", "dispatchEvent")) {
      prototype.defineProperty(name, eventService.getEventTargetClass().get("prototype").get(name));
    }
    return HostInterface.complete("MessagePort", portClass);
  }

  /**
   * Implements {@code postMessage}. A closed port still serializes the message, and then discards
   * it.
   */
  static void postMessage(
      NodeEnvironment env, @Nullable ChannelEndpoint<SerializedValue> endpoint, HostCall call) {
    String messagePreview = call.getArgument(0).toPreview();
    SerializedValue message =
        StructuredClone.serializeValue(call.getArgument(0), call.getArgument(1), "");
    if (endpoint != null && endpoint.isOpen()) {
      message.recordPost(call.getArgument(0));
      env.getAgent()
          .getStepRecorder()
          .recordStep(IoText.MESSAGE_SENT.withArguments(messagePreview));
      endpoint.postMessage(env.getAgent(), message);
    }
  }

  private static NodeMessagePort getPeer(HostCall call) {
    return call.getPeer(NodeMessagePort.class);
  }

  /** Implements {@code receiveMessageOnPort}. */
  @Nullable JsValue receiveMessage() {
    return messageQueue
        .takeMessage()
        .map(
            message ->
                env.getRealm()
                    .getValues()
                    .createObject()
                    .set("message", message.deserializeValue(env.getRealm())))
        .orElse(null);
  }

  @Override
  public Function<Realm, JsValue> detachForTransfer() {
    endpoint.stopDelivery();
    handle.close();
    eventService.removeAllListeners(portObject);
    List<SerializedValue> unreadMessages = messageQueue.takeAllMessages();
    return realm ->
        new NodeMessagePort(WorkerThreadsModule.of(realm).env, endpoint, unreadMessages).portObject;
  }

  private void updateListening(boolean isAddingListener) {
    boolean hasListener = isAddingListener || findMessageListener().isPresent();
    if (hasListener != listening) {
      listening = hasListener;
      handle.setRef(hasListener);
      messageQueue.setListening(hasListener);
    }
    listenerBeingAdded = null;
  }

  private Optional<JsValue> findMessageListener() {
    return emitter
        .findUserListener("message")
        .or(() -> eventService.getListenerCallbacks(portObject, "message").stream().findFirst());
  }

  private Job createMessageJob(SerializedValue message) {
    Runnable action =
        asyncContext.bindAction(
            () -> dispatchMessage(message.deserializeWithTransfer(env.getRealm())));
    return findMessageListener()
        .or(() -> Optional.ofNullable(listenerBeingAdded))
        .map(
            listener ->
                EventEmitterAdapter.createListenerJob(
                    Card.Kind.MESSAGE, "port", "message", listener, action))
        .orElseGet(() -> emitter.createEventJob(Card.Kind.MESSAGE, "port", "message", action));
  }

  private void dispatchMessage(SerializedValue.DeserializedValue received) {
    emitter.emitEvent("message", received.value());
    List<JsValue> ports =
        received.transferred().stream()
            .filter(transferredValue -> transferredValue.getPeer(NodeMessagePort.class) != null)
            .toList();
    eventService.fireEvent(
        portObject,
        eventService
            .createEvent(EventInterface.MESSAGE, "message")
            .withAttribute("data", received.value())
            .withAttribute("ports", ports));
  }

  private void close(JsValue callback) {
    emitter.addOnceListenerIfFunction("close", callback);
    close();
  }

  /** Closes the port. The entangled port is notified only after this port's handle has closed. */
  private void close() {
    if (!handle.isOpen()) {
      return;
    }
    handle.close();
    endpoint.stopDelivery();

    Job job =
        emitter.createEventJob(
            Card.Kind.IO,
            "port",
            "close",
            () -> {
              messageQueue.takeAllMessages();
              endpoint.close(env.getAgent());
              emitter.emitEvent("close");
              eventService.fireEvent(portObject, "close");
              eventService.removeAllListeners(portObject);
            });
    env.getLoop().enqueueJob(CardLocation.CLOSE, job);
    env.getAgent().getStepRecorder().recordStep(IoText.CLOSING.toText(), job);
  }

  /** Closes the channel because the owning thread has exited. */
  void closeOnThreadExit() {
    if (handle.isOpen()) {
      endpoint.close(env.getAgent());
    }
  }
}
