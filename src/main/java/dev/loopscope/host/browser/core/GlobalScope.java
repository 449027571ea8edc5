package dev.loopscope.host.browser.core;

import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.ScriptSource;
import dev.loopscope.host.binding.DomException;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.common.Snippet;
import dev.loopscope.host.events.EventService;
import dev.loopscope.host.url.LocalUrlResolver;
import dev.loopscope.host.url.UrlRecord;
import dev.loopscope.loop.Agent;
import java.util.Optional;

/**
 * The global scope of a window or a worker, with the services that Web APIs depend on. Relative
 * URLs resolve against {@code baseUrl}.
 */
public record GlobalScope(
    Realm realm,
    BrowserEventLoop loop,
    Snippet snippet,
    SimulatedOrigin origin,
    UrlRecord baseUrl) {
  public Agent getAgent() {
    return realm.getAgent();
  }

  public JsValue getGlobalObject() {
    return realm.getGlobalObject();
  }

  public EventService getEventService() {
    return EventService.of(realm);
  }

  public ErrorReporter getErrorReporter() {
    return loop.getErrorReporter();
  }

  /** Defines the global function {@code name}, which is created lazily on first access. */
  public void defineFunction(String name, HostFunctionBody body) {
    getGlobalObject()
        .defineLazyProperty(
            name,
            () ->
                HostInterface.completeGlobalFunction(
                    name, realm.getValues().createFunction(name, body)));
  }

  /**
   * Returns a Java exception that throws a new {@code DOMException} with {@code name} and {@code
   * message}.
   */
  public RuntimeException createDomException(String name, String message) {
    return DomException.createException(realm, name, message).toException();
  }

  /**
   * Resolves {@code url} against {@code baseUrl}. Returns {@code url} unchanged if it is invalid.
   */
  public String resolveUrl(String url) {
    return UrlRecord.parse(url, baseUrl).map(UrlRecord::getHref).orElse(url);
  }

  /**
   * Returns the script at {@code url}, which is a same-origin, {@code blob:} or {@code data:} URL.
   */
  public Optional<ScriptSource> findScript(String url) {
    return LocalUrlResolver.readContent(realm, url)
        .map(
            blob ->
                ScriptSource.ofGenerated(
                    url.startsWith("data:") ? "data:" + Integer.toHexString(url.hashCode()) : url,
                    blob.decodeText()))
        .or(() -> origin.findScript(url));
  }

  /**
   * Records that the origin has no script at {@code url}, with the directive that would supply it.
   */
  public void recordMissingScript(String url) {
    origin.reportMissingFile(getAgent(), url);
  }
}
