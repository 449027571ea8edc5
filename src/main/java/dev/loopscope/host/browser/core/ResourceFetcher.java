package dev.loopscope.host.browser.core;

import dev.loopscope.engine.ProgramParser;
import dev.loopscope.engine.ScriptSource;
import dev.loopscope.host.common.ConsoleApi;
import dev.loopscope.host.packages.CdnUrl;
import dev.loopscope.host.url.UrlRecord;
import dev.loopscope.loop.Job;
import dev.loopscope.loop.Latency;
import dev.loopscope.snippet.Directive;
import dev.loopscope.snippet.FetchRule;
import dev.loopscope.snippet.transpile.SourceFileFinder;
import dev.loopscope.text.BrowserText;
import dev.loopscope.text.PageText;
import dev.loopscope.trace.UnitConversions;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Downloads the scripts, modules and other subresources of one global scope. All content is
 * available in advance, so the arrival of a whole module graph is computed when it is requested.
 */
public final class ResourceFetcher {
  /** The source of Babel's standalone build, which the page's script runner implements. */
  public static final ScriptSource BABEL_SOURCE = ScriptSource.ofGenerated("babel.js", "");

  private static final Pattern RELATIVE_SPECIFIER_PREFIX = Pattern.compile("\\.{0,2}/");

  /** MODEL: the latency of a resource whose delay no directive states. */
  private static final Latency DEFAULT_LATENCY = Latency.ofRange(10, 4, 100, null);

  /** MODEL: each of N scripts could race with all the others. */
  private static final int MAX_CONCURRENT_RACE_COUNT = 3;

  private final GlobalScope scope;
  private final Map<String, String> ruleArgumentsByUrl = new HashMap<>();

  /** https://html.spec.whatwg.org/#module-map */
  private final Map<String, Download> moduleMap = new HashMap<>();

  private final Set<DownloadWait> activeWaits = new LinkedHashSet<>();

  private ResourceFetcher(GlobalScope scope) {
    this.scope = scope;
    for (Directive directive : scope.snippet().findDirectives("fetch")) {
      FetchRule.parse(directive.argument())
          .ifPresent(
              rule ->
                  ruleArgumentsByUrl.putIfAbsent(
                      SimulatedOrigin.resolveUrl(rule.url()), directive.argument()));
    }
  }

  public static ResourceFetcher of(GlobalScope scope) {
    return scope
        .realm()
        .getServices()
        .getOrCreate(ResourceFetcher.class, unused -> new ResourceFetcher(scope));
  }

  /** https://html.spec.whatwg.org/#resolve-a-module-specifier */
  Optional<String> resolveSpecifier(String specifier, String referrer) {
    UrlRecord baseUrl =
        RELATIVE_SPECIFIER_PREFIX.matcher(specifier).lookingAt()
            ? SimulatedOrigin.parseUrl(referrer).orElse(null)
            : null;
    Optional<String> url = UrlRecord.parse(specifier, baseUrl).map(UrlRecord::getHref);
    return BrowserPackageLoader.of(scope)
        .getImportMap()
        .findUrl(url.orElse(specifier), SimulatedOrigin.resolveUrl(referrer))
        .or(
            () ->
                url.map(
                    href ->
                        baseUrl == null
                            ? href
                            : SourceFileFinder.findSourceFile(
                                    href,
                                    referrer,
                                    file -> scope.origin().findFile(file).isPresent())
                                .orElse(href)));
  }

  private Optional<String> findRuleArgument(String url) {
    String absoluteUrl = SimulatedOrigin.resolveUrl(url);
    return Optional.ofNullable(
        ruleArgumentsByUrl.getOrDefault(
            absoluteUrl, ruleArgumentsByUrl.get(absoluteUrl.replaceFirst("[?#].*", ""))));
  }

  private Latency getLatency(String url) {
    return findRuleArgument(url)
        .filter(FetchRule::hasStatedDelay)
        .flatMap(FetchRule::parse)
        .map(rule -> Latency.ofFixed(rule.delayMillis()))
        .orElse(DEFAULT_LATENCY);
  }

  /** Returns whether a {@code fetch} directive makes the request for {@code url} fail. */
  public boolean isFailingUrl(String url) {
    return findRuleArgument(url)
        .flatMap(FetchRule::parse)
        .filter(rule -> rule.status() / 100 != 2)
        .isPresent();
  }

