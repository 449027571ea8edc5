package dev.loopscope.host.fetch;

import dev.loopscope.host.url.UrlRecord;
import dev.loopscope.snippet.FetchRule;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/** Selects the simulation of the well-known public API that a URL belongs to. */
final class PublicApis {
  private static final int MAX_DELAY_MILLIS = 900_000;
  private static final int MAX_HTTPBIN_DELAY_SECONDS = 10;

  /**
   * One API.
   *
   * @param delayReader returns the delay in milliseconds that a request asks for
   */
  private record Api(
      Function<PublicApiRequest, Optional<FetchRule>> responder,
      ToIntFunction<PublicApiRequest> delayReader) {}

  private PublicApis() {}

  /** Returns the response to {@code request}, or empty if {@code url} is no known endpoint. */
  static Optional<FetchRule> findRule(FetchRequest request, UrlRecord url, String displayUrl) {
    return findApi(url.getHostname().replaceFirst("^www\\.", ""))
        .flatMap(
            api -> {
              PublicApiRequest apiRequest = PublicApiRequest.of(request, url, displayUrl);
              int delayMillis = Math.min(api.delayReader.applyAsInt(apiRequest), MAX_DELAY_MILLIS);
              return api.responder
                  .apply(apiRequest)
                  .map(
                      rule ->
                          new FetchRule(
                              rule.url(),
                              rule.status(),
                              rule.delayMillis() + delayMillis,
                              rule.body()));
            });
  }

  private static Optional<Api> findApi(String hostName) {
    return Optional.ofNullable(
        switch (hostName) {
          case "jsonplaceholder.typicode.com" ->
              new Api(
                  PlaceholderApis::respondAsJsonPlaceholder,
                  request -> request.getIntegerParameter("_delay", 0));
          case "dummyjson.com" ->
              new Api(
                  PlaceholderApis::respondAsDummyJson,
                  request -> request.getIntegerParameter("delay", 0));
          case "reqres.in" ->
              new Api(
                  PlaceholderApis::respondAsReqres,
                  request ->
                      Math.min(request.getIntegerParameter("delay", 0), MAX_DELAY_MILLIS) * 1000);
          case "fakestoreapi.com" -> new Api(PlaceholderApis::respondAsFakeStore, request -> 0);
          case "httpbin.org" -> new Api(EchoApis::respondAsHttpbin, PublicApis::readHttpbinDelay);
          case "httpstat.us" ->
              new Api(
                  EchoApis::respondAsHttpStatus,
                  request -> request.getIntegerParameter("sleep", 0));
          default -> null;
        });
  }

  private static int readHttpbinDelay(PublicApiRequest request) {
    String seconds = request.getSegment(1);
    return request.getSegment(0).equals("delay") && seconds.matches("\\d+(?:\\.\\d+)?")
        ? (int) (Math.min(Double.parseDouble(seconds), MAX_HTTPBIN_DELAY_SECONDS) * 1000)
        : 0;
  }
}
