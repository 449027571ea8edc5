package dev.loopscope.host.browser.storage;

import static java.util.Objects.requireNonNull;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.host.binding.DomException;
import dev.loopscope.host.binding.ErrorPrefixes;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.browser.core.GlobalScope;
import dev.loopscope.host.events.DomEvent;
import dev.loopscope.host.events.EventInterface;
import dev.loopscope.loop.Job;
import dev.loopscope.text.StorageText;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** https://w3c.github.io/IndexedDB/#factory-interface: the {@code indexedDB} global. */
public final class IdbFactory {
  private final IdbContext idbContext;
  private final Map<String, StoredDatabase> databases;

  /**
   * The queue of open and delete requests for each database name. The head of a queue is in
   * progress.
   */
  private final Map<String, Deque<Job>> connectionQueues = new HashMap<>();

  private record DatabaseRegistry(Map<String, StoredDatabase> databases) {}

  private IdbFactory(GlobalScope scope) {
    idbContext =
        scope.realm().getServices().getOrCreate(IdbContext.class, realm -> new IdbContext(scope));
    databases =
        scope
            .origin()
            .getOrCreateShared(DatabaseRegistry.class, () -> new DatabaseRegistry(new HashMap<>()))
            .databases();
  }

  public static void installApi(GlobalScope scope) {
    scope
        .getGlobalObject()
        .defineLazyProperty("indexedDB", () -> new IdbFactory(scope).createJsObject());
    for (String interfaceName :
        List.of(
            "IDBRequest",
            "IDBTransaction",
            "IDBDatabase",
            "IDBObjectStore",
            "IDBIndex",
            "IDBKeyRange",
            "IDBCursorWithValue")) {
      scope
          .getGlobalObject()
          .defineLazyProperty(
              interfaceName,
              () ->
                  scope
                      .realm()
                      .getServices()
                      .getOrCreate(IdbContext.class, realm -> new IdbContext(scope))
                      .getInterfaceObject(interfaceName));
    }
  }

  private JsValue createJsObject() {
    return HostInterface.define(idbContext.realm, "IDBFactory")
        .addMembers(
            prototype ->
                prototype
                    .defineMethod("indexedDB.open", this::openDatabase)
                    .defineMethod("indexedDB.deleteDatabase", this::deleteDatabase)
                    .defineMethod(
                        "indexedDB.cmp",
                        call ->
                            Integer.signum(
                                idbContext
                                    .parseKey(call, 0)
                                    .compareTo(idbContext.parseKey(call, 1)))))
        .buildInstance();
  }

  private JsValue openDatabase(HostCall call) {
    String databaseName = call.getArgument(0).asString();
    long requestedVersion =
        call.getArgument(1).isUndefined() ? 0 : (long) call.getArgument(1).asNumber();
    if (requestedVersion < 1 && !call.getArgument(1).isUndefined()) {
      throw idbContext
          .realm
          .getErrorHandler()
          .createException(
              "TypeError",
              ErrorPrefixes.formatForMethod("open", "IDBFactory")
                  + "The version provided must not be 0.");
    }
    return enqueueRequest(
        "open",
        databaseName,
        (request, database) -> openConnection(request, database, requestedVersion));
  }

  private void openConnection(IdbRequest request, StoredDatabase database, long requestedVersion) {
    long targetVersion = requestedVersion > 0 ? requestedVersion : Math.max(1, database.version);
    if (targetVersion > database.version) {
      runWithExclusiveAccess(
          request,
          database,
          targetVersion,
          () -> upgradeDatabase(request, database, targetVersion));
      return;
    }
    if (targetVersion == database.version) {
      request.fireSuccessEvent(new IdbConnection(idbContext, database, targetVersion).jsObject);
    } else {
      request.fireErrorEvent(
          DomException.createException(
              idbContext.realm,
              "VersionError",
              "The requested version (%d) is less than the existing version (%d)."
                  .formatted(targetVersion, database.version)));
    }
    advanceConnectionQueue(database);
  }

  // https://w3c.github.io/IndexedDB/#upgrade-transaction-steps
  private void upgradeDatabase(IdbRequest request, StoredDatabase database, long newVersion) {
    long oldVersion = database.version;
    var connection = new IdbConnection(idbContext, database, newVersion);
    var transaction =
        new IdbTransaction(idbContext, connection, database.stores.keySet(), "versionchange");
    database.version = newVersion;
    transaction.undoLog.add(() -> database.version = oldVersion);
    connection.upgradeTransaction = transaction;
    request.transaction = transaction;
    request.setResult(connection.jsObject);
    transaction.setFinishListener(
        committed ->
            idbContext.scheduleTask(
                idbContext.createTask(
                    "open " + database.name,
                    () -> onUpgradeFinished(request, connection, committed))));
    transaction.runWhileActive(
        () ->
            idbContext.eventService.fireEvent(
                request.jsObject,
                createVersionChangeEvent("upgradeneeded", oldVersion, newVersion)));
  }

