package dev.loopscope.host.browser.storage;

import static java.util.Objects.requireNonNull;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.values.SerializedValue;
import dev.loopscope.host.binding.ErrorPrefixes;
import dev.loopscope.host.binding.HostInterface;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The source of a read request in a transaction: an object store or one of its indexes. */
final class IdbSource {
  static final Comparator<Entry> ENTRY_COMPARATOR =
      Comparator.comparing(Entry::key).thenComparing(Entry::primaryKey);

  final IdbContext idbContext;
  final IdbObjectStore store;
  final JsValue jsObject;
  private final StoredDatabase.@Nullable Index index;

  /** A record with the {@code key} by which this source sorts it. */
  record Entry(IdbKey key, IdbKey primaryKey, SerializedValue value) {}

  IdbSource(IdbContext idbContext, IdbObjectStore store, StoredDatabase.@Nullable Index index) {
    this.idbContext = idbContext;
    this.store = store;
    this.index = index;
    jsObject = idbContext.createJsObject(getInterfaceName(), this);
  }

  static JsValue createIndexInterfaceObject(IdbContext idbContext) {
    return HostInterface.define(idbContext.realm, "IDBIndex")
        .addMembers(
            prototype ->
                defineReadMethods(prototype, "index")
                    .defineGetter("name", call -> getIndex(call).name())
                    .defineGetter(
                        "keyPath",
                        call -> getIndex(call).keyPath().deserializeValue(idbContext.realm))
                    .defineGetter("unique", call -> getIndex(call).unique())
                    .defineGetter("multiEntry", call -> getIndex(call).multiEntry())
                    .defineGetter(
                        "objectStore", call -> call.getPeer(IdbSource.class).store.source.jsObject))
        .build();
  }

  private static StoredDatabase.Index getIndex(HostCall call) {
    return requireNonNull(call.getPeer(IdbSource.class).index);
  }

  /** Defines on {@code prototype} the read methods shared by object stores and indexes. */
  static JsValue defineReadMethods(JsValue prototype, String receiverName) {
    Realm realm = prototype.getRealm();
    Function<Entry, JsValue> toValue = entry -> entry.value().deserializeValue(realm);
    Function<Entry, JsValue> toPrimaryKey = entry -> entry.primaryKey().toJsValue(realm);
    defineReadMethod(
        prototype,
        receiverName,
        "get",
        true,
        matches -> matches.findFirst().map(toValue).orElse(null));
    defineReadMethod(
        prototype,
        receiverName,
        "getKey",
        true,
        matches -> matches.findFirst().map(toPrimaryKey).orElse(null));
    defineReadMethod(
        prototype, receiverName, "getAll", false, matches -> matches.map(toValue).toList());
    defineReadMethod(
        prototype,
        receiverName,
        "getAllKeys",
        false,
        matches -> matches.map(toPrimaryKey).toList());
    defineReadMethod(prototype, receiverName, "count", false, Stream::count);
    return prototype.defineMethod(
        receiverName + ".openCursor",
        call -> new IdbCursor(call.getPeer(IdbSource.class), call).requestIteration(1, null));
  }

  private static void defineReadMethod(
      JsValue prototype,
      String receiverName,
      String methodName,
      boolean requiresKey,
      Function<Stream<Entry>, @Nullable Object> resultMapper) {
    prototype.defineMethod(
        receiverName + "." + methodName,
        call -> {
          IdbSource source = call.getPeer(IdbSource.class);
          if (methodName.startsWith("getAll") && isOptionsObject(call.getArgument(0))) {
            throw source.idbContext.realm.getAgent().abortAsUnsupported(methodName + "(options)");
          }
          IdbKeyRange range = source.parseQuery(call.getArgument(0), methodName, requiresKey);
          long maxCount =
              call.getArgument(1).asInt32() > 0 ? call.getArgument(1).asInt32() : Long.MAX_VALUE;
          return source.createRequest(
              methodName,
              () ->
                  source.idbContext.realm.toJsValue(
                      resultMapper.apply(source.findEntries(range).limit(maxCount))));
        });
  }

  private static boolean isOptionsObject(JsValue argument) {
    return argument.isObject()
        && argument.getPeer(IdbKeyRange.class) == null
        && IdbKey.of(argument).isEmpty();
  }

  /** Checks that the transaction is active and converts {@code queryArgument} to a range. */
  IdbKeyRange parseQuery(JsValue queryArgument, String methodName, boolean requiresKey) {
    store.transaction.requireActive(formatErrorPrefix(methodName));
    if (queryArgument.isNullish() && requiresKey) {
      throw idbContext.scope.createDomException(
          "DataError", formatErrorPrefix(methodName) + "No key or key range specified.");
    }
    IdbKeyRange range =
        queryArgument.isNullish()
            ? IdbKeyRange.UNBOUNDED
            : queryArgument.getPeer(IdbKeyRange.class);
    return range != null
        ? range
        : IdbKeyRange.of(idbContext.parseKey(queryArgument, formatErrorPrefix(methodName)));
  }

  JsValue createRequest(String methodName, Supplier<JsValue> operation) {
    return store.transaction.enqueueRequest(
        new IdbRequest(idbContext, jsObject, store.transaction),
        formatLabel(methodName),
        operation);
  }

  String formatLabel(String methodName) {
    return store.storeData.name + "." + methodName;
  }

  Stream<Entry> findEntries(IdbKeyRange range) {
    NavigableMap<IdbKey, SerializedValue> records = store.storeData.records;
    if (index == null) {
      return range.selectRecords(records).entrySet().stream()
          .map(
              storedRecord ->
                  new Entry(storedRecord.getKey(), storedRecord.getKey(), storedRecord.getValue()));
    }
    return records.entrySet().stream()
        .flatMap(
            storedRecord ->
                extractIndexKeys(storedRecord.getValue()).stream()
                    .map(key -> new Entry(key, storedRecord.getKey(), storedRecord.getValue())))
        .filter(entry -> range.containsKey(entry.key()))
        .sorted(ENTRY_COMPARATOR);
  }

  /** Returns the index keys of {@code value} in this index. */
  List<IdbKey> extractIndexKeys(SerializedValue value) {
    StoredDatabase.Index sourceIndex = requireNonNull(index);
    JsValue keyValue =
        IdbKey.evaluateKeyPath(
            value.deserializeValue(idbContext.realm),
            sourceIndex.keyPath().deserializeValue(idbContext.realm));
    return (sourceIndex.multiEntry() && keyValue.isArray() ? keyValue.asList() : List.of(keyValue))
        .stream().flatMap(candidateKey -> IdbKey.of(candidateKey).stream()).distinct().toList();
  }

  String formatErrorPrefix(String methodName) {
    return ErrorPrefixes.formatForMethod(methodName, getInterfaceName());
  }

  private String getInterfaceName() {
    return index == null ? "IDBObjectStore" : "IDBIndex";
  }
}
