package dev.loopscope.host.fetch;

import static java.util.Objects.requireNonNull;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.PromiseCapability;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.inspect.BinaryDataConverter;
import dev.loopscope.host.binding.HostErrorFactory;
import dev.loopscope.host.common.Blob;
import dev.loopscope.host.streams.ReadableStream;
import dev.loopscope.host.streams.StreamContext;
import dev.loopscope.host.streams.StreamPromise;
import dev.loopscope.host.streams.StreamReader;
import dev.loopscope.host.streams.StreamTee;
import dev.loopscope.host.url.UrlSearchParams;
import dev.loopscope.trace.HostType;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** The members that {@code Request} and {@code Response} share. */
final class BodyApi {
  /** The microtasks that Node adds between the end of a stream and the result of a body method. */
  private static final int NODE_STREAM_READ_MICROTASK_COUNT = 2;

  /** The microtasks in which Node encodes a {@code FormData} body, and each of its entries. */
  private static final int NODE_FORM_MICROTASK_COUNT = 7;

  private static final int NODE_TEXT_ENTRY_MICROTASK_COUNT = 4;
  private static final int NODE_FILE_ENTRY_MICROTASK_COUNT = 16;

  private final Realm realm;
  private final FetchTransport transport;

  BodyApi(Realm realm, FetchTransport transport) {
    this.realm = realm;
    this.transport = transport;
  }

  /**
   * Defines the body members on {@code prototype}. {@code receiverName} prefixes their stack frame
   * labels, such as {@code response}.
   */
  JsValue defineMembers(JsValue prototype, String receiverName) {
    Map<String, Function<HttpMessage, Object>> converters =
        Map.of(
            "text", message -> message.getBodyContent().decodeText(),
            "json", message -> realm.getValues().parseJson(message.getBodyContent().decodeText()),
            "blob", message -> message.getBodyContent().createWrapper(realm),
            "arrayBuffer",
                message ->
                    BinaryDataConverter.createArrayBuffer(message.getBodyContent().copyBytes()),
            "bytes",
                message ->
                    BinaryDataConverter.createUint8Array(message.getBodyContent().copyBytes()),
            "formData", this::parseFormData);
    new TreeMap<>(converters)
        .forEach(
            (methodName, converter) ->
                prototype.defineMethod(
                    receiverName + "." + methodName,
                    call ->
                        PromiseCapability.runRejectingOnThrow(
                            realm,
                            capability ->
                                consumeBody(getMessage(call), methodName, converter, capability))));
    return prototype
        .defineGetter("url", call -> getMessage(call).url)
        .defineGetter("headers", call -> getHeadersObject(getMessage(call)))
        .defineGetter("bodyUsed", call -> getMessage(call).isBodyUsed())
        .defineGetter("body", call -> getBodyStream(getMessage(call)))
        .defineMethod(
            receiverName + ".clone",
            call ->
                realm.getValues().createObject(prototype).withPeer(cloneMessage(getMessage(call))));
  }

  private static HttpMessage getMessage(HostCall call) {
    return call.getPeer(HttpMessage.class);
  }

  private JsValue getBodyStream(HttpMessage message) {
    if (message.bodyStream == null && message.hasBody()) {
      message.bodyStream = new BodyStreamFactory(realm, transport).createStream(message);
    }
    return message.bodyStream == null
        ? realm.getValues().getNull()
        : message.bodyStream.getWrapper();
  }

  private JsValue getHeadersObject(HttpMessage message) {
    if (message.headersObject == null) {
      message.headersObject =
          realm
              .getValues()
              .createObject(realm.getIntrinsic("Headers.prototype"))
              .withPeer(message.headers);
    }
    return message.headersObject;
  }

  private HttpMessage cloneMessage(HttpMessage message) {
    String className = message.getClassName();
    if (message.isBodyUnusable()) {
      throw createTypeError(
          message,
          "clone",
          className + ".clone: Body has already been consumed.",
          className + " body is already used");
    }
    HttpMessage copy = message.createCopy();
    ReadableStream snippetStream = message.getSnippetStream();
    if (snippetStream != null) {
      List<ReadableStream> branches = StreamTee.createBranches(new StreamReader(snippetStream));
      message.setSnippetStream(branches.getFirst());
      copy.setSnippetStream(branches.getLast());
    } else if (message.bodyStream != null) {
      message.bodyStream.markConsumed();
      message.bodyStream = null;
    }
    copy.teeCount = ++message.teeCount;
    transport.startBodyStream(message);
    transport.startBodyStream(copy);
    return copy;
  }

