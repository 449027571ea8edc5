package dev.loopscope.host.browser.core;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.events.EventService;

/** Shared helpers that implement Web IDL interfaces with Chromium's behavior. */
public final class WebIdlSupport {

  private WebIdlSupport() {}

  /**
   * Creates a non-constructible {@code EventTarget} interface with an event handler attribute for
   * each of {@code eventTypes}.
   */
  public static JsValue createNonConstructibleEventTarget(
      Realm realm, String interfaceName, String... eventTypes) {
    return EventService.of(realm)
        .createTargetSubclass(interfaceName, HostInterface::throwIllegalConstructor, eventTypes);
  }

  public static JsValue createInstance(JsValue interfaceObject) {
    return interfaceObject.getRealm().getValues().createObject(interfaceObject.get("prototype"));
  }
}
