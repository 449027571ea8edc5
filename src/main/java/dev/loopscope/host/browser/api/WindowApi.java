package dev.loopscope.host.browser.api;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.browser.core.GlobalScope;
import dev.loopscope.host.browser.core.SimulatedOrigin;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Defines the global properties that describe the environment, such as {@code location} and {@code
 * navigator}.
 */
public final class WindowApi {
  /**
   * The {@code Window} attributes that have no setter, so a global {@code var} cannot overwrite
   * them.
   */
  private static final List<String> READ_ONLY_ATTRIBUTES =
      List.of(
          "navigator",
          "history",
          "localStorage",
          "sessionStorage",
          "indexedDB",
          "crypto",
          "caches",
          "closed",
          "frameElement",
          "isSecureContext",
          "crossOriginIsolated",
          "speechSynthesis");

  private static final String APP_VERSION =
      "5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Safari/537.36";

  /** MODEL: the attributes that describe the machine, as JSON objects. */
  private static final String SHARED_NAVIGATOR_JSON =
      """
      {"appCodeName": "Mozilla", "appName": "Netscape", "appVersion": "%1$s", "deviceMemory": 8,
       "hardwareConcurrency": 4, "language": "en-US", "languages": ["en-US"], "onLine": true,
       "platform": "Linux x86_64", "product": "Gecko", "userAgent": "Mozilla/%1$s"}
      """
          .formatted(APP_VERSION);

  private static final String WINDOW_NAVIGATOR_JSON =
      """
      {"cookieEnabled": true, "doNotTrack": null, "maxTouchPoints": 0, "pdfViewerEnabled": true,
       "productSub": "20030107", "vendor": "Google Inc.", "vendorSub": "", "webdriver": false}
      """;

  private static final Map<String, Object> SHARED_CONSTANTS =
      Map.of("isSecureContext", true, "crossOriginIsolated", false);
  private static final Map<String, Object> WINDOW_CONSTANTS =
      Map.of(
          "closed",
          false,
          "devicePixelRatio",
          1,
          "credentialless",
          false,
          "offscreenBuffering",
          true,
          "originAgentCluster",
          true,
          "screenX",
          0,
          "screenY",
          0,
          "screenLeft",
          0,
          "screenTop",
          0);
  private static final List<String> NULL_WINDOW_ATTRIBUTES =
      List.of("opener", "frameElement", "fence");

  private WindowApi() {}

  /**
   * Stubs the remaining members of Chromium's {@code Window}. Call it after all APIs are installed
   * on {@code window}.
   */
  public static void completeWindow(JsValue window) {
    HostInterface.completeGlobal(window.getRealm(), "Window");
    READ_ONLY_ATTRIBUTES.forEach(window::setReadOnly);
  }

  public static void installInWindow(GlobalScope scope) {
    JsValue window = scope.getGlobalObject();
    window
        .defineGetter("window", call -> window)
        .defineProperty("parent", window)
        .defineProperty("frames", window);
    // A global "var top" cannot change the value, and a "var name" is coerced to a string. Quiz
    // snippets rely on both.
    window
        .defineGetter("top", call -> window)
        .defineLazyProperty("history", () -> SessionHistory.of(scope).createJsObject());
    scope.getEventService().defineHandlerAttributes(window, "popstate", "hashchange");
    defineConstants(window, WINDOW_CONSTANTS);
    NULL_WINDOW_ATTRIBUTES.forEach(
        name -> window.defineLazyProperty(name, scope.realm().getValues()::getNull));
    defineStringAttribute(window, "name");
    defineStringAttribute(window, "status");
    window.defineAccessor(
        "event",
        call -> scope.getEventService().getCurrentEvent(),
        call -> window.defineProperty("event", call.getArgument(0)));
    installSharedProperties(
        scope,
        "Window",
        () -> SessionHistory.of(scope).getCurrentUrl(),
        fragment -> SessionHistory.of(scope).navigateToFragment(fragment));
    // https://webidl.spec.whatwg.org/#LegacyUnforgeable
    window.setNonConfigurable("window").setNonConfigurable("top").setNonConfigurable("location");
    window.defineLazyProperty(
        "navigator",
        () ->
            HostInterface.define(scope.realm(), "Navigator")
                .addMembers(prototype -> defineAttributes(prototype, SHARED_NAVIGATOR_JSON))
                .addMembers(prototype -> defineAttributes(prototype, WINDOW_NAVIGATOR_JSON))
                .buildInstance()
                .defineLazyProperty(
                    "geolocation", () -> new GeolocationApi(scope).createJsObject()));
  }

