package dev.loopscope.host.browser.dom;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jsoup.nodes.Node;
import org.jspecify.annotations.Nullable;

/**
 * Defines the members of a node interface. It unwraps {@code this} to a node and wraps returned
 * nodes.
 */
record DomMemberBuilder<T extends Node>(
    DocumentContext dom, JsValue prototype, Class<T> receiverType, Consumer<T> receiverCheck) {
  DomMemberBuilder(DocumentContext dom, JsValue prototype, Class<T> receiverType) {
    this(dom, prototype, receiverType, receiver -> {});
  }

  /**
   * Returns a builder whose members end the run as {@code unsupportedName} for a receiver that
   * fails {@code isSupported}.
   */
  DomMemberBuilder<T> restrictTo(Predicate<T> isSupported, String unsupportedName) {
    return new DomMemberBuilder<>(
        dom,
        prototype,
        receiverType,
        receiver -> {
          if (!isSupported.test(receiver)) {
            throw dom.agent.abortAsUnsupported(unsupportedName);
          }
        });
  }

  interface Getter<T> {
    @Nullable Object get(T self);
  }

  interface Method<T> {
    @Nullable Object call(T self, HostCall call);
  }

  DomMemberBuilder<T> addGetter(String name, Getter<T> getter) {
    prototype.defineGetter(name, call -> dom.toJsValue(getter.get(getReceiver(call))));
    return this;
  }

  DomMemberBuilder<T> addAccessor(String name, Getter<T> getter, BiConsumer<T, JsValue> setter) {
    prototype.defineAccessor(
        name,
        call -> dom.toJsValue(getter.get(getReceiver(call))),
        call -> setter.accept(getReceiver(call), call.getArgument(0)));
    return this;
  }

  /** Adds a string property whose setter converts {@code null} to the empty string. */
  DomMemberBuilder<T> addStringAccessor(
      String name, Getter<T> getter, BiConsumer<T, String> setter) {
    return addAccessor(
        name,
        getter,
        (self, value) ->
            setter.accept(
                self, value.equals(dom.realm.getValues().getNull()) ? "" : value.asString()));
  }

  /**
   * Adds a getter that calls {@code factory} once per node and caches the result, like Web IDL's
   * {@code [SameObject]}.
   */
  DomMemberBuilder<T> addSameObjectGetter(String name, Function<T, JsValue> factory) {
    return addGetter(
        name,
        self -> dom.getOrCreatePeer(self).getOrCreateSameObject(name, () -> factory.apply(self)));
  }

  DomMemberBuilder<T> addMethod(String name, Method<T> method) {
    prototype.defineMethod(name, call -> dom.toJsValue(method.call(getReceiver(call), call)));
    return this;
  }

  DomMemberBuilder<T> addVoidMethod(String name, BiConsumer<T, HostCall> action) {
    prototype.defineVoidMethod(name, call -> action.accept(getReceiver(call), call));
    return this;
  }

  private T getReceiver(HostCall call) {
    Node node = call.getPeer(DomNode.class).node;
    if (!receiverType.isInstance(node)) {
      throw dom.realm.getErrorHandler().createException("TypeError", "Illegal invocation");
    }
    T receiver = receiverType.cast(node);
    receiverCheck.accept(receiver);
    return receiver;
  }
}
