package dev.loopscope.host.fetch;

import static java.util.Objects.requireNonNullElse;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.inspect.BinaryDataConverter;
import dev.loopscope.engine.inspect.Inspectable;
import dev.loopscope.host.common.Blob;
import dev.loopscope.host.common.Utf8Codec;
import dev.loopscope.host.events.AbortSignalState;
import dev.loopscope.host.streams.ReadableStream;
import dev.loopscope.host.url.UrlSearchParams;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The state shared by requests and responses: https://fetch.spec.whatwg.org/#body-mixin */
public abstract sealed class HttpMessage implements Inspectable
    permits FetchRequest, FetchResponse {
  final String url;
  final FetchHeaders headers;

  /** The body, which is empty if {@link #hasSnippetStream} is set. */
  @Nullable Blob body;

  /** Whether the body was read without its stream. */
  boolean bodyUsed;

  /** The number of {@code clone} calls that have teed the body stream. */
  int teeCount;

  private boolean bodyStreamStarting;

  /**
   * The stream that the snippet supplied, or else the one created when it first reads {@code body}.
   */
  @Nullable ReadableStream bodyStream;

  /**
   * Whether the snippet supplied {@link #bodyStream}, which is then the only source of the bytes.
   */
  boolean hasSnippetStream;

  /** The body if it was still being received when this message was created, otherwise null. */
  @Nullable PendingResponseBody pendingBody;

  /** The signal that can abort this message. */
  @Nullable AbortSignalState signal;

  /** The cached value of the {@code headers} property, or null before its first access. */
  @Nullable JsValue headersObject;

  HttpMessage(String url, FetchHeaders headers, @Nullable Blob body) {
    this.url = url;
    this.headers = headers;
    this.body = body;
    if (body != null && !body.getType().isEmpty() && headers.get("content-type") == null) {
      headers.append("content-type", restoreLetterCase(body.getType()));
    }
  }

  /** Returns {@code blobType}, which is in lower case, as the host writes it in a header. */
  private static String restoreLetterCase(String blobType) {
    String boundaryPrefix = MultipartCodec.CHROMIUM_BOUNDARY_PREFIX;
    return blobType
        .replace("utf-8", "UTF-8")
        .replace(boundaryPrefix.toLowerCase(Locale.ROOT), boundaryPrefix);
  }

  public boolean hasBody() {
    return body != null;
  }

  boolean isFetched() {
    return this instanceof FetchResponse response && !response.type.equals("default");
  }

  boolean isBodyUsed() {
    return bodyUsed || (bodyStream != null && bodyStream.isDisturbed());
  }

  boolean isBodyUnusable() {
    return isBodyUsed() || (bodyStream != null && bodyStream.isLocked());
  }

  /** Returns the stream that the snippet supplied as the body, or null if there is none. */
  public @Nullable ReadableStream getSnippetStream() {
    return hasSnippetStream ? bodyStream : null;
  }

  void setSnippetStream(@Nullable ReadableStream stream) {
    bodyStream = stream;
    hasSnippetStream = stream != null;
  }

  /** Marks the body as used by a reader that takes its bytes directly. */
  void markBodyConsumed() {
    bodyUsed = hasBody();
    if (bodyStream != null && !hasSnippetStream) {
      bodyStream.markConsumed();
    }
  }

  public int getTeeCount() {
    return teeCount;
  }

  /** Returns whether the body stream still waits for the microtask that starts it. */
  public boolean isBodyStreamStarting() {
    return bodyStreamStarting;
  }

  public void setBodyStreamStarting(boolean isStarting) {
    bodyStreamStarting = isStarting;
  }

  public String getUrl() {
    return url;
  }

  public FetchHeaders getHeaders() {
    return headers;
  }

  /** Returns the body, or an empty blob if there is none. */
  public Blob getBodyContent() {
    return new Blob(
        pendingBody != null
            ? pendingBody.getBytes()
            : body == null ? new byte[0] : body.copyBytes(),
        requireNonNullElse(headers.get("content-type"), ""));
  }

  // https://fetch.spec.whatwg.org/#concept-bodyinit-extract
  public static @Nullable Blob extractBody(JsValue bodyInit) {

    Blob blob = bodyInit.getPeer(Blob.class);
    UrlSearchParams query = bodyInit.getPeer(UrlSearchParams.class);
    if (bodyInit.isNullish() || blob != null) {
      return blob;
    }
    FormData formData = bodyInit.getPeer(FormData.class);
    if (formData != null) {
      return MultipartCodec.encodeBody(bodyInit.getRealm(), formData);
    }
    if (query != null) {
      return new Blob(
          Utf8Codec.encodeText(query.toQueryString()),
          "application/x-www-form-urlencoded;charset=UTF-8");
    }
    return new Blob(
        Blob.convertToBytes(bodyInit),
        BinaryDataConverter.getByteView(bodyInit.getRaw()).isPresent()
            ? ""
            : "text/plain;charset=UTF-8");
  }

  /** Returns the JavaScript class name. */
  abstract String getClassName();

  abstract HttpMessage createCopy();
}