  /**
   * Returns the text at {@code url} from a file, or else from the body of a {@code fetch}
   * directive, or else from the package that a CDN would serve. Returns empty if the request fails.
   */
  public Optional<ScriptSource> findSource(String url) {
    String absoluteUrl = SimulatedOrigin.resolveUrl(url);
    String name = absoluteUrl.replace(SimulatedOrigin.BASE_URL, "");
    return isFailingUrl(url)
        ? Optional.empty()
        : scope
            .findScript(url)
            .or(
                () ->
                    findRuleArgument(url)
                        .flatMap(FetchRule::parse)
                        .map(rule -> ScriptSource.ofGenerated(name, rule.body())))
            .or(
                () ->
                    CdnUrl.parse(absoluteUrl)
                        .filter(CdnUrl::isBabelBuild)
                        .map(unused -> BABEL_SOURCE))
            .or(() -> BrowserPackageLoader.of(scope).findCdnSource(absoluteUrl));
  }

  /**
   * Records the step for a script at {@code url} that has no source. A module on another origin may
   * exist on the real network, so it ends the run as unsupported.
   */
  public void recordFailure(String url, boolean isModule) {
    if (isFailingUrl(url)) {
      scope
          .getAgent()
          .getStepRecorder()
          .recordStep(
              PageText.SCRIPT_FAILED.withArguments(
                  ConsoleApi.createExcerpt(url.replace(SimulatedOrigin.BASE_URL, ""))));
    } else if (!BrowserPackageLoader.of(scope)
        .reportCdnFailure(SimulatedOrigin.resolveUrl(url), isModule)) {
      if (isModule && url.startsWith("http") && !url.startsWith(SimulatedOrigin.BASE_URL)) {
        throw scope.getAgent().abortAsUnsupported(url);
      }
      scope.recordMissingScript(url);
    }
  }

  /**
   * Returns the arrival of a request for {@code url}. The preload scanner starts at time 0, and a
   * response with no stated delay can be ready before the parser needs it.
   */
  private ArrivalTime computeArrival(String url, boolean isPreloaded) {
    Latency latency = getLatency(url);
    if (!isPreloaded) {
      return ArrivalTime.ofFixed(getNowNanos()).addLatency(latency);
    }
    return new ArrivalTime(
        latency.nanos(),
        latency.equals(DEFAULT_LATENCY) ? 0 : latency.minNanos(),
        latency.maxNanos());
  }

  /**
   * Downloads an image, a frame or a style sheet, which fails if a directive says so or the project
   * lacks it.
   */
  public Download fetchResource(String url, boolean isPreloaded) {
    boolean isNotFound = findRuleArgument(url).isEmpty() && scope.origin().isNotFound(url);
    if (isNotFound) {
      scope.recordMissingScript(url);
    }
    return new Download(url, isNotFound || isFailingUrl(url), computeArrival(url, isPreloaded));
  }

  public Download fetchClassicScript(String url, boolean isPreloaded) {
    return new Download(url, findSource(url).isEmpty(), computeArrival(url, isPreloaded));
  }

  /**
   * Downloads the module at {@code url} and its imports, except those that are already requested.
   */
  public Download fetchModuleGraph(String url, boolean isPreloaded) {
    Download download =
        requestModule(SimulatedOrigin.resolveUrl(url), computeArrival(url, isPreloaded));
    List.copyOf(activeWaits).forEach(DownloadWait::rescheduleIfEarlier);
    return download;
  }

  /** Downloads the imports of the inline module {@code source}. */
  public Download fetchImports(ScriptSource source) {
    Download download = Download.ofInlineSource();
    resolveImports(source).forEach(url -> download.imports.add(fetchModuleGraph(url, false)));
    return download;
  }

  private Download requestModule(String url, ArrivalTime arrival) {
    Download download = moduleMap.get(url);
    if (download != null && download.ownArrival.getEarlier(arrival).equals(download.ownArrival)) {
      return download;
    }
    Optional<ScriptSource> source = findSource(url);
    if (download == null) {
      download = new Download(url, source.isEmpty(), arrival);
      moduleMap.put(url, download);
    }
    download.ownArrival = download.ownArrival.getEarlier(arrival);
    ArrivalTime importStart = download.ownArrival.getLater(ArrivalTime.ofFixed(getNowNanos()));
    List<Download> imports =
        source.map(this::resolveImports).orElse(List.of()).stream()
            .map(
                importUrl ->
                    requestModule(importUrl, importStart.addLatency(getLatency(importUrl))))
            .toList();
    download.imports.clear();
    download.imports.addAll(imports);
    return download;
  }

  /**
   * Returns the URLs that {@code source} imports. A module with a syntax error or an invalid
   * specifier fetches none, and throws when it is run. MODEL: a package arrives as one file.
   */
  private List<String> resolveImports(ScriptSource source) {
    if (source.origin() == ScriptSource.Origin.PACKAGE) {
      return List.of();
    }
    List<Optional<String>> urls =
        ProgramParser.findImportSpecifiers(source).stream()
            .filter(
                specifier -> !BrowserPackageLoader.of(scope).isBundled(specifier, source.name()))
            .map(specifier -> resolveSpecifier(specifier, source.name()))
            .toList();
    return urls.contains(Optional.<String>empty())
        ? List.of()
        : urls.stream().map(Optional::orElseThrow).toList();
  }

