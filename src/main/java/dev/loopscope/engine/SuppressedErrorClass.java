package dev.loopscope.engine;

/** The {@code SuppressedError} of a realm, which GraalJS lacks. */
public final class SuppressedErrorClass {
  private static final String NAME = "SuppressedError";

  private final Realm realm;
  private final JsValue prototype;
  private final JsValue constructor;

  private SuppressedErrorClass(Realm realm) {
    this.realm = realm;
    prototype = realm.getValues().createObject(realm.getIntrinsic("Error").get("prototype"));
    constructor =
        realm
            .getValues()
            .createConstructor(
                NAME,
                prototype,
                call ->
                    instantiate(
                        call.getNewTarget().isUndefined()
                            ? prototype
                            : call.getThis().getPrototype(),
                        call.getArgument(0),
                        call.getArgument(1),
                        call.getArgument(2)))
            .withPrototype(realm.getIntrinsic("Error"));
    constructor.defineProperty("length", 3);
    prototype.defineProperty("name", NAME).defineProperty("message", "");
  }

  public static JsValue getConstructor(Realm realm) {
    return of(realm).constructor;
  }

  /**
   * Creates the error of a disposal that throws {@code error} while {@code suppressed} is pending.
   */
  static JsValue createError(Realm realm, JsValue error, JsValue suppressed) {
    SuppressedErrorClass errorClass = of(realm);
    return errorClass.instantiate(
        errorClass.prototype,
        error,
        suppressed,
        realm.toJsValue("An error was suppressed during disposal"));
  }

  private static SuppressedErrorClass of(Realm realm) {
    return realm.getServices().getOrCreate(SuppressedErrorClass.class, SuppressedErrorClass::new);
  }

  private JsValue instantiate(
      JsValue instancePrototype, JsValue error, JsValue suppressed, JsValue message) {
    var instance = new JsValue[1];
    realm.runUntraced(() -> instance[0] = realm.getIntrinsic("Error").newInstance(message));
    return instance[0]
        .withPrototype(instancePrototype)
        .defineProperty("error", error)
        .defineProperty("suppressed", suppressed);
  }
}
