package dev.loopscope.host.url;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.inspect.HostObjectDescription;
import dev.loopscope.engine.inspect.Inspectable;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.binding.HostErrorFactory;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.common.Blob;
import dev.loopscope.host.common.RandomApi;
import dev.loopscope.trace.HostType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Implements the {@code URL} class. */
public final class UrlApi {
  private record UrlComponent(
      String name,
      Function<UrlRecord, String> getter,
      @Nullable BiConsumer<UrlRecord, String> setter) {}

  private static final List<UrlComponent> COMPONENTS =
      List.of(
          new UrlComponent("href", UrlRecord::getHref, null),
          new UrlComponent("origin", UrlRecord::getOrigin, null),
          new UrlComponent("protocol", UrlRecord::getProtocol, UrlRecord::setProtocol),
          new UrlComponent("username", UrlRecord::getUsername, UrlRecord::setUsername),
          new UrlComponent("password", UrlRecord::getPassword, UrlRecord::setPassword),
          new UrlComponent("host", UrlRecord::getHost, UrlRecord::setHost),
          new UrlComponent("hostname", UrlRecord::getHostname, UrlRecord::setHostname),
          new UrlComponent("port", UrlRecord::getPort, UrlRecord::setPort),
          new UrlComponent("pathname", UrlRecord::getPathname, UrlRecord::setPathname),
          new UrlComponent("search", UrlRecord::getSearch, UrlRecord::setSearch),
          new UrlComponent("hash", UrlRecord::getHash, UrlRecord::setHash));

  /** The peer of a {@code URL}, which keeps the URL and its {@code searchParams} synchronized. */
  private static final class UrlPeer implements Inspectable {
    private UrlRecord url;
    private final UrlSearchParams query;
    private @Nullable JsValue searchParams;

    UrlPeer(UrlRecord parsedUrl) {
      url = parsedUrl;
      query = new UrlSearchParams(text -> url.setSearch(text));
      query.loadQuery(url.getSearch());
    }

    @Override
    public HostObjectDescription describeObject() {
      HostObjectDescription description = HostObjectDescription.ofObject("URL");
      for (UrlComponent component : COMPONENTS) {
        if (component.name().equals("hash")) {
          description.addField("searchParams", query.describeObject());
        }
        description.addField(component.name(), component.getter().apply(url));
      }
      return description;
    }
  }

  private final Realm realm;
  private final HostErrorFactory errorFactory;
  private final Map<String, Blob> objectUrls = new HashMap<>();

  private UrlApi(Realm realm, HostErrorFactory errorFactory) {
    this.realm = realm;
    this.errorFactory = errorFactory;
  }

  public static void installApi(Realm realm, HostErrorFactory errorFactory) {
    realm
        .getGlobalObject()
        .defineLazyProperty("URL", new UrlApi(realm, errorFactory)::createClass)
        .defineLazyProperty(
            "URLSearchParams", new UrlSearchParamsApi(realm, errorFactory)::createClass);
  }

  /**
   * Returns the blob that {@code URL.createObjectURL} registered as {@code objectUrl} in {@code
   * realm}, or null if it is unknown or revoked.
   */
  public static @Nullable Blob resolveObjectUrl(Realm realm, String objectUrl) {
    UrlApi api = realm.getIntrinsic("URL").getPeer(UrlApi.class);
    return api == null ? null : api.objectUrls.get(objectUrl);
  }

  /** Returns the URL record of a {@code URL} object, or null for any other {@code value}. */
  public static @Nullable UrlRecord getUrlRecord(JsValue value) {
    UrlPeer peer = value.getPeer(UrlPeer.class);
    return peer == null ? null : peer.url;
  }

  private JsValue createClass() {
    return HostInterface.define(realm, "URL")
        .setConstructor(this::constructUrl)
        .addMembers(this::defineMembers)
        .addStatics(this::defineStatics)
        .build();
  }

