package dev.loopscope.host.browser.storage;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.binding.ErrorPrefixes;
import dev.loopscope.host.browser.core.WebIdlSupport;
import dev.loopscope.text.StorageText;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** https://w3c.github.io/IndexedDB/#database-interface */
final class IdbConnection {
  final JsValue jsObject;
  final StoredDatabase database;
  final long version;

  /**
   * The upgrade transaction, in which object stores can be created and deleted, or null if none is
   * running.
   */
  @Nullable IdbTransaction upgradeTransaction;

  final IdbContext idbContext;

  IdbConnection(IdbContext idbContext, StoredDatabase database, long version) {
    this.idbContext = idbContext;
    this.database = database;
    this.version = version;
    jsObject = idbContext.createJsObject("IDBDatabase", this);
    idbContext.openConnections.add(this);
  }

  static JsValue createInterfaceObject(IdbContext idbContext) {
    JsValue interfaceObject =
        WebIdlSupport.createNonConstructibleEventTarget(
            idbContext.realm, "IDBDatabase", "abort", "close", "error", "versionchange");
    interfaceObject
        .get("prototype")
        .defineGetter("name", call -> getPeer(call).database.name)
        .defineGetter("version", call -> getPeer(call).version)
        .defineGetter(
            "objectStoreNames",
            call -> idbContext.createDomStringList(getPeer(call).database.stores.keySet()))
        .defineMethod(
            "db.createObjectStore",
            call ->
                getPeer(call)
                    .createObjectStore(call.getArgument(0).asString(), call.getArgument(1)))
        .defineVoidMethod(
            "db.deleteObjectStore",
            call -> getPeer(call).deleteObjectStore(call.getArgument(0).asString()))
        .defineMethod(
            "db.transaction",
            call ->
                getPeer(call)
                    .createTransaction(
                        call.getArgument(0),
                        ArgumentConverters.toOptionalString(call.getArgument(1), "readonly")))
        .defineVoidMethod("db.close", call -> getPeer(call).close());
    return interfaceObject;
  }

  private static IdbConnection getPeer(HostCall call) {
    return call.getPeer(IdbConnection.class);
  }

  private JsValue createObjectStore(String storeName, JsValue options) {
    IdbTransaction transaction = requireUpgradeTransaction(formatErrorPrefix("createObjectStore"));
    if (database.stores.containsKey(storeName)) {
      throw idbContext.scope.createDomException(
          "ConstraintError",
          formatErrorPrefix("createObjectStore")
              + "An object store with the specified name already exists.");
    }
    JsValue keyPath =
        options.get("keyPath").isUndefined()
            ? idbContext.realm.getValues().getNull()
            : options.get("keyPath");
    database.stores.put(
        storeName,
        new StoredDatabase.Store(
            storeName,
            StoredDatabase.serializeValue(keyPath, ""),
            options.get("autoIncrement").isTruthy()));
    transaction.undoLog.add(() -> database.stores.remove(storeName));
    return transaction.getObjectStore(storeName);
  }

  private void deleteObjectStore(String storeName) {
    IdbTransaction transaction = requireUpgradeTransaction(formatErrorPrefix("deleteObjectStore"));
    StoredDatabase.Store store = database.stores.remove(storeName);
    if (store == null) {
      throw idbContext.scope.createDomException(
          "NotFoundError",
          formatErrorPrefix("deleteObjectStore") + "The specified object store was not found.");
    }
    transaction.removeStoreHandle(storeName);
    transaction.undoLog.add(() -> database.stores.put(storeName, store));
  }

  IdbTransaction requireUpgradeTransaction(String errorPrefix) {
    if (upgradeTransaction == null) {
      throw idbContext.scope.createDomException(
          "InvalidStateError",
          errorPrefix + "The database is not running a version change transaction.");
    }
    upgradeTransaction.requireActive(errorPrefix);
    return upgradeTransaction;
  }

  private JsValue createTransaction(JsValue storeNamesArgument, String mode) {
    String errorPrefix = formatErrorPrefix("transaction");
    if (upgradeTransaction != null && idbContext.liveTransactions.contains(upgradeTransaction)) {
      throw idbContext.scope.createDomException(
          "InvalidStateError", errorPrefix + "A version change transaction is running.");
    }
    if (!idbContext.openConnections.contains(this)) {
      throw idbContext.scope.createDomException(
          "InvalidStateError", errorPrefix + "The database connection is closing.");
    }
    var storeNames = new TreeSet<String>();
    (storeNamesArgument.isObject() ? storeNamesArgument.asList() : List.of(storeNamesArgument))
        .forEach(storeNameValue -> storeNames.add(storeNameValue.asString()));
    if (!database.stores.keySet().containsAll(storeNames)) {
      throw idbContext.scope.createDomException(
          "NotFoundError", errorPrefix + "One of the specified object stores was not found.");
    }
    if (!mode.matches("readonly|readwrite")) {
      throw idbContext
          .realm
          .getErrorHandler()
          .createException(
              "TypeError",
              errorPrefix
                  + "The provided value '"
                  + mode
                  + "' is not a valid enum value of type IDBTransactionMode.");
    }
    var transaction = new IdbTransaction(idbContext, this, storeNames, mode);
    idbContext.scope.loop().runAfterCheckpoint(transaction::deactivateTransaction);
    idbContext.scope.getAgent().getStepRecorder().recordStep(StorageText.TRANSACTION.toText());
    return transaction.jsObject;
  }

  void close() {
    idbContext.openConnections.remove(this);
    idbContext.resumeBlockedOperations();
  }

  private static String formatErrorPrefix(String methodName) {
    return ErrorPrefixes.formatForMethod(methodName, "IDBDatabase");
  }
}
