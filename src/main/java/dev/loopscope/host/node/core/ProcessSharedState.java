package dev.loopscope.host.node.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loopscope.engine.ScriptSource;
import dev.loopscope.host.common.Snippet;
import dev.loopscope.host.common.SnippetFiles;
import dev.loopscope.host.packages.ModulePaths;
import dev.loopscope.snippet.Directive;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The state of the simulated machine, shared by all threads of the process. */
public final class ProcessSharedState {
  /** The working directory, which contains the snippet. */
  public static final String CWD = "/app";

  public static final int PID = 4242;

  private static final Pattern ENV_ASSIGNMENT = Pattern.compile("(\\w+)(?:\\s*=\\s*|\\s+)(.*)");

  private final Snippet snippet;
  private final SnippetFiles files;
  private final Map<String, String> environmentVariables = new LinkedHashMap<>();
  private final Map<Class<?>, Object> services = new HashMap<>();
  private Function<String, Optional<byte[]>> fileReader;

  public ProcessSharedState(Snippet snippet) {
    this.snippet = snippet;
    files = new SnippetFiles(snippet, CWD, path -> ModulePaths.resolvePath(CWD, path));
    fileReader = files::readFile;
    for (Directive directive : snippet.findDirectives("env")) {
      Matcher matcher = ENV_ASSIGNMENT.matcher(directive.argument());
      if (!matcher.matches()) {
        throw Snippet.createDirectiveError(directive, "env UV_THREADPOOL_SIZE=2");
      }
      environmentVariables.put(matcher.group(1), Directive.unquoteArgument(matcher.group(2)));
    }
  }

  public Snippet getSnippet() {
    return snippet;
  }

  /** Returns the snippet's {@code __filename}. */
  public String getMainPath() {
    return CWD + "/" + snippet.getFileName();
  }

  /** Returns the files as they are at startup, by absolute path. */
  public SnippetFiles getFiles() {
    return files;
  }

  /** Returns the environment variables defined by {@code env} directives. */
  public Map<String, String> getEnvironmentVariables() {
    return Collections.unmodifiableMap(environmentVariables);
  }

  /** Makes {@link #readFile} read from the mutable file system, once {@code fs} has created it. */
  public void setFileReader(Function<String, Optional<byte[]>> fileReader) {
    this.fileReader = fileReader;
  }

  /** Returns the current content of the file at the absolute {@code path}, if there is one. */
  public Optional<byte[]> readFile(String path) {
    return fileReader.apply(path);
  }

  /**
   * Returns the file at the absolute {@code path} as a script source, or null if it does not exist.
   */
  public @Nullable ScriptSource findScriptSource(String path) {
    return readFile(path)
        .map(bytes -> files.createScriptSource(path, path, new String(bytes, UTF_8)))
        .orElse(null);
  }

  public ScriptSource getMainSource() {
    return ScriptSource.ofSnippet(getMainPath(), snippet.source());
  }

  /**
   * Returns the process-wide instance of {@code type}, such as the thread pool, creating it with
   * {@code factory} on first use.
   */
  public <T> T getOrCreateService(Class<T> type, Supplier<T> factory) {
    if (!services.containsKey(type)) {
      services.put(type, factory.get());
    }
    return type.cast(requireNonNull(services.get(type)));
  }

  static String getBaseName(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