  // https://fetch.spec.whatwg.org/#concept-body-consume-body
  private void consumeBody(
      HttpMessage message,
      String methodName,
      Function<HttpMessage, Object> converter,
      PromiseCapability capability) {
    if (message.isBodyUsed()) {
      throw createTypeError(
          message,
          methodName,
          "Body is unusable: Body has already been read",
          "body stream already read");
    }
    if (message.isBodyUnusable()) {
      throw createTypeError(
          message,
          methodName,
          "Body is unusable: Body has already been read",
          "body stream is locked");
    }
    boolean fetched = message.isFetched();
    Runnable completeRead =
        () ->
            realm
                .getErrorHandler()
                .runCatching(
                    () -> {
                      if (fetched && message.signal != null && message.signal.isAborted()) {
                        throw message.signal.getReason().toException();
                      }
                      capability.resolve(converter.apply(message));
                    },
                    capability::reject);
    message.markBodyConsumed();
    String qualifiedName = message.getClassName().toLowerCase(Locale.ROOT) + "." + methodName;
    int encodingMicrotaskCount = fetched ? 0 : countEncodingMicrotasks(message);
    Runnable finishRead =
        encodingMicrotaskCount == 0
            ? completeRead
            : () ->
                StreamContext.of(realm)
                    .createResolvedPromise()
                    .delayBy(encodingMicrotaskCount - 1)
                    .react(unused -> completeRead.run(), unused -> {});
    Runnable scheduleRead =
        () -> transport.scheduleBodyConsumption(message, qualifiedName, fetched, finishRead);
    if (message.hasSnippetStream) {
      readSnippetStream(message)
          .react(
              unused -> finishStreamRead(qualifiedName, completeRead),
              error ->
                  finishStreamRead(
                      qualifiedName,
                      () ->
                          capability.reject(
                              realm.getHostType() == HostType.NODE
                                  ? error
                                  : realm
                                      .getErrorHandler()
                                      .createError("TypeError", "Failed to fetch"))));
    } else if (message.pendingBody == null) {
      scheduleRead.run();
    } else {
      message.pendingBody.runOnCompletion(scheduleRead);
    }
  }

  /**
   * Returns a promise that is fulfilled once the snippet's stream is the {@code body} of {@code
   * message}.
   */
  StreamPromise readSnippetStream(HttpMessage message) {
    var bytes = new ByteArrayOutputStream();
    return new StreamReader(requireNonNull(message.getSnippetStream()))
        .readBytesToEnd(bytes::writeBytes, () -> message.body = new Blob(bytes.toByteArray(), ""));
  }

  private static int countEncodingMicrotasks(HttpMessage message) {
    if (message.body == null
        || !message.body.getType().contains(MultipartCodec.NODE_BOUNDARY_PREFIX)) {
      return 0;
    }
    return NODE_FORM_MICROTASK_COUNT
        + MultipartCodec.decodeBody(message).orElse(List.of()).stream()
            .mapToInt(
                part ->
                    part.fileName() == null
                        ? NODE_TEXT_ENTRY_MICROTASK_COUNT
                        : NODE_FILE_ENTRY_MICROTASK_COUNT)
            .sum();
  }

  // https://fetch.spec.whatwg.org/#dom-body-formdata
  private JsValue parseFormData(HttpMessage message) {
    Blob content = message.getBodyContent();
    var entries = new ArrayList<Map.Entry<String, Object>>();
    if (content.getType().startsWith("application/x-www-form-urlencoded")) {
      UrlSearchParams.parseQuery(content.decodeText(), "&", "=")
          .forEach(pair -> entries.add(Map.entry(pair.name(), pair.value())));
    } else if (content.getType().startsWith(MultipartCodec.MEDIA_TYPE)) {
      for (MultipartCodec.Part part :
          MultipartCodec.decodeBody(message)
              .orElseThrow(() -> createFormDataError("Failed to parse body as FormData."))) {
        String fileName = part.fileName();
        entries.add(
            Map.entry(
                part.name(),
                fileName == null
                    ? part.content().decodeText()
                    : part.content().toFile(realm, fileName)));
      }
    } else {
      throw createFormDataError(
          "Content-Type was not one of \"multipart/form-data\" or \"application/x-www-form-urlencoded\".");
    }
    return new FormDataApi(realm).createInstance(entries);
  }

  private RuntimeException createFormDataError(String nodeMessage) {
    return realm
        .getErrorHandler()
        .createException(
            "TypeError", realm.getHostType() == HostType.NODE ? nodeMessage : "Failed to fetch");
  }

  private void finishStreamRead(String methodName, Runnable action) {
    if (realm.getHostType() == HostType.NODE) {
      StreamContext.of(realm)
          .createResolvedPromise()
          .delayBy(NODE_STREAM_READ_MICROTASK_COUNT)
          .react(unused -> action.run(), unused -> {});
    } else {
      transport.scheduleBodyRead(methodName, false, action);
    }
  }

  private RuntimeException createTypeError(
      HttpMessage message, String methodName, String nodeMessage, String browserMessage) {
    return realm
        .getErrorHandler()
        .createException(
            "TypeError",
            realm.getHostType() == HostType.NODE
                ? nodeMessage
                : new HostErrorFactory(realm, realm.getHostType())
                        .formatMessagePrefix(methodName, message.getClassName())
                    + browserMessage);
  }
}
