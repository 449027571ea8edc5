package dev.loopscope.host.fetch;

import dev.loopscope.engine.inspect.HostObjectDescription;
import dev.loopscope.host.common.Blob;
import org.jspecify.annotations.Nullable;

/** A response, and the peer of a {@code Response}. */
public final class FetchResponse extends HttpMessage {
  private final int status;
  private final String statusText;

  /**
   * {@code default} for a response constructed by the snippet, otherwise {@code basic}, {@code
   * cors} or {@code error}.
   */
  String type = "default";

  boolean redirected;

  public FetchResponse(
      String url, int status, String statusText, FetchHeaders headers, @Nullable Blob body) {
    super(url, headers, body);
    this.status = status;
    this.statusText = statusText;
  }

  /** Creates a response whose {@code body} has not been fully received. */
  public static FetchResponse createWithPendingBody(
      String url, int status, String statusText, FetchHeaders headers, PendingResponseBody body) {
    var response = new FetchResponse(url, status, statusText, headers, new Blob(new byte[0], ""));
    response.pendingBody = body;
    return response;
  }

  public FetchResponse setRedirected(boolean wasRedirected) {
    redirected = wasRedirected;
    return this;
  }

  public int getStatus() {
    return status;
  }

  public String getStatusText() {
    return statusText;
  }

  boolean isOk() {
    return status / 100 == 2;
  }

  @Override
  String getClassName() {
    return "Response";
  }

  @Override
  FetchResponse createCopy() {
    var copy = new FetchResponse(url, status, statusText, headers.createCopy(), body);
    copy.type = type;
    copy.redirected = redirected;
    copy.signal = signal;
    copy.pendingBody = pendingBody;
    if (pendingBody != null) {
      pendingBody.isShared = true;
    }
    return copy;
  }

  @Override
  public HostObjectDescription describeObject() {
    return HostObjectDescription.ofObject("Response")
        .addField("status", status)
        .addField("statusText", statusText)
        .addField("headers", headers.describeObject())
        .addField("bodyUsed", isBodyUsed())
        .addField("ok", isOk())
        .addField("redirected", redirected)
        .addField("type", type)
        .addField("url", url);
  }
}
