package dev.loopscope.host.fetch;

import dev.loopscope.engine.Realm;
import dev.loopscope.host.common.Blob;
import dev.loopscope.host.common.BlobApi;
import dev.loopscope.host.common.ConsoleApi;
import dev.loopscope.host.common.Snippet;
import dev.loopscope.host.common.Utf8Codec;
import dev.loopscope.host.fixes.FixAdvisor;
import dev.loopscope.host.url.LocalUrlResolver;
import dev.loopscope.host.url.UrlRecord;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.loop.Latency;
import dev.loopscope.snippet.Directive;
import dev.loopscope.snippet.FailureRule;
import dev.loopscope.snippet.FetchRule;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.NetworkText;
import dev.loopscope.trace.HostType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The simulated network, which responds from the snippet's {@code fetch} directives and with
 * generated defaults for all other URLs.
 */
public final class SimulatedNetwork {
  /** MODEL: the latency of a response that no directive defines. */
  static final int DEFAULT_DELAY_MILLIS = 100;

  private static final int FILE_DELAY_MILLIS = 10;

  /** MODEL: a request with no stated delay really takes from this time to ten times its latency. */
  private static final int MIN_DELAY_MILLIS = 4;

  private static final int MAX_DELAY_FACTOR = 10;

  /** MODEL: a public API's response with one of these ends the run, as its target is unknown. */
  private static final Set<Integer> REDIRECT_STATUSES = Set.of(301, 302, 303, 307, 308);

  /**
   * The maximum size of a file or generated body whose text is copied to the card of its request,
   * for editing.
   */
  private static final int MAX_EDITABLE_BYTES = 16 << 10;

  private final Realm realm;
  private final FailureInjector failureInjector;
  private final @Nullable UrlRecord baseUrl;
  private final Function<FetchRequest, Optional<StaticResponse>> fileResolver;
  private final Map<String, Deque<TimedRule>> rulesByUrl = new HashMap<>();

  /**
   * The response to a request for a file. The type of {@code content} is empty if it is unknown.
   */
  public record StaticResponse(int status, Blob content) {}

  private final Set<String> knownApiUrls = new HashSet<>();

  private record TimedRule(FetchRule rule, Latency latency) {
    static TimedRule of(FetchRule rule, boolean hasStatedDelay) {
      int millis = rule.delayMillis();
      return new TimedRule(
          rule,
          hasStatedDelay
              ? Latency.ofFixed(millis)
              : Latency.ofRange(millis, MIN_DELAY_MILLIS, (long) millis * MAX_DELAY_FACTOR, null));
    }
  }

  /**
   * The outcome of a request.
   *
   * @param rule the rule for the URL, whose response a {@code fail} directive may have replaced
   * @param response the response, or null if the request fails
   * @param isDefault whether Loopscope generated the response because no directive or file matched
   */
  public record FetchOutcome(
      FetchRule rule, Latency latency, @Nullable FetchResponse response, boolean isDefault) {
    public long getDelayNanos() {
      return latency.nanos();
    }

    /** Creates the job of the request, whose card lets the UI open an editor for {@code rule}. */
    public Job createJob(Agent agent, LocalizableText label, String apiName, Runnable action) {
      LocalizableText origin =
          (isDefault ? NetworkText.ORIGIN_DEFAULT : NetworkText.ORIGIN).withArguments(apiName);
      FetchRule editableRule =
          isDefault && rule.body().length() > MAX_EDITABLE_BYTES
              ? new FetchRule(rule.url(), rule.status(), rule.delayMillis(), "")
              : rule;
      return agent.createRequestJob(label, origin, editableRule.formatArgument(), action);
    }
  }

