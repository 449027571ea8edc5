package dev.loopscope.host.common;

import dev.loopscope.engine.Realm;
import dev.loopscope.engine.ScriptSource;
import dev.loopscope.loop.Agent;
import dev.loopscope.snippet.ProjectEntry;
import dev.loopscope.snippet.SourceBundle;
import dev.loopscope.text.FileText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.ResourceLimits;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.StepChange;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/**
 * The files of a run: the snippet, then its {@code file} directives, then its project, which is
 * read on demand. A location is a host's absolute, normalized name for a file, such as {@code
 * /app/lib/a.js} or {@code http://localhost/lib/a.js}.
 */
public final class SnippetFiles {
  private final Snippet snippet;
  private final Set<String> reportedLocations = new HashSet<>();
  private final String root;
  private final Map<String, String> declaredTextsByLocation = new LinkedHashMap<>();
  private final Map<String, String> firstTextsByLocation = new HashMap<>();

  /**
   * Creates the files of {@code snippet}, whose project is at the location {@code root}. {@code
   * resolver} maps the path in a directive to a location.
   */
  public SnippetFiles(Snippet snippet, String root, UnaryOperator<String> resolver) {
    this.snippet = snippet;
    this.root = root;
    snippet
        .getFiles()
        .forEach((path, text) -> declaredTextsByLocation.put(resolver.apply(path), text));
    if (!snippet.isHtml()) {
      declaredTextsByLocation.put(root + "/" + snippet.getFileName(), snippet.source());
    }
  }

  /** Returns the locations of the snippet and of its {@code file} directives. */
  public Set<String> getDeclaredLocations() {
    return Collections.unmodifiableSet(declaredTextsByLocation.keySet());
  }

  /** Returns whether the snippet is a file in a real directory, and not a paste. */
  public boolean hasDirectory() {
    return snippet.projectFiles().readEntry("").kind() == ProjectEntry.Kind.DIRECTORY;
  }

  /** Returns {@code location} relative to the project's root, or unchanged if it is outside. */
  public String toProjectPath(String location) {
    return location.startsWith(root + "/") ? location.substring(root.length() + 1) : location;
  }

  /** Returns the entry at {@code location}. Outside the project, only declared files exist. */
  public ProjectEntry readEntry(String location) {
    String declaredText = declaredTextsByLocation.get(location);
    if (declaredText != null) {
      return ProjectEntry.ofFile(Utf8Codec.encodeText(declaredText));
    }
    ProjectEntry entry =
        location.equals(root)
            ? snippet.projectFiles().readEntry("")
            : location.startsWith(root + "/")
                ? snippet.projectFiles().readEntry(toProjectPath(location))
                : ProjectEntry.of(ProjectEntry.Kind.DENIED);
    var childNames = new TreeSet<String>();
    String prefix = location.endsWith("/") ? location : location + "/";
    for (String declaredLocation : declaredTextsByLocation.keySet()) {
      if (declaredLocation.startsWith(prefix) && !declaredLocation.equals(prefix)) {
        int slashIndex = declaredLocation.indexOf('/', prefix.length());
        childNames.add(
            declaredLocation.substring(
                prefix.length(), slashIndex < 0 ? declaredLocation.length() : slashIndex + 1));
      }
    }
    if (childNames.isEmpty()) {
      return entry;
    }
    childNames.addAll(entry.childNames());
    return ProjectEntry.ofDirectory(
        List.copyOf(childNames),
        entry.hasDeniedChildren() || (entry.kind() == ProjectEntry.Kind.DENIED && hasDirectory()));
  }

  /**
   * Returns the content of the file at {@code location}, if there is one. A file that is too large
   * ends the run.
   */
  public Optional<byte[]> readFile(String location) {
    ProjectEntry entry = readEntry(location);
    if (entry.kind() == ProjectEntry.Kind.TOO_LARGE) {
      Agent agent = Realm.getCurrent().getAgent();
      LocalizableText message =
          FileText.TOO_LARGE.withArguments(
              toProjectPath(location),
              ResourceLimits.MAX_PROJECT_FILE_MB,
              ResourceLimits.MAX_PROJECT_TOTAL_MB);
      throw agent.abortRun(RunResult.of(RunResult.Outcome.LIMIT, message, agent.getCurrentSpan()));
    }
    return entry.kind() == ProjectEntry.Kind.FILE ? Optional.of(entry.content()) : Optional.empty();
  }

  /**
   * Returns the script named {@code name} whose {@code text} was read from {@code location}. It has
   * no spans if it is longer than a snippet may be, or if the run has rewritten a file that it
   * already loaded.
   */
  public ScriptSource createScriptSource(String name, String location, String text) {
    if (text.equals(snippet.source())) {
      return ScriptSource.ofSnippet(name, text);
    }
    boolean isRewritten =
        !firstTextsByLocation.computeIfAbsent(location, unused -> text).equals(text);
    return isRewritten || text.length() > ResourceLimits.MAX_SOURCE_CHARS
        ? ScriptSource.ofGenerated(name, text)
        : ScriptSource.ofFile(name, toProjectPath(location), text);
  }

  /** Explains why {@code location} is not read, if a real host might find a file there. */
  public Optional<LocalizableText> explainDenial(String location) {
    if (!hasDirectory()) {
      return Optional.empty();
    }
    if (!(location + "/").startsWith(root + "/")) {
      return Optional.of(FileText.DENIED_OUTSIDE.withArguments(location));
    }
    String ancestor = root;
    for (String segment : location.substring(root.length()).split("/", -1)) {
      ancestor += segment.isEmpty() ? "" : "/" + segment;
      if (readEntry(ancestor).kind() == ProjectEntry.Kind.DENIED) {
        return Optional.of(
            (segment.startsWith(".") ? FileText.DENIED_DOT_FILE : FileText.DENIED_LINK)
                .withArguments(toProjectPath(ancestor)));
      }
    }
    return Optional.empty();
  }

  /**
   * Records a step, and the first time a notice, that {@code location} was not found, with the
   * directive that would supply it as {@code sampleText}. The notice is {@code missingMessage}
   * unless the location is denied.
   */
  public void reportMissingFile(
      Agent agent, String location, LocalizableText missingMessage, String sampleText) {
    LocalizableText message = explainDenial(location).orElse(missingMessage);
    if (reportedLocations.add(location)) {
      agent
          .getStepRecorder()
          .addChange(
              new StepChange.ResourceMissing(
                  message, SourceBundle.formatDirective(toProjectPath(location), sampleText)));
    }
    agent.getStepRecorder().recordStep(message);
  }
}