  private void constructUrl(HostCall call) {
    UrlRecord url =
        parseArguments(call)
            .orElseThrow(
                () -> {
                  JsValue base = call.getArgument(1);
                  boolean isBaseValid =
                      base.isUndefined()
                          || UrlRecord.parse(base.asString(), null, realm.getHostType())
                              .isPresent();
                  return createInvalidUrlError(
                      call,
                      call.getErrorPrefix() + (isBaseValid ? "Invalid URL" : "Invalid base URL"));
                });
    call.getThis().withPeer(new UrlPeer(url));
  }

  private void defineMembers(JsValue prototype) {
    COMPONENTS.forEach(
        component ->
            prototype.defineAccessor(
                component.name(),
                call -> component.getter().apply(call.getPeer(UrlPeer.class).url),
                component.name().equals("origin") ? null : call -> setComponent(call, component)));
    prototype
        .defineGetter("searchParams", call -> getSearchParams(call.getPeer(UrlPeer.class)))
        .defineMethod("url.toString", call -> call.getPeer(UrlPeer.class).url.getHref())
        .defineMethod("url.toJSON", call -> call.getPeer(UrlPeer.class).url.getHref());
  }

  private void defineStatics(JsValue constructor) {
    JsValue prototype = constructor.get("prototype");
    constructor
        .withPeer(this)
        .defineMethod("URL.canParse", call -> parseArguments(call).isPresent())
        .defineMethod(
            "URL.parse",
            call ->
                parseArguments(call)
                    .map(
                        url -> realm.getValues().createObject(prototype).withPeer(new UrlPeer(url)))
                    .orElse(realm.getValues().getNull()))
        .defineMethod("URL.createObjectURL", this::createObjectUrl)
        .defineVoidMethod(
            "URL.revokeObjectURL", call -> objectUrls.remove(call.getArgument(0).asString()));
  }

  private static Optional<UrlRecord> parseArguments(HostCall call) {
    ArgumentConverters.requireArguments(call, "url");
    String text = call.getArgument(0).asString();
    return call.getArgument(1).isUndefined()
        ? UrlRecord.parse(text, null, call.getThis().getRealm().getHostType())
        : UrlRecord.parse(
                call.getArgument(1).asString(), null, call.getThis().getRealm().getHostType())
            .flatMap(base -> UrlRecord.parse(text, base));
  }

  private RuntimeException createInvalidUrlError(HostCall call, String browserMessage) {
    if (errorFactory.host() == HostType.BROWSER) {
      return realm.getErrorHandler().createException("TypeError", browserMessage);
    }
    JsValue error =
        realm
            .getErrorHandler()
            .createError("TypeError", "Invalid URL")
            .set("code", "ERR_INVALID_URL")
            .set("input", call.getArgument(0).asString());
    return (call.getArgument(1).isUndefined()
            ? error
            : error.set("base", call.getArgument(1).asString()))
        .toException();
  }

  private void setComponent(HostCall call, UrlComponent component) {
    UrlPeer peer = call.getPeer(UrlPeer.class);
    String text = call.getArgument(0).asString();
    if (component.setter() == null) {
      peer.url =
          UrlRecord.parse(text, null, realm.getHostType())
              .orElseThrow(
                  () ->
                      createInvalidUrlError(
                          call, "Failed to set the 'href' property on 'URL': Invalid URL"));
    } else {
      component.setter().accept(peer.url, text);
    }
    peer.query.loadQuery(peer.url.getSearch());
  }

  private JsValue getSearchParams(UrlPeer peer) {
    if (peer.searchParams == null) {
      peer.searchParams =
          realm
              .getValues()
              .createObject(realm.getIntrinsic("URLSearchParams.prototype"))
              .withPeer(peer.query);
    }
    return peer.searchParams;
  }

  private String createObjectUrl(HostCall call) {
    Blob blob = call.getArgument(0).getPeer(Blob.class);
    if (blob == null) {
      throw errorFactory.createError(
          "TypeError",
          "ERR_INVALID_ARG_TYPE",
          "The \"obj\" argument must be an instance of Blob.",
          call.getErrorPrefix() + "Overload resolution failed.");
    }
    String objectUrl =
        (errorFactory.host() == HostType.NODE ? "blob:nodedata:" : "blob:http://localhost/")
            + RandomApi.generateUuid(realm);
    objectUrls.put(objectUrl, blob);
    return objectUrl;
  }
}