  /**
   * Returns whether all of {@code downloads} have ended. If that is open in a real browser and
   * other work could run in the meantime, records a race.
   */
  public boolean resolveArrivalRace(List<Download> downloads) {
    return resolveArrivalRace(downloads, /* isObserved= */ false);
  }

  /**
   * Like the other overload. If {@code isObserved}, it records the race even with no other work.
   */
  public boolean resolveArrivalRace(List<Download> downloads, boolean isObserved) {
    long nowNanos = getNowNanos();
    ArrivalTime arrival =
        downloads.stream()
            .map(Download::getArrival)
            .reduce(ArrivalTime.ofFixed(0), ArrivalTime::getLater);
    boolean hasArrived = arrival.nanos() <= nowNanos;
    boolean isFlipped =
        arrival.minNanos() <= nowNanos
            && nowNanos < arrival.maxNanos()
            && (isObserved || hasCompetingWork(hasArrived ? arrival.maxNanos() : arrival.nanos()))
            && scope.getAgent().getStepRecorder().recordRace(BrowserText.RACE_FILE.toText());
    if (hasArrived != isFlipped) {
      downloads.forEach(download -> download.markArrived(nowNanos));
    } else if (isFlipped) {
      long competitorNanos =
          isObserved || hasCompetingWork(nowNanos) ? nowNanos : scope.loop().getNextTimerDueNanos();
      downloads.forEach(
          download ->
              download.postponeUntil(competitorNanos + 2 * UnitConversions.NANOS_PER_MILLISECOND));
    }
    return hasArrived != isFlipped;
  }

  /**
   * Records a race for each awaited download that could end now, so that its task would precede the
   * tasks of the script that is about to run.
   */
  public void resolveConcurrentArrivalRaces() {
    activeWaits.stream()
        .filter(
            wait ->
                wait.arrival.minNanos() <= getNowNanos()
                    && wait.arrival.minNanos() < wait.arrival.maxNanos())
        .sorted(Comparator.comparingLong(wait -> wait.arrival.nanos()))
        .limit(MAX_CONCURRENT_RACE_COUNT)
        .toList()
        .forEach(DownloadWait::resolveImmediateArrivalRace);
  }

  private boolean hasCompetingWork(long deadlineNanos) {
    return scope.loop().hasTaskBefore(deadlineNanos)
        || activeWaits.stream().anyMatch(wait -> wait.arrival.minNanos() <= deadlineNanos);
  }

  /**
   * Displays {@code job} with a countdown, and runs {@code onArrival} as a clock event when {@code
   * download} ends. Records the races that its range allows.
   *
   * @return an action that cancels {@code onArrival}
   */
  public Runnable waitForDownload(Download download, Job job, Runnable onArrival) {
    var wait = new DownloadWait(download, job, onArrival);
    activeWaits.add(wait);
    return wait::cancelWait;
  }

  private long getNowNanos() {
    return scope.getAgent().getClock().getNanos();
  }

  private final class DownloadWait {
    final Download download;
    final Job job;
    final Runnable onArrival;
    ArrivalTime arrival;
    Runnable cancelCompletion;

    DownloadWait(Download download, Job job, Runnable onArrival) {
      this.download = download;
      this.job = job;
      this.onArrival = onArrival;
      arrival = download.getArrival();
      cancelCompletion = scheduleCompletion();
    }

    Runnable scheduleCompletion() {
      return scope
          .loop()
          .getLatencyScheduler()
          .scheduleCompletion(job, arrival.toLatency(getNowNanos()), this::completeWait);
    }

    /** Handles a new request for a module that this graph would discover only later. */
    void rescheduleIfEarlier() {
      if (download.getArrival().nanos() < arrival.nanos()) {
        cancelCompletion.run();
        arrival = download.getArrival();
        cancelCompletion = scheduleCompletion();
      }
    }

    void resolveImmediateArrivalRace() {
      if (activeWaits.contains(this)
          && scope
              .getAgent()
              .getStepRecorder()
              .recordRace(BrowserText.RACE_CONCURRENT_FILE.withArguments(job.getId()))) {
        cancelCompletion.run();
        completeWait();
      }
    }

    void completeWait() {
      activeWaits.remove(this);
      download.markArrived(getNowNanos());
      onArrival.run();
    }

    void cancelWait() {
      activeWaits.remove(this);
      cancelCompletion.run();
    }
  }
}
