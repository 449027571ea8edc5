package dev.loopscope.host.browser.storage;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.browser.core.GlobalScope;
import dev.loopscope.host.browser.core.TaskSource;
import dev.loopscope.host.browser.core.WebIdlSupport;
import dev.loopscope.host.events.EventService;
import dev.loopscope.loop.Job;
import dev.loopscope.loop.Latency;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.StorageText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.SourceSpan;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The IndexedDB state of one realm: its interface objects and the scheduling order of its
 * transactions.
 */
final class IdbContext {
  /** MODEL: the database backend is another process, which responds to requests in order. */
  private static final Latency REQUEST_LATENCY = Latency.ofRange(1, 1, 10, IdbContext.class);

  /** Opening or deleting a database can also wait for the disk. */
  private static final Latency OPEN_LATENCY = Latency.ofRange(1, 1, 50, IdbContext.class);

  final GlobalScope scope;
  final Realm realm;
  final EventService eventService;

  /** The unfinished transactions of all threads, in creation order. */
  final List<IdbTransaction> liveTransactions;

  /** The open connections of all threads. */
  final List<IdbConnection> openConnections;

  private final Map<String, JsValue> interfaceObjects = new HashMap<>();
  private final List<Runnable> releaseListeners = new ArrayList<>();

  private record OriginState(List<IdbTransaction> transactions, List<IdbConnection> connections) {}

  IdbContext(GlobalScope scope) {
    this.scope = scope;
    realm = scope.realm();
    eventService = scope.getEventService();
    OriginState originState =
        scope
            .origin()
            .getOrCreateShared(
                OriginState.class, () -> new OriginState(new ArrayList<>(), new ArrayList<>()));
    liveTransactions = originState.transactions();
    openConnections = originState.connections();
    scope.loop().runOnExit(this::releaseDatabases);
  }

  /** Rolls back the transactions of this thread, which has exited, and closes its connections. */
  private void releaseDatabases() {
    openConnections.removeIf(connection -> connection.idbContext == this);
    liveTransactions.stream()
        .filter(transaction -> transaction.connection.idbContext == this)
        .forEach(IdbTransaction::rollBackUnlessFinishing);
    if (liveTransactions.removeIf(transaction -> transaction.connection.idbContext == this)) {
      List.copyOf(liveTransactions).forEach(this::resumeTransaction);
    }
  }

  /** Converts the argument of {@code call} at {@code argumentIndex} to a key. */
  IdbKey parseKey(HostCall call, int argumentIndex) {
    return parseKey(call.getArgument(argumentIndex), call.getErrorPrefix());
  }

  /** Converts {@code value} to a key, or throws a {@code DataError} with {@code errorPrefix}. */
  IdbKey parseKey(JsValue value, String errorPrefix) {
    return IdbKey.of(value)
        .orElseThrow(
            () ->
                scope.createDomException(
                    "DataError", errorPrefix + "The parameter is not a valid key."));
  }

  JsValue getInterfaceObject(String interfaceName) {
    JsValue interfaceObject = interfaceObjects.get(interfaceName);
    if (interfaceObject == null) {
      interfaceObject =
          switch (interfaceName) {
            case "IDBRequest" -> IdbRequest.createInterfaceObject(this);
            case "IDBTransaction" -> IdbTransaction.createInterfaceObject(this);
            case "IDBDatabase" -> IdbConnection.createInterfaceObject(this);
            case "IDBObjectStore" -> IdbObjectStore.createInterfaceObject(this);
            case "IDBIndex" -> IdbSource.createIndexInterfaceObject(this);
            case "IDBKeyRange" -> IdbKeyRange.createInterfaceObject(this);
            default -> IdbCursor.createInterfaceObject(this);
          };
      interfaceObjects.put(interfaceName, HostInterface.complete(interfaceName, interfaceObject));
    }
    return interfaceObject;
  }

  JsValue createJsObject(String interfaceName, Object peer) {
    return WebIdlSupport.createInstance(getInterfaceObject(interfaceName)).withPeer(peer);
  }

  /**
   * Creates a database task, whose card stays in the Web APIs pane until {@link #scheduleTask}
   * queues it.
   */
  Job createTask(String label, Runnable action) {
    return scope
        .getAgent()
        .createJob(
            Card.Kind.TASK,
            LocalizableText.ofLiteral(label),
            StorageText.ORIGIN.toText(),
            SourceSpan.NONE,
            action)
        .moveTo(CardLocation.APIS);
  }

  /** Queues {@code task} after the backend latency and returns an action that cancels it. */
  Runnable scheduleTask(Job task) {
    return scheduleTask(task, REQUEST_LATENCY);
  }

  /** Queues the {@code task} of a request that opens or deletes a database. */
  void scheduleOpenTask(Job task) {
    scheduleTask(task, OPEN_LATENCY);
  }

  private Runnable scheduleTask(Job task, Latency latency) {
    return scope
        .loop()
        .queueTaskAfter(
            TaskSource.DATABASE_ACCESS, latency, task, StorageText.REQUEST_COMPLETED.toText());
  }

  /**
   * Runs {@code listener} once, after the next transaction finishes or the next connection closes.
   */
  void addReleaseListener(Runnable listener) {
    releaseListeners.add(listener);
  }

  /** Starts {@code transaction} if it is no longer blocked, on the thread that owns it. */
  private void resumeTransaction(IdbTransaction transaction) {
    IdbContext owner = transaction.connection.idbContext;
    if (owner == this) {
      transaction.startIfUnblocked();
    } else {
      owner
          .scope
          .getAgent()
          .getClock()
          .scheduleAt(scope.getAgent().getClock().getNanos(), transaction::startIfUnblocked);
    }
  }

  void resumeBlockedOperations() {
    List.copyOf(liveTransactions).forEach(this::resumeTransaction);
    List<Runnable> listeners = List.copyOf(releaseListeners);
    releaseListeners.clear();
    listeners.forEach(Runnable::run);
  }

  /** Creates a {@code DOMStringList} of {@code names}. */
  JsValue createDomStringList(Collection<String> names) {
    JsValue stringList = realm.toJsValue(List.copyOf(names));
    return stringList
        .defineProperty("contains", stringList.get("includes"))
        .defineProperty("item", stringList.get("at"));
  }
}