  private void onUpgradeFinished(IdbRequest request, IdbConnection connection, boolean committed) {
    connection.upgradeTransaction = null;
    request.transaction = null;
    if (committed) {
      request.fireSuccessEvent(connection.jsObject);
    } else {
      connection.close();
      request.fireErrorEvent(
          DomException.createException(
              idbContext.realm,
              "AbortError",
              "Version change transaction was aborted in upgradeneeded event handler."));
    }
    advanceConnectionQueue(connection.database);
  }

  private JsValue deleteDatabase(HostCall call) {
    String databaseName = call.getArgument(0).asString();
    return enqueueRequest(
        "delete",
        databaseName,
        (request, database) ->
            runWithExclusiveAccess(
                request,
                database,
                idbContext.realm.getValues().getNull(),
                () -> {
                  databases.remove(databaseName);
                  request.fireSuccessEvent(null);
                  advanceConnectionQueue(database);
                }));
  }

  /**
   * Fires {@code versionchange} at the open connections to {@code database} and runs {@code action}
   * once they have closed.
   */
  private void runWithExclusiveAccess(
      IdbRequest request, StoredDatabase database, Object newVersion, Runnable action) {
    if (Stream.concat(
            getOpenConnections(database).stream(),
            idbContext.liveTransactions.stream().map(transaction -> transaction.connection))
        .anyMatch(
            connection -> connection.database == database && connection.idbContext != idbContext)) {
      throw idbContext
          .scope
          .getAgent()
          .abortAsUnsupported("IndexedDB: versionchange across threads");
    }
    getOpenConnections(database)
        .forEach(
            otherConnection ->
                idbContext.eventService.fireEvent(
                    otherConnection.jsObject,
                    createVersionChangeEvent("versionchange", database.version, newVersion)));
    if (!getOpenConnections(database).isEmpty()) {
      idbContext.eventService.fireEvent(
          request.jsObject, createVersionChangeEvent("blocked", database.version, newVersion));
    }
    if (isDatabaseUnused(database)) {
      action.run();
    } else {
      Job task = idbContext.createTask("open " + database.name, action);
      scheduleWhenUnused(database, task);
      idbContext
          .scope
          .getAgent()
          .getStepRecorder()
          .recordStep(StorageText.OPEN_BLOCKED.toText(), task);
    }
  }

  private void scheduleWhenUnused(StoredDatabase database, Job task) {
    if (isDatabaseUnused(database)) {
      idbContext.scheduleTask(task);
    } else {
      idbContext.addReleaseListener(() -> scheduleWhenUnused(database, task));
    }
  }

  private boolean isDatabaseUnused(StoredDatabase database) {
    return getOpenConnections(database).isEmpty()
        && idbContext.liveTransactions.stream()
            .noneMatch(transaction -> transaction.connection.database == database);
  }

  private List<IdbConnection> getOpenConnections(StoredDatabase database) {
    return idbContext.openConnections.stream()
        .filter(connection -> connection.database == database)
        .toList();
  }

  private DomEvent createVersionChangeEvent(String eventType, long oldVersion, Object newVersion) {
    return idbContext
        .eventService
        .createEvent(EventInterface.VERSION_CHANGE, eventType)
        .withAttribute("oldVersion", oldVersion)
        .withAttribute("newVersion", newVersion);
  }

  private JsValue enqueueRequest(
      String operationName, String databaseName, BiConsumer<IdbRequest, StoredDatabase> action) {
    var request = new IdbRequest(idbContext, idbContext.realm.getValues().getNull(), null);
    Job task =
        idbContext.createTask(
            operationName + " " + databaseName,
            () ->
                action.accept(
                    request, databases.computeIfAbsent(databaseName, StoredDatabase::new)));
    Deque<Job> connectionQueue =
        connectionQueues.computeIfAbsent(databaseName, unused -> new ArrayDeque<>());
    connectionQueue.add(task);
    if (connectionQueue.size() == 1) {
      idbContext.scheduleOpenTask(task);
    }
    idbContext.scope.getAgent().getStepRecorder().recordStep(StorageText.REQUEST.toText(), task);
    return request.jsObject;
  }

  private void advanceConnectionQueue(StoredDatabase database) {
    Deque<Job> connectionQueue = requireNonNull(connectionQueues.get(database.name));
    connectionQueue.remove();
    if (!connectionQueue.isEmpty()) {
      idbContext.scheduleOpenTask(connectionQueue.element());
    }
  }
}
