package dev.loopscope.host.binding;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.values.SerializableHostObject;
import java.util.List;
import java.util.function.Function;

/** https://webidl.spec.whatwg.org/#idl-DOMException */
public record DomException(String name, String message) implements SerializableHostObject {
  private record LegacyCode(int number, String name) {}

  private static final List<LegacyCode> LEGACY_CODES =
      List.of(
          new LegacyCode(1, "IndexSizeError"),
          new LegacyCode(3, "HierarchyRequestError"),
          new LegacyCode(4, "WrongDocumentError"),
          new LegacyCode(5, "InvalidCharacterError"),
          new LegacyCode(7, "NoModificationAllowedError"),
          new LegacyCode(8, "NotFoundError"),
          new LegacyCode(9, "NotSupportedError"),
          new LegacyCode(10, "InUseAttributeError"),
          new LegacyCode(11, "InvalidStateError"),
          new LegacyCode(12, "SyntaxError"),
          new LegacyCode(13, "InvalidModificationError"),
          new LegacyCode(14, "NamespaceError"),
          new LegacyCode(15, "InvalidAccessError"),
          new LegacyCode(17, "TypeMismatchError"),
          new LegacyCode(18, "SecurityError"),
          new LegacyCode(19, "NetworkError"),
          new LegacyCode(20, "AbortError"),
          new LegacyCode(21, "URLMismatchError"),
          new LegacyCode(22, "QuotaExceededError"),
          new LegacyCode(23, "TimeoutError"),
          new LegacyCode(24, "InvalidNodeTypeError"),
          new LegacyCode(25, "DataCloneError"));

  public static void installApi(Realm realm) {
    realm.getGlobalObject().defineLazyProperty("DOMException", () -> createClass(realm));
  }

  /** Creates a {@code DOMException} with {@code name}, such as {@code AbortError}. */
  public static JsValue createException(Realm realm, String name, String message) {
    return new DomException(name, message)
        .createErrorObject(realm.getIntrinsic("DOMException.prototype"));
  }

  private static JsValue createClass(Realm realm) {
    JsValue prototype =
        realm
            .getValues()
            .createObject(realm.getIntrinsic("Error.prototype"))
            .defineProperty(realm.getIntrinsic("Symbol.toStringTag"), "DOMException")
            .defineGetter("code", call -> call.getPeer(DomException.class).getLegacyCode());
    JsValue constructor =
        realm
            .getValues()
            .createConstructor(
                "DOMException",
                prototype,
                call -> {
                  if (call.getNewTarget().isUndefined()) {
                    throw realm
                        .getErrorHandler()
                        .createException(
                            "TypeError",
                            "Class constructor DOMException cannot be invoked without 'new'");
                  }
                  JsValue name =
                      call.getArgument(1).isObject()
                          ? call.getArgument(1).get("name")
                          : call.getArgument(1);
                  return new DomException(
                          name.isUndefined() ? "Error" : name.asString(),
                          call.getArgument(0).isUndefined() ? "" : call.getArgument(0).asString())
                      .createErrorObject(call.getThis().getPrototype());
                });

    return HostInterface.complete("DOMException", constructor);
  }

  /**
   * MODEL: {@code name} and {@code message} are own properties, so that formatting them invokes no
   * getter.
   */
  private JsValue createErrorObject(JsValue prototype) {
    return prototype
        .getRealm()
        .getErrorHandler()
        .createError("Error", message)
        .withPrototype(prototype)
        .defineProperty("name", name)
        .withPeer(this);
  }

  private int getLegacyCode() {
    return LEGACY_CODES.stream()
        .filter(code -> code.name().equals(name))
        .mapToInt(LegacyCode::number)
        .findFirst()
        .orElse(0);
  }

  @Override
  public Function<Realm, JsValue> serializeObject() {
    return realm -> createException(realm, name, message);
  }
}
