package dev.loopscope.host.browser.storage;

import static java.util.Objects.requireNonNullElse;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.values.SerializedValue;
import dev.loopscope.host.binding.HostInterface;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * https://w3c.github.io/IndexedDB/#object-store-interface: the operations that modify an object
 * store.
 */
final class IdbObjectStore {
  final IdbTransaction transaction;
  final StoredDatabase.Store storeData;
  final IdbSource source;
  private final IdbContext idbContext;
  final JsValue keyPath;

  /** The new unique indexes that do not yet apply, because older requests are pending. */
  private final Set<String> unbuiltIndexNames = new HashSet<>();

  IdbObjectStore(
      IdbContext idbContext, IdbTransaction transaction, StoredDatabase.Store storeData) {
    this.idbContext = idbContext;
    this.transaction = transaction;
    this.storeData = storeData;
    keyPath = storeData.keyPath.deserializeValue(idbContext.realm);
    source = new IdbSource(idbContext, this, null);
  }

  static JsValue createInterfaceObject(IdbContext idbContext) {
    return HostInterface.define(idbContext.realm, "IDBObjectStore")
        .addMembers(
            prototype ->
                IdbSource.defineReadMethods(prototype, "store")
                    .defineGetter("name", call -> getPeer(call).storeData.name)
                    .defineGetter("keyPath", call -> getPeer(call).keyPath)
                    .defineGetter("autoIncrement", call -> getPeer(call).storeData.autoIncrement)
                    .defineGetter("transaction", call -> getPeer(call).transaction.jsObject)
                    .defineGetter(
                        "indexNames",
                        call ->
                            idbContext.createDomStringList(
                                getPeer(call).storeData.indexes.keySet()))
                    .defineMethod(
                        "store.put",
                        call ->
                            getPeer(call).addOrPut("put", call.getArgument(0), call.getArgument(1)))
                    .defineMethod(
                        "store.add",
                        call ->
                            getPeer(call).addOrPut("add", call.getArgument(0), call.getArgument(1)))
                    .defineMethod(
                        "store.delete",
                        call -> getPeer(call).deleteRecords("delete", call.getArgument(0)))
                    .defineMethod(
                        "store.clear",
                        call ->
                            getPeer(call)
                                .deleteRecords("clear", idbContext.realm.getValues().getNull()))
                    .defineMethod(
                        "store.createIndex",
                        call ->
                            getPeer(call)
                                .createIndex(
                                    call.getArgument(0).asString(),
                                    call.getArgument(1),
                                    call.getArgument(2)))
                    .defineMethod(
                        "store.index",
                        call -> getPeer(call).getIndex(call.getArgument(0).asString())))
        .build();
  }

  private static IdbObjectStore getPeer(HostCall call) {
    return call.getPeer(IdbSource.class).store;
  }

  boolean hasKeyPath() {
    return !keyPath.isNullish();
  }

  JsValue addOrPut(String methodName, JsValue value, JsValue keyArgument) {
    requireWritable(methodName);
    SerializedValue serializedValue =
        StoredDatabase.serializeValue(value, source.formatErrorPrefix(methodName));
    if (hasKeyPath() && !keyArgument.isUndefined()) {
      throw createDataError(
          methodName, "The object store uses in-line keys and the key parameter was provided.");
    }
    JsValue keyValue =
        hasKeyPath()
            ? IdbKey.evaluateKeyPath(serializedValue.deserializeValue(idbContext.realm), keyPath)
            : keyArgument;
    if (keyValue.isUndefined() && !storeData.autoIncrement) {
      throw createDataError(
          methodName,
          hasKeyPath()
              ? "Evaluating the object store's key path did not yield a value."
              : "The object store uses out-of-line keys and has no key generator and the key"
                  + " parameter was not provided.");
    }
    IdbKey validatedKey =
        keyValue.isUndefined()
            ? null
            : idbContext.parseKey(keyValue, source.formatErrorPrefix(methodName));
    return source.createRequest(
        methodName, () -> storeRecord(serializedValue, validatedKey, methodName.equals("put")));
  }

  // https://w3c.github.io/IndexedDB/#store-a-record-into-an-object-store
  private JsValue storeRecord(
      SerializedValue serializedValue, @Nullable IdbKey explicitKey, boolean allowsOverwrite) {
    long previousGeneratorValue = storeData.keyGeneratorValue;
    IdbKey key = requireNonNullElse(explicitKey, IdbKey.of(previousGeneratorValue + 1.0));
    SerializedValue value =
        explicitKey == null && hasKeyPath() ? injectKey(serializedValue, key) : serializedValue;
    if (!allowsOverwrite && storeData.records.containsKey(key)) {
      throw idbContext.scope.createDomException(
          "ConstraintError", "Key already exists in the object store.");
    }
    storeData.indexes.values().stream()
        .filter(index -> index.unique() && !unbuiltIndexNames.contains(index.name()))
        .forEach(index -> requireUnique(index, key, value));
    storeData.keyGeneratorValue =
        key.type() == IdbKey.Type.NUMBER
            ? Math.max(previousGeneratorValue, (long) key.number())
            : previousGeneratorValue;
    transaction.undoLog.add(() -> storeData.keyGeneratorValue = previousGeneratorValue);
    writeRecord(key, value);
    return key.toJsValue(idbContext.realm);
  }

