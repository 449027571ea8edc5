package dev.loopscope.host.common;

import dev.loopscope.engine.ScriptSource;
import dev.loopscope.loop.RunAbortedException;
import dev.loopscope.snippet.Directive;
import dev.loopscope.snippet.ProjectFiles;
import dev.loopscope.snippet.SourceBundle;
import dev.loopscope.snippet.SourceScanner;
import dev.loopscope.text.CoreText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.RunResult;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A snippet's normalized source text, its lexical segments and its parsed directives. */
public record Snippet(
    String name,
    String source,
    boolean isHtml,
    List<SourceScanner.Segment> segments,
    List<Directive> directives,
    ProjectFiles projectFiles) {
  private static final long DEFAULT_SEED = 1;

  /** Returns the directives named {@code directiveName}, in source order. */
  public List<Directive> findDirectives(String directiveName) {
    return directives.stream().filter(directive -> directive.name().equals(directiveName)).toList();
  }

  /** Returns the last path segment of {@code name}, as displayed in stack traces and on cards. */
  public String getFileName() {
    String baseName = name.replaceFirst(".*[/\\\\]", "");
    return baseName.contains(".") ? baseName : "snippet.js";
  }

  public ScriptSource toScriptSource() {
    return ScriptSource.ofSnippet(getFileName(), source);
  }

  /** Returns the contents declared by {@code file} directives, keyed by the unnormalized path. */
  public Map<String, String> getFiles() {
    var files = new LinkedHashMap<String, String>();
    for (Directive directive : findDirectives("file")) {
      Map.Entry<String, String> file =
          SourceBundle.parseArgument(directive.argument())
              .orElseThrow(() -> createDirectiveError(directive, "file notes.txt \"hello\""));
      files.put(file.getKey(), file.getValue());
    }
    return files;
  }

  /** Parses the integer arguments of the directives named {@code directiveName}. */
  public List<Integer> parseIntegerArguments(String directiveName) {
    var numbers = new ArrayList<Integer>();
    for (Directive directive : findDirectives(directiveName)) {
      if (!directive.argument().matches("\\d{1,9}")) {
        throw createDirectiveError(directive, directiveName + " 1");
      }
      numbers.add(Integer.parseInt(directive.argument()));
    }
    return numbers;
  }

  /** Returns the seed of {@code Math.random}. */
  public long getRandomSeed() {
    List<Integer> seeds = parseIntegerArguments("seed");
    return seeds.isEmpty() ? DEFAULT_SEED : seeds.getLast();
  }

  /**
   * Creates the exception that aborts the run because {@code directive} has an invalid argument.
   * The caller throws it.
   */
  public static RunAbortedException createDirectiveError(Directive directive, String example) {
    LocalizableText message =
        CoreText.INVALID_DIRECTIVE.withArguments(directive.name(), directive.argument(), example);
    return new RunAbortedException(
        RunResult.of(RunResult.Outcome.SYNTAX_ERROR, message, directive.span()));
  }
}
