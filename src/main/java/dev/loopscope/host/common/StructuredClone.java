package dev.loopscope.host.common;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.values.SerializedValue;
import dev.loopscope.host.binding.DomException;
import dev.loopscope.host.binding.NodeErrorFactory;
import java.util.List;

/** Implements {@code structuredClone} and the serialization used by messaging and IndexedDB. */
public final class StructuredClone {
  private StructuredClone() {}

  static void installApi(Realm realm) {

    realm
        .getGlobalObject()
        .defineMethod(
            "structuredClone",
            call -> {
              if (call.getArgumentCount() == 0) {
                throw new NodeErrorFactory(realm)
                    .createException(
                        "TypeError", "ERR_MISSING_ARGS", "The value argument must be specified");
              }
              return serializeValue(
                      call.getArgument(0),
                      call.getArgument(1).get("transfer"),
                      call.getErrorPrefix())
                  .deserializeValue(realm);
            });
  }

  /**
   * Serializes {@code value} into a realm-independent form, or throws a {@code DataCloneError}.
   *
   * @param transfer an array, an object with a {@code transfer} array, or undefined
   * @param messagePrefix the prefix of the error message
   */
  public static SerializedValue serializeValue(
      JsValue value, JsValue transfer, String messagePrefix) {
    List<JsValue> transferList =
        (transfer.isArray() ? transfer : transfer.get("transfer")).asList();
    return SerializedValue.of(
        value,
        transferList,
        reason ->
            DomException.createException(value.getRealm(), "DataCloneError", messagePrefix + reason)
                .toException());
  }
}