  private SerializedValue injectKey(SerializedValue value, IdbKey key) {
    JsValue root = value.deserializeValue(idbContext.realm);
    List<String> identifiers = List.of(keyPath.asString().split("\\.", -1));
    JsValue parentObject = root;
    for (String identifier : identifiers.subList(0, identifiers.size() - 1)) {
      parentObject =
          (parentObject.hasProperty(identifier)
                  ? parentObject
                  : parentObject.set(identifier, idbContext.realm.getValues().createObject()))
              .get(identifier);
    }
    parentObject.set(identifiers.getLast(), key.toJsValue(idbContext.realm));
    return StoredDatabase.serializeValue(root, "");
  }

  private void requireUnique(StoredDatabase.Index index, IdbKey key, SerializedValue value) {
    var indexSource = new IdbSource(idbContext, this, index);
    if (indexSource.extractIndexKeys(value).stream()
        .map(IdbKeyRange::of)
        .flatMap(indexSource::findEntries)
        .anyMatch(entry -> !entry.primaryKey().equals(key))) {
      throw createUniquenessError(index);
    }
  }

  private void requireUniqueKeys(StoredDatabase.Index index) {
    var indexKeys = new HashSet<IdbKey>();
    for (IdbSource.Entry entry :
        new IdbSource(idbContext, this, index).findEntries(IdbKeyRange.UNBOUNDED).toList()) {
      if (!indexKeys.add(entry.key())) {
        throw createUniquenessError(index);
      }
    }
  }

  private RuntimeException createUniquenessError(StoredDatabase.Index index) {
    return idbContext.scope.createDomException(
        "ConstraintError",
        "Unable to add key to index '"
            + index.name()
            + "': at least one key does not satisfy the uniqueness requirements.");
  }

  JsValue deleteRecords(String methodName, JsValue queryArgument) {
    requireWritable(methodName);
    IdbKeyRange range = source.parseQuery(queryArgument, methodName, methodName.equals("delete"));
    return source.createRequest(
        methodName,
        () -> {
          source.findEntries(range).toList().forEach(entry -> writeRecord(entry.key(), null));
          return idbContext.realm.toJsValue(null);
        });
  }

  private void writeRecord(IdbKey key, @Nullable SerializedValue value) {
    SerializedValue oldValue = storeData.records.get(key);
    storeData.records.compute(key, (unusedKey, unusedValue) -> value);
    transaction.undoLog.add(
        () -> storeData.records.compute(key, (unusedKey, unusedValue) -> oldValue));
  }

  private JsValue createIndex(String indexName, JsValue indexKeyPath, JsValue options) {
    transaction.connection.requireUpgradeTransaction(source.formatErrorPrefix("createIndex"));
    var index =
        new StoredDatabase.Index(
            indexName,
            StoredDatabase.serializeValue(indexKeyPath, ""),
            options.get("unique").isTruthy(),
            options.get("multiEntry").isTruthy());
    if (storeData.indexes.putIfAbsent(indexName, index) != null) {
      throw idbContext.scope.createDomException(
          "ConstraintError",
          source.formatErrorPrefix("createIndex")
              + "An index with the specified name already exists.");
    }
    transaction.undoLog.add(() -> storeData.indexes.remove(indexName));
    if (index.unique()) {
      unbuiltIndexNames.add(indexName);
      transaction.enqueueCheck(
          source.formatLabel("createIndex"),
          () -> {
            unbuiltIndexNames.remove(indexName);
            requireUniqueKeys(index);
          });
    }
    return getIndex(indexName);
  }

  private JsValue getIndex(String indexName) {
    StoredDatabase.Index index = storeData.indexes.get(indexName);
    if (index == null) {
      throw idbContext.scope.createDomException(
          "NotFoundError",
          source.formatErrorPrefix("index") + "The specified index was not found.");
    }
    return new IdbSource(idbContext, this, index).jsObject;
  }

  private void requireWritable(String methodName) {
    transaction.requireActive(source.formatErrorPrefix(methodName));
    if (!transaction.isWritable()) {
      throw idbContext.scope.createDomException(
          "ReadOnlyError", source.formatErrorPrefix(methodName) + "The transaction is read-only.");
    }
  }

  private RuntimeException createDataError(String methodName, String message) {
    return idbContext.scope.createDomException(
        "DataError", source.formatErrorPrefix(methodName) + message);
  }
}
