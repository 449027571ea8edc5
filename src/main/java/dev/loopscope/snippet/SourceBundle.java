package dev.loopscope.snippet;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The files that one snippet text holds: its main file, and one for each {@code file} directive.
 *
 * @param mainText the text of the main file, without the {@code file} directives
 * @param declaredTexts the text of each other file by its path, in source order
 */
public record SourceBundle(String mainName, String mainText, Map<String, String> declaredTexts) {
  private static final Pattern ARGUMENT_PATTERN =
      Pattern.compile("(\"(?:\\\\.|[^\"])*+\"|\\S+)\\s*(.*)");

  /** Matches a directive's line, even after a literal or comment that the main file leaves open. */
  private static final Pattern DIRECTIVE_LINE_PATTERN =
      Pattern.compile("(?://|<!--) loopscope: file (.*\")(?: -->)?\n?");

  /**
   * Matches what would end the directive's line or an open literal or comment, or be normalized.
   */
  private static final Pattern ESCAPED_CHARACTER_PATTERN =
      Pattern.compile("[`\\u0085\\p{Z}\\p{Cf}&&[^ ]]|(?<=\\*)/");

  public SourceBundle {
    declaredTexts = Collections.unmodifiableMap(new LinkedHashMap<>(declaredTexts));
  }

  /** Splits {@code text} at its {@code file} directives, and at the markers of a paste. */
  public static SourceBundle parseText(String name, String text) {
    SourceBundle files = parseDirectives(name, text);
    return PasteSplitter.splitPaste(name, files.mainText)
        .map(paste -> paste.withFiles(files.declaredTexts))
        .orElse(files);
  }

  /** Splits {@code text} at its {@code file} directives only. */
  public static SourceBundle parseDirectives(String name, String text) {
    var trailingArguments = new ArrayDeque<String>();
    int endOffset = text.length();
    while (endOffset > 0) {
      int lineOffset = text.lastIndexOf('\n', endOffset - 2) + 1;
      Matcher line = DIRECTIVE_LINE_PATTERN.matcher(text).region(lineOffset, endOffset);
      if (!line.matches()) {
        break;
      }
      trailingArguments.addFirst(line.group(1));
      endOffset = lineOffset;
    }
    String body =
        text.substring(
            0,
            trailingArguments.isEmpty() || text.endsWith("\n")
                ? endOffset
                : Math.max(0, endOffset - 1));
    Predicate<Directive> declaresFile =
        directive -> directive.name().equals("file") && !directive.argument().isEmpty();
    var declaredTexts = new LinkedHashMap<String, String>();
    Stream.concat(
            Directive.parseAll(body).stream().filter(declaresFile).map(Directive::argument),
            trailingArguments.stream())
        .flatMap(argument -> parseArgument(argument).stream())
        .forEach(file -> declaredTexts.put(file.getKey(), file.getValue()));
    return new SourceBundle(name, Directive.removeMatching(body, declaresFile), declaredTexts);
  }

  /** Returns the path and the text in the {@code argument} of a {@code file} directive. */
  public static Optional<Map.Entry<String, String>> parseArgument(String argument) {
    Matcher matcher = ARGUMENT_PATTERN.matcher(argument);
    return matcher.matches()
        ? Optional.of(
            Map.entry(
                Directive.unquoteArgument(matcher.group(1)),
                Directive.unquoteArgument(matcher.group(2))))
        : Optional.empty();
  }

  /** Formats a {@code file} directive that declares {@code text} as the content of {@code path}. */
  public static String formatDirective(String path, String text) {
    return "file "
        + (path.matches("[\\w./@:-]+") ? path : quoteArgument(path))
        + " "
        + quoteArgument(text);
  }

  private static String quoteArgument(String text) {
    return ESCAPED_CHARACTER_PATTERN
        .matcher(Directive.quoteArgument(text))
        .replaceAll(
            match ->
                match
                    .group()
                    .chars()
                    .mapToObj("\\\\u%04x"::formatted)
                    .collect(Collectors.joining()));
  }

  /**
   * Returns one text for all files. The directives come last, so spans in the main file are valid
   * in both.
   */
  public String formatText() {
    if (declaredTexts.isEmpty()) {
      return mainText;
    }
    String prefix = SourceScanner.isHtml(mainText) ? "<!-- loopscope: " : "// loopscope: ";
    String suffix = prefix.startsWith("<") ? " -->\n" : "\n";
    boolean endsWithLineBreak = mainText.isEmpty() || mainText.endsWith("\n");
    var text = new StringBuilder(mainText).append(endsWithLineBreak ? "" : "\n");
    declaredTexts.forEach(
        (path, content) ->
            text.append(prefix).append(formatDirective(path, content)).append(suffix));
    return text.substring(0, text.length() - (endsWithLineBreak ? 0 : 1));
  }

  public SourceBundle withMainName(String newName) {
    return new SourceBundle(newName, mainText, declaredTexts);
  }

  public SourceBundle withMainText(String newText) {
    return new SourceBundle(mainName, newText, declaredTexts);
  }

  /** Returns a copy in which {@code texts} are added, or replace the files with the same paths. */
  public SourceBundle withFiles(Map<String, String> texts) {
    var newTexts = new LinkedHashMap<>(declaredTexts);
    newTexts.putAll(texts);
    return new SourceBundle(mainName, mainText, newTexts);
  }

  public SourceBundle withoutFiles(Collection<String> paths) {
    var newTexts = new LinkedHashMap<>(declaredTexts);
    newTexts.keySet().removeAll(paths);
    return new SourceBundle(mainName, mainText, newTexts);
  }

  /**
   * Returns the declared path that a run reports as {@code loadedFile}, or else {@code loadedFile}.
   * A host resolves a path that starts with a slash or a dot against its own root.
   */
  public String findDeclaredPath(String loadedFile) {
    if (loadedFile.isEmpty() || declaredTexts.containsKey(loadedFile)) {
      return loadedFile;
    }
    return declaredTexts.keySet().stream()
        .filter(
            path -> {
              String suffix = "/" + path.replaceFirst("^(?:\\.{0,2}/)+", "");
              return suffix.equals("/" + loadedFile)
                  || (path.startsWith("../")
                      && loadedFile.startsWith("/")
                      && loadedFile.endsWith(suffix));
            })
        .findFirst()
        .orElse(loadedFile);
  }
}
