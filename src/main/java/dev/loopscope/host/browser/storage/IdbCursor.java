package dev.loopscope.host.browser.storage;

import static java.util.Objects.requireNonNull;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.binding.HostInterface;
import java.util.Comparator;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** https://w3c.github.io/IndexedDB/#cursor-interface */
final class IdbCursor {
  private final IdbSource source;
  private final Realm realm;
  private final IdbRequest request;
  private final IdbKeyRange range;
  private final String direction;
  private final JsValue jsObject;
  private IdbSource.@Nullable Entry currentEntry;
  private JsValue value;

  /** False while the cursor is being iterated, and after its end. */
  private boolean hasValue;

  IdbCursor(IdbSource source, HostCall call) {
    this.source = source;
    realm = source.idbContext.realm;
    range = source.parseQuery(call.getArgument(0), "openCursor", false);
    direction = ArgumentConverters.toOptionalString(call.getArgument(1), "next");
    if (!direction.matches("(next|prev)(unique)?")) {
      throw call.createTypeError(
          "The provided value '"
              + direction
              + "' is not a valid enum value of type IDBCursorDirection.");
    }
    request = new IdbRequest(source.idbContext, source.jsObject, source.store.transaction);
    jsObject = source.idbContext.createJsObject("IDBCursorWithValue", this);
    value = realm.toJsValue(null);
  }

  static JsValue createInterfaceObject(IdbContext idbContext) {
    return HostInterface.define(idbContext.realm, "IDBCursorWithValue")
        .addMembers(
            prototype ->
                prototype
                    .defineGetter(
                        "key",
                        call -> getPeer(call).getCurrentEntry().key().toJsValue(idbContext.realm))
                    .defineGetter("primaryKey", call -> getPeer(call).getPrimaryKey())
                    .defineGetter("value", call -> getPeer(call).value)
                    .defineGetter("direction", call -> getPeer(call).direction)
                    .defineGetter("source", call -> getPeer(call).source.jsObject)
                    .defineGetter("request", call -> getPeer(call).request.jsObject)
                    .defineVoidMethod("cursor.continue", call -> getPeer(call).continueCursor(call))
                    .defineVoidMethod("cursor.advance", call -> getPeer(call).advanceCursor(call))
                    .defineMethod(
                        "cursor.delete",
                        call ->
                            getPeer(call)
                                .requireValue(call)
                                .source
                                .store
                                .deleteRecords("delete", getPeer(call).getPrimaryKey()))
                    .defineMethod(
                        "cursor.update",
                        call -> getPeer(call).requireValue(call).updateRecord(call)))
        .build();
  }

  private static IdbCursor getPeer(HostCall call) {
    return call.getPeer(IdbCursor.class);
  }

  private IdbSource.Entry getCurrentEntry() {
    return requireNonNull(currentEntry);
  }

  private JsValue getPrimaryKey() {
    return getCurrentEntry().primaryKey().toJsValue(realm);
  }

  private IdbCursor requireValue(HostCall call) {
    source.store.transaction.requireActive(call.getErrorPrefix());
    if (!hasValue) {
      throw source.idbContext.scope.createDomException(
          "InvalidStateError",
          call.getErrorPrefix() + "The cursor is being iterated or has iterated past its end.");
    }
    return this;
  }

  private JsValue updateRecord(HostCall call) {
    JsValue newValue = call.getArgument(0);
    if (source.store.hasKeyPath()
        && !IdbKey.of(IdbKey.evaluateKeyPath(newValue, source.store.keyPath))
            .equals(Optional.of(getCurrentEntry().primaryKey()))) {
      throw source.idbContext.scope.createDomException(
          "DataError",
          call.getErrorPrefix()
              + "The effective object store of this cursor uses in-line keys and evaluating the key path of the value parameter results in a different value than the cursor's effective key.");
    }
    return source.store.addOrPut(
        "put", newValue, source.store.hasKeyPath() ? realm.toJsValue(null) : getPrimaryKey());
  }

  private void continueCursor(HostCall call) {
    requireValue(call);
    IdbKey targetKey = call.getArgument(0).isNullish() ? null : source.idbContext.parseKey(call, 0);
    if (targetKey != null && compareKeys(targetKey, getCurrentEntry().key()) <= 0) {
      throw source.idbContext.scope.createDomException(
          "DataError",
          call.getErrorPrefix()
              + "The parameter is "
              + (isForward() ? "less" : "greater")
              + " than or equal to this cursor's position.");
    }
    requestIteration(1, targetKey);
  }

  private void advanceCursor(HostCall call) {
    double count = call.getArgument(0).asNumber();
    if (!(count > -1 && count < 0x1p32)) {
      throw call.createTypeError("Value is outside the 'unsigned long' value range.");
    }
    if (count < 1) {
      throw call.createTypeError(
          "A count argument with value 0 (zero) was supplied, must be greater than 0.");
    }
    requireValue(call).requestIteration((long) count, null);
  }

  /** Requests a move by {@code advanceCount} entries, among those not before {@code targetKey}. */
  JsValue requestIteration(long advanceCount, @Nullable IdbKey targetKey) {
    hasValue = false;
    request.resetToPending();
    return source.store.transaction.enqueueRequest(
        request, source.formatLabel("cursor"), () -> iterateCursor(advanceCount, targetKey));
  }

  private boolean isForward() {
    return direction.startsWith("next");
  }

  /** Compares two keys in the direction of this cursor. */
  private int compareKeys(IdbKey key, IdbKey otherKey) {
    return isForward() ? key.compareTo(otherKey) : otherKey.compareTo(key);
  }

  // https://w3c.github.io/IndexedDB/#iterate-a-cursor
  private JsValue iterateCursor(long advanceCount, @Nullable IdbKey targetKey) {
    Comparator<IdbSource.Entry> comparator =
        direction.endsWith("unique")
            ? Comparator.comparing(IdbSource.Entry::key)
            : IdbSource.ENTRY_COMPARATOR;
    // Of entries that compare as equal, the set keeps the one with the lowest primary key.
    var entries = new TreeSet<>(isForward() ? comparator : comparator.reversed());
    source.findEntries(range).forEachOrdered(entries::add);
    Optional<IdbSource.Entry> nextEntry =
        (currentEntry == null ? entries : entries.tailSet(currentEntry, false))
            .stream()
                .filter(entry -> targetKey == null || compareKeys(entry.key(), targetKey) >= 0)
                .skip(advanceCount - 1)
                .findFirst();
    if (nextEntry.isEmpty()) {
      return realm.getValues().getNull();
    }
    hasValue = true;
    currentEntry = nextEntry.get();
    value = currentEntry.value().deserializeValue(realm);
    return jsObject;
  }
}
