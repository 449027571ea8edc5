package dev.loopscope.host.browser.storage;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.host.binding.DomException;
import dev.loopscope.host.binding.ErrorPrefixes;
import dev.loopscope.host.browser.core.WebIdlSupport;
import dev.loopscope.host.events.DomEvent;
import dev.loopscope.host.events.PropagatingEventTarget;
import dev.loopscope.loop.Job;
import dev.loopscope.text.StorageText;
import dev.loopscope.text.TextKey;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** https://w3c.github.io/IndexedDB/#transaction-lifecycle */
final class IdbTransaction implements PropagatingEventTarget {
  final JsValue jsObject;
  final IdbConnection connection;
  final String mode;

  /** The actions that revert each change, oldest first. */
  final Deque<Runnable> undoLog = new ArrayDeque<>();

  private final IdbContext idbContext;
  private final Set<String> storeNames;
  private final Deque<PendingRequest> pendingRequests = new ArrayDeque<>();
  private final List<Runnable> taskCancellers = new ArrayList<>();
  private final Map<String, JsValue> objectStoreHandles = new HashMap<>();
  private Consumer<Boolean> finishListener = committed -> {};
  private JsValue error;
  private boolean active = true;
  private boolean started;
  private boolean finishing;

  private record PendingRequest(@Nullable IdbRequest request, Job task) {}

  IdbTransaction(
      IdbContext idbContext, IdbConnection connection, Set<String> storeNames, String mode) {
    this.idbContext = idbContext;
    this.connection = connection;
    this.storeNames = storeNames;
    this.mode = mode;
    error = idbContext.realm.getValues().getNull();
    jsObject = idbContext.createJsObject("IDBTransaction", this);
    idbContext.liveTransactions.add(this);
    startIfUnblocked();
  }

  static JsValue createInterfaceObject(IdbContext idbContext) {
    JsValue interfaceObject =
        WebIdlSupport.createNonConstructibleEventTarget(
            idbContext.realm, "IDBTransaction", "complete", "abort", "error");
    interfaceObject
        .get("prototype")
        .defineGetter("mode", call -> getPeer(call).mode)
        .defineGetter("db", call -> getPeer(call).connection.jsObject)
        .defineGetter("error", call -> getPeer(call).error)
        .defineGetter("durability", call -> "default")
        .defineGetter(
            "objectStoreNames", call -> idbContext.createDomStringList(getPeer(call).storeNames))
        .defineMethod(
            "transaction.objectStore",
            call ->
                getPeer(call)
                    .requireUnfinished("objectStore")
                    .getObjectStore(call.getArgument(0).asString()))
        .defineVoidMethod(
            "transaction.abort",
            call ->
                getPeer(call)
                    .requireUnfinished("abort")
                    .abortTransaction(idbContext.realm.getValues().getNull()))
        .defineVoidMethod(
            "transaction.commit",
            call -> getPeer(call).requireUnfinished("commit").deactivateTransaction());
    return interfaceObject;
  }

  private static IdbTransaction getPeer(HostCall call) {
    return call.getPeer(IdbTransaction.class);
  }

  private IdbTransaction requireUnfinished(String methodName) {
    if (finishing) {
      throw idbContext.scope.createDomException(
          "InvalidStateError",
          ErrorPrefixes.formatForMethod(methodName, "IDBTransaction")
              + "The transaction has finished.");
    }
    return this;
  }

  JsValue getObjectStore(String storeName) {
    StoredDatabase.Store store = connection.database.stores.get(storeName);
    if (store == null || !storeNames.contains(storeName)) {
      throw idbContext.scope.createDomException(
          "NotFoundError",
          ErrorPrefixes.formatForMethod("objectStore", "IDBTransaction")
              + "The specified object store was not found.");
    }
    return objectStoreHandles.computeIfAbsent(
        storeName, unused -> new IdbObjectStore(idbContext, this, store).source.jsObject);
  }

  void removeStoreHandle(String storeName) {
    objectStoreHandles.remove(storeName);
  }

  /**
   * Starts this transaction unless an older one has an overlapping scope. Read-only transactions do
   * not block each other.
   */
  void startIfUnblocked() {
    boolean blocked =
        idbContext.liveTransactions.stream()
            .takeWhile(other -> other != this)
            .anyMatch(
                other ->
                    other.connection.database == connection.database
                        && (other.isWritable() || isWritable())
                        && !Collections.disjoint(other.storeNames, storeNames));
    if (!started && !blocked) {
      started = true;
      pendingRequests.forEach(
          pendingRequest -> taskCancellers.add(idbContext.scheduleTask(pendingRequest.task())));
      commitIfDone();
    }
  }

