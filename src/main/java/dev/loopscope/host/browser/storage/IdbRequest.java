package dev.loopscope.host.browser.storage;

import static java.util.Objects.requireNonNull;

import dev.loopscope.engine.JsValue;
import dev.loopscope.host.browser.core.WebIdlSupport;
import dev.loopscope.host.events.DomEvent;
import dev.loopscope.host.events.PropagatingEventTarget;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** https://w3c.github.io/IndexedDB/#request-api */
final class IdbRequest implements PropagatingEventTarget {
  final JsValue jsObject;
  @Nullable IdbTransaction transaction;
  private final IdbContext idbContext;
  private final JsValue source;
  private @Nullable JsValue result;
  private JsValue error;

  IdbRequest(IdbContext idbContext, JsValue source, @Nullable IdbTransaction transaction) {
    this.idbContext = idbContext;
    this.source = source;
    this.transaction = transaction;
    error = idbContext.realm.getValues().getNull();
    jsObject = idbContext.createJsObject("IDBRequest", this);
  }

  static JsValue createInterfaceObject(IdbContext idbContext) {
    JsValue interfaceObject =
        WebIdlSupport.createNonConstructibleEventTarget(
            idbContext.realm, "IDBRequest", "success", "error", "upgradeneeded", "blocked");
    interfaceObject
        .get("prototype")
        .defineGetter(
            "result",
            call -> requireNonNull(call.getPeer(IdbRequest.class).requireDone("result").result))
        .defineGetter("error", call -> call.getPeer(IdbRequest.class).requireDone("error").error)
        .defineGetter(
            "readyState",
            call -> call.getPeer(IdbRequest.class).result == null ? "pending" : "done")
        .defineGetter("source", call -> call.getPeer(IdbRequest.class).source)
        .defineGetter(
            "transaction",
            call ->
                Optional.ofNullable(call.getPeer(IdbRequest.class).transaction)
                    .map(ownerTransaction -> ownerTransaction.jsObject)
                    .orElse(idbContext.realm.getValues().getNull()));
    return interfaceObject;
  }

  private IdbRequest requireDone(String propertyName) {
    if (result == null) {
      throw idbContext.scope.createDomException(
          "InvalidStateError",
          "Failed to read the '"
              + propertyName
              + "' property from 'IDBRequest': The request has not finished.");
    }
    return this;
  }

  void setResult(@Nullable Object value) {
    result = idbContext.realm.toJsValue(value);
  }

  /** Resets the request to the pending state, so that a cursor can reuse it. */
  void resetToPending() {
    result = null;
  }

  void fireSuccessEvent(@Nullable Object value) {
    setResult(value);
    idbContext.eventService.fireEvent(jsObject, "success");
    if (result != null && result.getPeer(IdbCursor.class) == null) {
      idbContext.eventService.removeAllListeners(jsObject);
    }
  }

  /**
   * Sets the error to {@code reason} and fires {@code error}. Returns false if a listener canceled
   * the event.
   */
  boolean fireErrorEvent(JsValue reason) {
    setResult(null);
    error = reason;
    boolean notCanceled =
        idbContext.eventService.fireEvent(
            jsObject, idbContext.eventService.createEvent("error").markBubbling().markCancelable());
    idbContext.eventService.removeAllListeners(jsObject);
    return notCanceled;
  }

  @Override
  public @Nullable JsValue getEventParent(DomEvent event) {
    return transaction == null || source.isNullish() ? null : transaction.jsObject;
  }

  @Override
  public String getTargetName() {
    return "request";
  }
}
