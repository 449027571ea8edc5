package dev.loopscope.host.browser.network;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.inspect.BinaryDataConverter;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.browser.core.GlobalScope;
import dev.loopscope.host.browser.core.WebIdlSupport;
import dev.loopscope.host.common.Blob;
import dev.loopscope.host.fetch.FetchResponse;
import java.util.Optional;

/** The JavaScript binding of the {@code XMLHttpRequest} interface. */
final class XmlHttpRequestApi {
  private static final String[] PROGRESS_EVENT_TYPES = {
    "loadstart", "progress", "abort", "error", "load", "timeout", "loadend"
  };

  private XmlHttpRequestApi() {}

  static JsValue createInterfaceObject(GlobalScope scope, BrowserFetchTransport transport) {
    Realm realm = scope.realm();
    JsValue uploadInterface =
        HostInterface.complete(
            "XMLHttpRequestUpload",
            WebIdlSupport.createNonConstructibleEventTarget(
                realm, "XMLHttpRequestUpload", PROGRESS_EVENT_TYPES));
    JsValue interfaceObject =
        scope
            .getEventService()
            .createTargetSubclass(
                "XMLHttpRequest",
                call ->
                    call.getThis()
                        .withPeer(
                            new XmlHttpRequest(
                                scope,
                                transport,
                                call.getThis(),
                                WebIdlSupport.createInstance(uploadInterface))),
                PROGRESS_EVENT_TYPES);

    JsValue prototype = interfaceObject.get("prototype");
    scope.getEventService().defineHandlerAttributes(prototype, "readystatechange");
    prototype
        .defineVoidMethod("xhr.open", call -> getPeer(call).openRequest(call))
        .defineVoidMethod("xhr.setRequestHeader", call -> getPeer(call).setRequestHeader(call))
        .defineVoidMethod("xhr.send", call -> getPeer(call).sendRequest(call))
        .defineVoidMethod(
            "xhr.overrideMimeType",
            call -> getPeer(call).overrideMimeType = call.getArgument(0).asString())
        .defineVoidMethod("xhr.abort", call -> getPeer(call).abortRequest())
        .defineMethod(
            "xhr.getResponseHeader",
            call ->
                findResponse(call)
                    .<Object>map(
                        response -> response.getHeaders().get(call.getArgument(0).asString()))
                    .orElse(realm.getValues().getNull()))
        .defineMethod(
            "xhr.getAllResponseHeaders",
            call -> findResponse(call).map(XmlHttpRequestApi::serializeHeaders).orElse(""))
        .defineGetter("readyState", call -> getPeer(call).readyState.ordinal())
        .defineGetter("upload", call -> getPeer(call).upload)
        .defineGetter("status", call -> findResponse(call).map(FetchResponse::getStatus).orElse(0))
        .defineGetter(
            "statusText", call -> findResponse(call).map(FetchResponse::getStatusText).orElse(""))
        .defineGetter(
            "responseURL", call -> findResponse(call).map(FetchResponse::getUrl).orElse(""))
        .defineGetter("responseText", call -> getResponseText(scope, getPeer(call)))
        .defineGetter("response", call -> getResponseValue(scope, getPeer(call)))
        .defineAccessor(
            "responseType",
            call -> getPeer(call).responseType,
            call -> getPeer(call).responseType = call.getArgument(0).asString())
        .defineAccessor(
            "timeout",
            call -> getPeer(call).timeoutMillis,
            call -> getPeer(call).timeoutMillis = call.getArgument(0).asInt32())
        .defineAccessor(
            "withCredentials",
            call -> getPeer(call).withCredentials,
            call -> getPeer(call).withCredentials = call.getArgument(0).isTruthy());

    return HostInterface.complete("XMLHttpRequest", interfaceObject);
  }

  private static XmlHttpRequest getPeer(HostCall call) {
    return call.getPeer(XmlHttpRequest.class);
  }

  private static Optional<FetchResponse> findResponse(HostCall call) {
    return Optional.ofNullable(getPeer(call).response);
  }

  private static String serializeHeaders(FetchResponse response) {
    return response.getHeaders().asMap().entrySet().stream()
        .map(entry -> entry.getKey() + ": " + entry.getValue() + "\r\n")
        .collect(joining());
  }

  private static boolean hasTextResponseType(XmlHttpRequest xhr) {
    return xhr.responseType.isEmpty() || xhr.responseType.equals("text");
  }

  private static String getResponseText(GlobalScope scope, XmlHttpRequest xhr) {
    if (!hasTextResponseType(xhr)) {
      throw scope.createDomException(
          "InvalidStateError",
          "Failed to read the 'responseText' property from 'XMLHttpRequest': The value is only"
              + " accessible if the object's 'responseType' is '' or 'text' (was '"
              + xhr.responseType
              + "').");
    }
    return xhr.response == null || xhr.readyState == XmlHttpRequest.ReadyState.HEADERS_RECEIVED
        ? ""
        : xhr.response.getBodyContent().decodeText();
  }

  private static JsValue getResponseValue(GlobalScope scope, XmlHttpRequest xhr) {
    Realm realm = scope.realm();
    if (hasTextResponseType(xhr)) {
      return realm.toJsValue(getResponseText(scope, xhr));
    }
    if (xhr.responseObject == null
        && xhr.response != null
        && xhr.readyState == XmlHttpRequest.ReadyState.DONE) {
      Blob responseBody = xhr.response.getBodyContent();
      var content =
          new Blob(
              responseBody.copyBytes(),
              requireNonNullElse(xhr.overrideMimeType, responseBody.getType()));
      realm
          .getErrorHandler()
          .runCatching(
              () -> xhr.responseObject = convertBody(realm, content, xhr.responseType),
              parseError -> {});
    }
    return requireNonNullElse(xhr.responseObject, realm.getValues().getNull());
  }

  private static JsValue convertBody(Realm realm, Blob content, String responseType) {
    return switch (responseType) {
      case "json" -> realm.getValues().parseJson(content.decodeText());
      case "blob" -> content.createWrapper(realm);
      case "arraybuffer" ->
          realm.toJsValue(BinaryDataConverter.createArrayBuffer(content.copyBytes()));
      default ->
          throw realm
              .getAgent()
              .abortAsUnsupported("XMLHttpRequest.responseType = '" + responseType + "'");
    };
  }
}