  /** Creates the network. {@code fileResolver} serves the origin's files. */
  public SimulatedNetwork(
      Realm realm,
      Snippet snippet,
      @Nullable UrlRecord baseUrl,
      Function<FetchRequest, Optional<StaticResponse>> fileResolver) {
    this.realm = realm;
    this.baseUrl = baseUrl;
    this.fileResolver = fileResolver;
    failureInjector = new FailureInjector(snippet, url -> resolveUrl(url, baseUrl));
    for (Directive directive : snippet.findDirectives("fetch")) {
      FetchRule rule =
          FetchRule.parse(directive.argument())
              .orElseThrow(() -> Snippet.createDirectiveError(directive, FetchRule.EXAMPLE));
      rulesByUrl
          .computeIfAbsent(resolveUrl(rule.url(), baseUrl), unused -> new ArrayDeque<>())
          .add(TimedRule.of(rule, FetchRule.hasStatedDelay(directive.argument())));
    }
  }

  private static String resolveUrl(String url, @Nullable UrlRecord baseUrl) {
    return UrlRecord.parse(url, baseUrl).map(UrlRecord::getHref).orElse(url);
  }

  /**
   * Returns the outcome of {@code request}. Multiple directives for one URL apply to successive
   * requests, and the last one applies to all further requests.
   */
  public FetchOutcome resolveRequest(FetchRequest request) {
    FailureRule failure = failureInjector.takeFailure(request.getUrl()).orElse(null);
    FetchOutcome outcome = findOutcome(request, /* consumesRule= */ failure == null);
    if (failure != null) {
      return injectFailure(request, outcome, failure.status());
    }
    if (REDIRECT_STATUSES.contains(outcome.rule().status()) && !receivesRedirectResponse(request)) {
      throw realm.getAgent().abortAsUnsupported("redirect: '" + request.getRedirectMode() + "'");
    }
    FixAdvisor.of(realm)
        .registerResponse(outcome.rule(), outcome.isDefault() && isGenericResponse(request));
    return outcome;
  }

  /** Returns whether a redirect status with no {@code Location} reaches the caller unchanged. */
  private boolean receivesRedirectResponse(FetchRequest request) {
    String mode = request.getRedirectMode();
    return mode.equals("follow") || (mode.equals("manual") && realm.getHostType() == HostType.NODE);
  }

  /** Returns {@code outcome} with a response of {@code status}. Its rule and latency remain. */
  private static FetchOutcome injectFailure(
      FetchRequest request, FetchOutcome outcome, int status) {
    var failedRule = new FetchRule(outcome.rule().url(), status, outcome.rule().delayMillis(), "");
    FetchResponse response =
        applyRule(request, new TimedRule(failedRule, outcome.latency()), false).response();
    return new FetchOutcome(outcome.rule(), outcome.latency(), response, false);
  }

  /** Returns whether no known API responds to {@code request}, nor a server of the snippet. */
  private boolean isGenericResponse(FetchRequest request) {
    String hostName = UrlRecord.parse(request.getUrl(), null).orElseThrow().getHostname();
    return !(realm.getHostType() == HostType.NODE
            && hostName.matches("localhost|127\\.[\\d.]+|\\[::1]|0\\.0\\.0\\.0"))
        && !knownApiUrls.contains(request.getUrl());
  }

