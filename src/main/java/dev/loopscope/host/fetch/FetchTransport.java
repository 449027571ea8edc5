package dev.loopscope.host.fetch;

import dev.loopscope.engine.JsValue;
import dev.loopscope.host.url.UrlRecord;
import dev.loopscope.text.LocalizableText;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The host-specific operations of {@code fetch}. Each method records its own steps. */
public interface FetchTransport {
  /** Returns the base URL for relative URLs, or null in Node. */
  @Nullable UrlRecord getBaseUrl();

  /**
   * Starts {@code request}. A later job calls {@code onResponse}, or {@code onError} with the error
   * that {@code fetch} rejects with. Returns a callback that cancels the request.
   */
  Runnable sendRequest(
      FetchRequest request, Consumer<FetchResponse> onResponse, Consumer<JsValue> onError);

  /**
   * Schedules {@code onComplete} as the asynchronous completion of a body read.
   *
   * @param methodName the calling method, such as {@code response.json}
   * @param fetched whether the body was received from the network rather than created by the
   *     snippet
   */
  void scheduleBodyRead(String methodName, boolean fetched, Runnable onComplete);

  /**
   * Schedules {@code onArrival} for the next chunk of a simulated body, on a card with {@code
   * label}.
   */
  void scheduleBodyChunk(LocalizableText label, Runnable onArrival);

  /**
   * Returns whether {@link #sendRequest} itself reads the stream that is the body of {@code
   * request}.
   */
  default boolean streamsRequestBody(FetchRequest request) {
    return false;
  }

  /** Creates the error that {@code fetch} rejects with. Only Node exposes its {@code cause}. */
  JsValue createNetworkError(@Nullable JsValue cause);

  /** Called when the snippet creates {@code message}, and with it the stream of its body. */
  default void startBodyStream(HttpMessage message) {}

  /**
   * Schedules {@code onComplete} for a read of the entire body of {@code message}, which may have
   * no body. The other parameters are those of {@link #scheduleBodyRead}.
   */
  default void scheduleBodyConsumption(
      HttpMessage message, String methodName, boolean fetched, Runnable onComplete) {
    if (message.hasBody()) {
      scheduleBodyRead(methodName, fetched, onComplete);
    } else {
      onComplete.run();
    }
  }
}
