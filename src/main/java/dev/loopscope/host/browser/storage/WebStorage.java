package dev.loopscope.host.browser.storage;

import static java.util.Objects.requireNonNullElse;

import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.ProxyFactory;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.ErrorPrefixes;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.browser.core.GlobalScope;
import dev.loopscope.host.browser.core.WebIdlSupport;
import dev.loopscope.host.common.ConsoleApi;
import dev.loopscope.text.StorageText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/** https://html.spec.whatwg.org/#the-storage-interface */
public final class WebStorage {
  private static final int QUOTA_CHARS = 5 << 20;

  private final GlobalScope scope;
  private final String storageName;
  private final SequencedMap<String, String> items = new LinkedHashMap<>();

  /** Mirrors {@code items} as properties, except for keys that a prototype member shadows. */
  private final JsValue proxyTarget;

  private long usedChars;

  /** Whether the keys are listed in reverse, or null until their order is first observed. */
  private @Nullable Boolean keysReversed;

  private WebStorage(GlobalScope scope, String storageName) {
    this.scope = scope;
    this.storageName = storageName;
    proxyTarget = WebIdlSupport.createInstance(scope.realm().getIntrinsic("Storage"));
  }

  public static void installApi(GlobalScope windowScope) {
    windowScope
        .getGlobalObject()
        .defineLazyProperty("Storage", () -> createInterfaceObject(windowScope.realm()));
    for (String storageName : List.of("localStorage", "sessionStorage")) {
      windowScope
          .getGlobalObject()
          .defineLazyProperty(
              storageName, () -> new WebStorage(windowScope, storageName).createJsObject());
    }
  }

  private static JsValue createInterfaceObject(Realm realm) {
    return HostInterface.define(realm, "Storage")
        .addMembers(
            prototype ->
                prototype
                    .defineGetter("length", call -> call.getPeer(WebStorage.class).items.size())
                    .defineMethod(
                        "storage.key",
                        call ->
                            call.getPeer(WebStorage.class).listKeys().stream()
                                .skip(Integer.toUnsignedLong(call.getArgument(0).asInt32()))
                                .findFirst()
                                .map(realm::toJsValue)
                                .orElse(realm.getValues().getNull()))
                    .defineMethod(
                        "storage.getItem",
                        call ->
                            requireNonNullElse(
                                call.getPeer(WebStorage.class)
                                    .items
                                    .get(call.getArgument(0).asString()),
                                realm.getValues().getNull()))
                    .defineVoidMethod(
                        "storage.setItem",
                        call ->
                            call.getPeer(WebStorage.class)
                                .setItem(
                                    call.getArgument(0).asString(), call.getArgument(1).asString()))
                    .defineVoidMethod(
                        "storage.removeItem",
                        call ->
                            call.getPeer(WebStorage.class)
                                .removeItem(call.getArgument(0).asString()))
                    .defineVoidMethod(
                        "storage.clear", call -> call.getPeer(WebStorage.class).clear()))
        .build();
  }

  private JsValue createJsObject() {
    HostFunctionBody setTrap =
        call -> {
          setItem(call.getArgument(1).asString(), call.getArgument(2).asString());
          return true;
        };
    HostFunctionBody deletePropertyTrap =
        call -> {
          removeItem(call.getArgument(1).asString());
          return true;
        };
    return ProxyFactory.createProxy(
            proxyTarget,
            Map.of(
                "set",
                setTrap,
                "deleteProperty",
                deletePropertyTrap,
                "ownKeys",
                call ->
                    listKeys().stream()
                        .filter(key -> !proxyTarget.getPrototype().hasProperty(key))
                        .toList()))
        .withPeer(this);
  }

  /** MODEL: Chromium lists keys in hash order. A race offers insertion order and its reverse. */
  private SequencedSet<String> listKeys() {
    if (keysReversed == null && items.size() > 1) {
      keysReversed =
          scope.getAgent().getStepRecorder().recordRace(StorageText.RACE_KEY_ORDER.toText());
    }
    return Boolean.TRUE.equals(keysReversed)
        ? items.sequencedKeySet().reversed()
        : items.sequencedKeySet();
  }

  private void setItem(String key, String value) {
    long newUsedChars = usedChars - getItemLength(key) + key.length() + value.length();
    if (newUsedChars > QUOTA_CHARS) {
      throw scope.createDomException(
          "QuotaExceededError",
          ErrorPrefixes.formatForMethod("setItem", "Storage")
              + "Setting the value of '"
              + key
              + "' exceeded the quota.");
    }
    usedChars = newUsedChars;
    items.put(key, value);
    if (!proxyTarget.getPrototype().hasProperty(key)) {
      proxyTarget.set(key, value);
    }
    scope
        .getAgent()
        .getStepRecorder()
        .recordStep(
            StorageText.SET.withArguments(
                storageName, ConsoleApi.createExcerpt(key), ConsoleApi.createExcerpt(value)));
  }

  private void removeItem(String key) {
    usedChars -= getItemLength(key);
    items.remove(key);
    proxyTarget.deleteProperty(key);
  }

  private void clear() {
    List.copyOf(items.keySet()).forEach(this::removeItem);
  }

  private int getItemLength(String key) {
    String value = items.get(key);
    return value == null ? 0 : key.length() + value.length();
  }
}