  private FetchOutcome findOutcome(FetchRequest request, boolean consumesRule) {
    String url = request.getUrl().replaceFirst("#.*", "");
    String displayUrl =
        baseUrl != null && url.startsWith(baseUrl.getOrigin() + "/")
            ? url.substring(baseUrl.getOrigin().length())
            : url;
    Deque<TimedRule> matchingRules =
        rulesByUrl.getOrDefault(url, rulesByUrl.get(url.replaceFirst("\\?.*", "")));
    if (matchingRules != null) {
      return applyRule(
          request,
          consumesRule && matchingRules.size() > 1
              ? matchingRules.remove()
              : matchingRules.element(),
          false);
    }
    if (!url.startsWith("http")) {
      FetchResponse localResponse =
          LocalUrlResolver.readContent(realm, url)
              .map(blob -> new FetchResponse(url, 200, "OK", new FetchHeaders(), blob))
              .orElse(null);
      return new FetchOutcome(
          new FetchRule(
              ConsoleApi.createExcerpt(displayUrl).replace(" ", "%20"),
              localResponse == null ? FetchRule.NETWORK_ERROR_STATUS : 200,
              url.startsWith("data:") ? 0 : 1,
              ""),
          url.startsWith("data:") ? Latency.ofFixed(0) : BlobApi.READ_LATENCY,
          localResponse,
          false);
    }
    StaticResponse file = fileResolver.apply(request).orElse(null);
    if (file == null) {
      return applyRule(request, createDefaultRule(request, displayUrl), true);
    }
    String text = file.content().getSize() <= MAX_EDITABLE_BYTES ? file.content().decodeText() : "";
    var rule =
        new FetchRule(
            displayUrl, file.status(), FILE_DELAY_MILLIS, text.contains("\uFFFD") ? "" : text);
    return createOutcome(
        request, TimedRule.of(rule, /* hasStatedDelay= */ false), file.content(), false);
  }

  private TimedRule createDefaultRule(FetchRequest request, String displayUrl) {
    UrlRecord url = UrlRecord.parse(request.getUrl(), null).orElseThrow();
    Optional<FetchRule> apiRule = PublicApis.findRule(request, url, displayUrl);
    if (apiRule.filter(rule -> REDIRECT_STATUSES.contains(rule.status())).isPresent()) {
      throw realm.getAgent().abortAsUnsupported(apiRule.get().status() + " " + displayUrl);
    }
    apiRule.ifPresent(unused -> knownApiUrls.add(request.getUrl()));
    FetchRule rule = apiRule.orElseGet(() -> createGenericRule(request, url, displayUrl));
    return TimedRule.of(rule, /* hasStatedDelay= */ rule.delayMillis() != DEFAULT_DELAY_MILLIS);
  }

  private static FetchRule createGenericRule(
      FetchRequest request, UrlRecord url, String displayUrl) {
    String body =
        switch (request.getMethod()) {
          case "GET", "HEAD" -> DefaultResponseBodies.generateForUrl(url);
          case "DELETE" -> "{}";
          default -> DefaultResponseBodies.echoWithId(request.getBodyContent().decodeText());
        };
    return new FetchRule(
        displayUrl, request.getMethod().equals("POST") ? 201 : 200, DEFAULT_DELAY_MILLIS, body);
  }

  private static FetchOutcome applyRule(
      FetchRequest request, TimedRule timedRule, boolean isDefault) {
    FetchRule rule = timedRule.rule();
    if (rule.status() == FetchRule.NETWORK_ERROR_STATUS) {
      return new FetchOutcome(rule, timedRule.latency(), null, isDefault);
    }
    return createOutcome(
        request, timedRule, new Blob(Utf8Codec.encodeText(rule.body()), ""), isDefault);
  }

  private static FetchOutcome createOutcome(
      FetchRequest request, TimedRule timedRule, Blob content, boolean isDefault) {
    FetchRule rule = timedRule.rule();
    byte[] bytes = content.copyBytes();
    String contentType =
        !content.getType().isEmpty()
            ? content.getType()
            : rule.body().matches("(?s)[\\[{].*")
                ? "application/json"
                : rule.body().startsWith("<") ? "text/html" : "text/plain";
    FetchHeaders headers =
        new FetchHeaders()
            .append("content-type", contentType)
            .append("content-length", "" + bytes.length);
    Blob body =
        request.getMethod().equals("HEAD") || rule.status() == 204
            ? null
            : new Blob(bytes, contentType);
    String url = request.getUrl().replaceFirst("#.*", "");
    return new FetchOutcome(
        rule,
        timedRule.latency(),
        new FetchResponse(
            url,
            rule.status(),
            HttpReasonPhrases.BY_STATUS_CODE.getOrDefault(rule.status(), ""),
            headers,
            body),
        isDefault);
  }
}
