package dev.loopscope.host.browser.core;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loopscope.engine.ScriptSource;
import dev.loopscope.host.common.Blob;
import dev.loopscope.host.common.Snippet;
import dev.loopscope.host.common.SnippetFiles;
import dev.loopscope.host.url.PercentEncodeSet;
import dev.loopscope.host.url.UrlRecord;
import dev.loopscope.loop.Agent;
import dev.loopscope.snippet.ProjectEntry;
import dev.loopscope.snippet.SourceBundle;
import dev.loopscope.text.BrowserText;
import dev.loopscope.text.FileText;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.UnitConversions;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The simulated origin of the page. It serves the snippet's files as a static server would. */
public final class SimulatedOrigin {
  public static final String ORIGIN = "http://localhost";

  /** The URL of the document. */
  public static final String BASE_URL = ORIGIN + "/";

  /** MODEL: the time needed to fetch a same-origin file. */
  public static final long FETCH_LATENCY_NANOS = 10 * UnitConversions.NANOS_PER_MILLISECOND;

  private final SnippetFiles files;

  private final Map<Class<?>, Object> sharedInstances = new HashMap<>();

  public SimulatedOrigin(Snippet snippet) {
    files = new SnippetFiles(snippet, ORIGIN, SimulatedOrigin::toLocation);
  }

  /** Parses {@code url} relative to {@link #BASE_URL}. Returns empty if it is invalid. */
  public static Optional<UrlRecord> parseUrl(String url) {
    return UrlRecord.parse(url, UrlRecord.parse(BASE_URL, null, HostType.BROWSER).orElseThrow());
  }

  /**
   * Resolves {@code url} against {@link #BASE_URL}. Returns {@code url} unchanged if it is invalid.
   */
  public static String resolveUrl(String url) {
    return parseUrl(url).map(UrlRecord::getHref).orElse(url);
  }

  /**
   * Returns the instance of {@code type} shared by the page and its workers, created by {@code
   * factory} on first use.
   */
  public <T> T getOrCreateShared(Class<T> type, Supplier<T> factory) {
    return type.cast(sharedInstances.computeIfAbsent(type, unused -> factory.get()));
  }

  /** Returns the name of {@code url} in {@code files}: absolute, decoded and without a fragment. */
  private static String toLocation(String url) {
    return PercentEncodeSet.percentDecode(resolveUrl(url).replaceFirst("#.*", ""));
  }

  /**
   * Returns the location of the file that {@code url} requests. Only a directive's file can have a
   * query.
   */
  private String findLocation(String url) {
    String location = toLocation(url);
    return files.getDeclaredLocations().contains(location)
        ? location
        : toLocation(resolveUrl(url).replaceFirst("\\?.*", ""));
  }

  /** Returns the file at {@code url}, with the media type of its extension. */
  public Optional<Blob> findFile(String url) {
    String location = findLocation(url);
    return files
        .readFile(location)
        .map(bytes -> new Blob(bytes, MediaTypes.findByFileName(location)));
  }

  /**
   * Returns the script or style sheet at {@code url}. Its name is the path against which its
   * imports resolve.
   */
  public Optional<ScriptSource> findScript(String url) {
    String location = findLocation(url);
    return files
        .readFile(location)
        .map(
            bytes ->
                files.createScriptSource(
                    resolveUrl(url).replace(BASE_URL, ""), location, decodeText(bytes)));
  }

  /** https://encoding.spec.whatwg.org/#decode, with UTF-8 as the fallback encoding. */
  private static String decodeText(byte[] bytes) {
    int byteOrderMark = bytes.length < 2 ? 0 : ((bytes[0] & 0xFF) << 8) | (bytes[1] & 0xFF);
    return new String(bytes, byteOrderMark == 0xFFFE || byteOrderMark == 0xFEFF ? UTF_16 : UTF_8);
  }

  /**
   * Returns whether {@code url} names a file that the project's directory cannot serve. MODEL: a
   * path with no extension is an API, not a file, and a paste may have any file.
   */
  public boolean isNotFound(String url) {
    String location = findLocation(url);
    if (!location.startsWith(BASE_URL) || !files.hasDirectory()) {
      return false;
    }
    return switch (files.readEntry(location).kind()) {
      case FILE, TOO_LARGE, DIRECTORY -> false;
      case MISSING -> location.matches("(?s).*\\.[A-Za-z]\\w*");
      case DENIED -> !location.endsWith("/");
    };
  }

  /** Records that there is no file at {@code url}, with the directive that would supply it. */
  public void reportMissingFile(Agent agent, String url) {
    String location = findLocation(url);
    String path = files.toProjectPath(location);
    if (isNotFound(url)) {
      files.reportMissingFile(agent, location, FileText.NOT_FOUND.withArguments(path), "");
      return;
    }
    agent
        .getStepRecorder()
        .addChange(
            new StepChange.ResourceMissing(
                BrowserText.MISSING_FILE.withArguments(path),
                SourceBundle.formatDirective(path, "")));
    agent.getStepRecorder().recordStep(BrowserText.FILE_MISSING.withArguments(path));
  }

  boolean isDirectory(String url) {
    return files.readEntry(toLocation(url)).kind() == ProjectEntry.Kind.DIRECTORY;
  }
}