  boolean isWritable() {
    return !mode.equals("readonly");
  }

  void setFinishListener(Consumer<Boolean> listener) {
    finishListener = listener;
  }

  void requireActive(String errorPrefix) {
    if (!active || finishing) {
      throw idbContext.scope.createDomException(
          "TransactionInactiveError",
          errorPrefix
              + (finishing ? "The transaction has finished." : "The transaction is not active."));
    }
  }

  /** Queues {@code operation}, which returns the result of {@code request} or throws its error. */
  JsValue enqueueRequest(IdbRequest request, String label, Supplier<JsValue> operation) {
    enqueueTask(request, idbContext.createTask(label, () -> executeRequest(request, operation)));
    return request.jsObject;
  }

  /** Queues {@code check}, which has no request. The transaction aborts if it throws. */
  void enqueueCheck(String label, Runnable check) {
    enqueueTask(
        null,
        idbContext.createTask(
            label,
            () -> {
              pendingRequests.remove();
              idbContext.realm.getErrorHandler().runCatching(check, this::abortTransaction);
              commitIfDone();
            }));
  }

  private void enqueueTask(@Nullable IdbRequest request, Job task) {
    pendingRequests.add(new PendingRequest(request, task));
    if (started) {
      taskCancellers.add(idbContext.scheduleTask(task));
    }
    idbContext
        .scope
        .getAgent()
        .getStepRecorder()
        .recordStep((started ? StorageText.REQUEST : StorageText.REQUEST_BLOCKED).toText(), task);
  }

  private void executeRequest(IdbRequest request, Supplier<JsValue> operation) {
    pendingRequests.remove();
    runWhileActive(
        () ->
            idbContext
                .realm
                .getErrorHandler()
                .runCatching(
                    () -> request.fireSuccessEvent(operation.get()),
                    operationError -> {
                      if (request.fireErrorEvent(operationError)) {
                        abortTransaction(operationError);
                      }
                    }));
  }

  /**
   * Runs {@code dispatchEvent} with the transaction active, so that listeners can issue requests.
   * Aborts the transaction if a listener throws.
   */
  void runWhileActive(Runnable dispatchEvent) {
    int initialErrorCount = idbContext.scope.getErrorReporter().getUncaughtErrorCount();
    active = true;
    dispatchEvent.run();
    if (idbContext.scope.getErrorReporter().getUncaughtErrorCount() > initialErrorCount) {
      abortTransaction(
          DomException.createException(
              idbContext.realm, "AbortError", "Uncaught exception in event handler."));
    }
    deactivateTransaction();
  }

  void deactivateTransaction() {
    active = false;
    commitIfDone();
  }

  private void commitIfDone() {
    if (started && !active && !finishing && pendingRequests.isEmpty()) {
      finishing = true;
      scheduleFinishEvent("complete", StorageText.COMMIT);
    }
  }

  void rollBackUnlessFinishing() {
    if (!finishing) {
      undoLog.reversed().forEach(Runnable::run);
    }
  }

  private void abortTransaction(JsValue reason) {
    if (finishing) {
      return;
    }
    rollBackUnlessFinishing();
    finishing = true;
    error = reason;
    taskCancellers.forEach(Runnable::run);
    for (PendingRequest pendingRequest : pendingRequests) {
      pendingRequest.task().removeCard();
      IdbRequest request = pendingRequest.request();
      if (request == null) {
        continue;
      }
      JsValue abortError =
          DomException.createException(
              idbContext.realm,
              "AbortError",
              "The transaction was aborted, so the request cannot be fulfilled.");
      idbContext.scheduleTask(
          idbContext.createTask("error", () -> request.fireErrorEvent(abortError)));
    }
    pendingRequests.clear();
    scheduleFinishEvent("abort", StorageText.ABORT);
  }

  private void scheduleFinishEvent(String eventType, TextKey captionKey) {
    boolean committed = eventType.equals("complete");
    Job task =
        idbContext.createTask(
            "transaction " + eventType,
            () -> {
              idbContext.liveTransactions.remove(this);
              idbContext.eventService.fireEvent(
                  jsObject,
                  committed
                      ? idbContext.eventService.createEvent(eventType)
                      : idbContext.eventService.createEvent(eventType).markBubbling());
              idbContext.eventService.removeAllListeners(jsObject);
              finishListener.accept(committed);
              idbContext.resumeBlockedOperations();
            });
    idbContext.scheduleTask(task);
    idbContext.scope.getAgent().getStepRecorder().recordStep(captionKey.toText(), task);
  }

  @Override
  public JsValue getEventParent(DomEvent event) {
    return connection.jsObject;
  }

  @Override
  public String getTargetName() {
    return "transaction";
  }
}
