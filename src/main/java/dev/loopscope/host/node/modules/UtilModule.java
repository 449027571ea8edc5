package dev.loopscope.host.node.modules;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.inspect.BuiltInObjectType;
import dev.loopscope.engine.inspect.InspectOptions;
import dev.loopscope.engine.inspect.ValueInspector;
import dev.loopscope.engine.values.DeepEquality;
import dev.loopscope.host.common.ConsoleApi;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.core.PromisifyCustom;
import java.util.List;

/** https://nodejs.org/docs/latest-v22.x/api/util.html */
public final class UtilModule {
  private static final InspectOptions INITIAL_INSPECT_OPTIONS =
      InspectOptions.DEFAULT.withFlag(InspectOptions.Flag.CUSTOM_INSPECT, true);
  private static final List<String> TYPED_ARRAY_ELEMENT_TYPES =
      List.of(
          "BigInt64",
          "BigUint64",
          "Float32",
          "Float64",
          "Int8",
          "Int16",
          "Int32",
          "Uint8",
          "Uint8Clamped",
          "Uint16",
          "Uint32");

  private final NodeEnvironment env;
  private final Realm realm;
  private final JsValue defaultOptions;

  private UtilModule(NodeEnvironment env) {
    this.env = env;
    realm = env.getRealm();
    defaultOptions = realm.wrapGraalValue(ValueInspector.toGuestOptions(INITIAL_INSPECT_OPTIONS));
  }

  public static JsValue createExports(NodeEnvironment env) {
    return new UtilModule(env).buildExports();
  }

  /** Creates the exports of {@code util/types}. */
  public static JsValue createTypesExports(NodeEnvironment env) {
    JsValue types = env.getRealm().getValues().createObject();
    for (BuiltInObjectType objectType : BuiltInObjectType.values()) {
      types.defineMethod(
          "types.is" + objectType.getTypeName(),
          call -> objectType.isInstance(call.getArgument(0).getRaw()));
    }
    for (String elementType : TYPED_ARRAY_ELEMENT_TYPES) {
      types.defineMethod(
          "types.is" + elementType + "Array",
          call ->
              BuiltInObjectType.getTypedArrayClassName(call.getArgument(0).getRaw())
                  .equals(elementType + "Array"));
    }
    return types;
  }

  private JsValue buildExports() {
    ConsoleApi.setOptionsSupplier(realm, this::getInspectOptions);
    var wrappers = new UtilFunctionWrappers(env);
    JsValue util =
        realm
            .getValues()
            .createObject()
            .defineMethod(
                "util.format",
                call ->
                    ValueInspector.formatValues(
                        List.of(call.getArgumentsFrom(0)), getInspectOptions()))
            .defineMethod(
                "util.formatWithOptions",
                call ->
                    ValueInspector.formatValues(
                        List.of(call.getArgumentsFrom(1)),
                        ValueInspector.parseOptions(
                            call.getArgument(0).getRaw(), getInspectOptions())))
            .defineMethod("util.inspect", this::inspectValue)
            .defineMethod("util.promisify", call -> wrappers.promisifyFunction(call.getArgument(0)))
            .defineMethod(
                "util.callbackify", call -> wrappers.callbackifyFunction(call.getArgument(0)))
            .defineMethod("util.deprecate", wrappers::deprecateFunction)
            .defineVoidMethod("util.inherits", this::setUpInheritance)
            .defineMethod(
                "util.isDeepStrictEqual",
                call ->
                    DeepEquality.isDeepEqual(
                        call.getArgument(0).getRaw(), call.getArgument(1).getRaw(), true))
            .defineMethod(
                "util.stripVTControlCharacters",
                call ->
                    env.getErrorFactory()
                        .validateString(call.getArgument(0), "str")
                        .replaceAll("\033\\[[\\d;?]*[a-zA-Z]", ""))
            // MODEL: the output is not a TTY, and NODE_DEBUG is not set.
            .defineMethod(
                "util.styleText",
                call -> env.getErrorFactory().validateString(call.getArgument(1), "text"))
            .defineMethod(
                "util.debuglog",
                call ->
                    realm
                        .getValues()
                        .createFunction("debug", logCall -> null)
                        .set("enabled", false))
            .set("types", env.requireBuiltIn("util/types"))
            .set("TextEncoder", realm.getIntrinsic("TextEncoder"))
            .set("TextDecoder", realm.getIntrinsic("TextDecoder"));
    util.get("promisify").set("custom", PromisifyCustom.getSymbol(env.getRealm()));
    util.get("inspect")
        .set("custom", realm.getIntrinsic("Symbol.for").call(null, "nodejs.util.inspect.custom"))
        .defineAccessor(
            "defaultOptions",
            call -> defaultOptions,
            call ->
                call.getArgument(0)
                    .getKeys()
                    .forEach(key -> defaultOptions.set(key, call.getArgument(0).get(key))));
    return util;
  }

  private InspectOptions getInspectOptions() {
    return ValueInspector.parseOptions(defaultOptions.getRaw(), INITIAL_INSPECT_OPTIONS);
  }

  private String inspectValue(HostCall call) {
    JsValue options =
        call.getArgument(1).isObject()
            ? call.getArgument(1)
            : realm
                .getValues()
                .createObject()
                .set("showHidden", call.getArgument(1))
                .set("depth", call.getArgument(2))
                .set("colors", call.getArgument(3));
    return ValueInspector.inspectValue(
        call.getArgument(0).getRaw(),
        ValueInspector.parseOptions(options.getRaw(), getInspectOptions()));
  }

  private void setUpInheritance(HostCall call) {
    JsValue subclass = env.getErrorFactory().validateFunction(call.getArgument(0), "ctor");
    JsValue superclass = env.getErrorFactory().validateFunction(call.getArgument(1), "superCtor");
    subclass
        .defineProperty("super_", superclass)
        .get("prototype")
        .withPrototype(superclass.get("prototype"));
  }
}