  public static void installInWorker(GlobalScope scope, String scriptUrl) {
    installSharedProperties(scope, "DedicatedWorkerGlobalScope", () -> scriptUrl, fragment -> {});
    scope
        .getGlobalObject()
        .defineLazyProperty(
            "navigator",
            () ->
                HostInterface.define(scope.realm(), "WorkerNavigator")
                    .addMembers(prototype -> defineAttributes(prototype, SHARED_NAVIGATOR_JSON))
                    .buildInstance());
  }

  private static void installSharedProperties(
      GlobalScope scope,
      String interfaceName,
      Supplier<String> urlSupplier,
      Consumer<String> hashSetter) {
    Realm realm = scope.realm();
    JsValue global = scope.getGlobalObject();
    JsValue location = realm.getValues().createObject();
    defineConstants(global, SHARED_CONSTANTS);
    global
        .defineProperty("self", global)
        .defineProperty("origin", SimulatedOrigin.ORIGIN)
        .defineProperty(realm.getIntrinsic("Symbol.toStringTag"), interfaceName)
        .defineLazyProperty(interfaceName, () -> createGlobalInterface(scope, interfaceName))
        .defineLazyProperty("constructor", () -> realm.getIntrinsic(interfaceName))
        .defineAccessor(
            "location",
            call ->
                location.hasProperty("href")
                    ? location
                    : HostInterface.complete(
                        interfaceName.equals("Window") ? "Location" : "WorkerLocation",
                        defineLocationMembers(location, urlSupplier, hashSetter)),
            call -> throwUnsupportedNavigation(realm, "location"));
  }

  private static JsValue createGlobalInterface(GlobalScope scope, String interfaceName) {
    Realm realm = scope.realm();
    return HostInterface.define(realm, interfaceName)
        .build()
        .defineProperty(
            realm.getIntrinsic("Symbol.hasInstance"),
            realm
                .getValues()
                .createUntracedFunction(
                    call -> call.getArgument(0).equals(scope.getGlobalObject())));
  }

  private static void defineStringAttribute(JsValue target, String attributeName) {
    var attributeValue = new AtomicReference<>("");
    target.defineAccessor(
        attributeName,
        call -> attributeValue.get(),
        call -> attributeValue.set(call.getArgument(0).asString()));
  }

  private static void defineConstants(JsValue global, Map<String, Object> valuesByName) {
    new TreeMap<>(valuesByName)
        .forEach(
            (name, value) ->
                global.defineLazyProperty(name, () -> global.getRealm().toJsValue(value)));
  }

  /** Defines a read-only attribute on {@code prototype} for each member of {@code json}. */
  private static void defineAttributes(JsValue prototype, String json) {
    JsValue values = prototype.getRealm().getValues().parseJson(json);
    values.getKeys().forEach(name -> prototype.defineGetter(name, call -> values.get(name)));
  }

  private static JsValue defineLocationMembers(
      JsValue location, Supplier<String> urlSupplier, Consumer<String> hashSetter) {
    Realm realm = location.getRealm();
    for (String componentName :
        List.of(
            "href",
            "origin",
            "protocol",
            "host",
            "hostname",
            "port",
            "pathname",
            "search",
            "hash")) {
      location.defineAccessor(
          componentName,
          call -> realm.getIntrinsic("URL").newInstance(urlSupplier.get()).get(componentName),
          componentName.equals("hash")
              ? call -> hashSetter.accept(call.getArgument(0).asString())
              : call -> throwUnsupportedNavigation(realm, "location." + componentName));
    }

    return location.defineMethod("location.toString", call -> urlSupplier.get());
  }

  private static void throwUnsupportedNavigation(Realm realm, String propertyName) {
    throw realm.getAgent().abortAsUnsupported(propertyName + " = …");
  }
}
