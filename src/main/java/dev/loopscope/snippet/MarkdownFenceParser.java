package dev.loopscope.snippet;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Extracts the code fences of a Markdown text, each with the file name that the text gives it. */
final class MarkdownFenceParser {
  private static final Pattern FENCE_PATTERN =
      Pattern.compile(
          "(?m)^(?<indent>\\h*+)(?<fence>`{3,}+|~{3,}+)\\h*+(?<info>[^`\\n]*+)\\n(?<body>(?s:.*?))(?:^\\h*+\\k<fence>[`~]*+\\h*+$|\\z)");

  private static final Pattern PATH_PATTERN =
      Pattern.compile("(?<![\\w./-])" + PasteSection.PATH_REGEX);

  /** Matches the names of products that look like file names. */
  private static final Pattern PRODUCT_PATTERN =
      Pattern.compile("(?i)(?:node|vue|react|next|express|nuxt|three|d3)\\.js");

  private static final Pattern CODE_LINE_PATTERN =
      Pattern.compile(
          "(?m)^\\h*+(?:(?:const|let|var)\\h.*=|[\\w.$]++\\(.*\\);?$|<[!a-zA-Z].*>$|[^/\\n].*(?:\\);|\\{)$)");

  private static final Pattern OUTPUT_LABEL_PATTERN =
      Pattern.compile("(?i)\\b(?:outputs?|prints?|logs|results?)\\W*+$|(?:출력|결과)\\S{0,3}\\W*+$");

  private static final Pattern STATEMENT_PATTERN =
      Pattern.compile("(?m)[;{})]\\h*+(?://.*)?$|^(?:import|export|const|let)\\h");

  private static final Map<String, String> EXTENSIONS_BY_LANGUAGE =
      Map.of(
          "javascript",
          "js",
          "node",
          "js",
          "nodejs",
          "js",
          "typescript",
          "ts",
          "xml",
          "html",
          "text",
          "txt",
          "plaintext",
          "txt");

  private MarkdownFenceParser() {}

  /**
   * Returns the sections of {@code text}, or an empty list if it is not Markdown. Commands and
   * output are omitted.
   */
  static List<PasteSection> parseSections(String text) {
    if (!text.contains("```") && !text.contains("~~~")) {
      return List.of();
    }
    var sections = new ArrayList<PasteSection>();
    int proseOffset = 0;
    for (Matcher fence = FENCE_PATTERN.matcher(text); fence.find(); proseOffset = fence.end()) {
      String prose = text.substring(proseOffset, fence.start());
      if (proseOffset == 0 && !isProse(prose)) {
        return List.of();
      }
      String body = fence.group("body").replaceAll("(?m)^" + fence.group("indent"), "");
      sections.addAll(
          parseFence(
              prose.strip().lines().reduce("", (previous, line) -> line),
              fence.group("info").strip(),
              body));
    }
    return CODE_LINE_PATTERN.matcher(text.substring(proseOffset)).find() ? List.of() : sections;
  }

  /** Returns the lines of {@code text} that are in no fence. */
  static String removeFences(String text) {
    return FENCE_PATTERN.matcher(text).replaceAll("");
  }

  /**
   * Returns false if {@code text} is code, in whose comment, literal or markup the fence that
   * follows is content.
   */
  private static boolean isProse(String text) {
    return !CODE_LINE_PATTERN.matcher(text).find()
        && !SourceScanner.startsWithMarkup(text)
        && !text.stripLeading().startsWith("`\n")
        && SourceScanner.scanSegments(text + "x").getLast().kind() == SourceScanner.Kind.CODE;
  }

  private static List<PasteSection> parseFence(String label, String info, String body) {
    String language =
        info.split("[\\s:{]", 2)[0].toLowerCase(Locale.ROOT).replaceFirst(".*\\.", "");
    String extension = EXTENSIONS_BY_LANGUAGE.getOrDefault(language, language);
    if (body.isBlank()
        || (!extension.isEmpty() && !PATH_PATTERN.matcher("file." + extension).matches())) {
      return List.of();
    }
    boolean isCode =
        extension.isEmpty()
            ? !OUTPUT_LABEL_PATTERN.matcher(label).find()
                && (STATEMENT_PATTERN.matcher(body).find() || SourceScanner.isHtml(body))
            : !extension.matches("txt|csv|json");
    List<PasteSection> sections =
        FileMarkerParser.parseSections(body, extension.isEmpty() ? "js" : extension);
    if (sections.isEmpty()) {
      return sections;
    }
    PasteSection firstSection = sections.getFirst();
    if (!firstSection.isNamed()) {
      Optional<PasteSection> namedSection =
          Stream.of(info, label)
              .flatMap(line -> findPath(line).stream())
              .map(path -> PasteSection.of(path, firstSection.text()))
              .filter(
                  section ->
                      section.isScript()
                          ? isCode && firstSection.isScript()
                          : section.extension().equals(firstSection.extension())
                              || (extension.isEmpty() && !isCode && !section.isHtml()))
              .filter(section -> !PasteSection.of("", body).loadsSection(section))
              .findFirst();
      if (namedSection.isEmpty() && !isCode) {
        return List.of();
      }
      sections.set(0, namedSection.orElse(firstSection));
    }
    return sections;
  }

  /** Returns the file name in {@code line}, if it has exactly one. */
  private static Optional<String> findPath(String line) {
    List<String> paths =
        PATH_PATTERN
            .matcher(line.replaceAll("(?<!\\w)_++|_++(?!\\w)", " "))
            .results()
            .map(match -> match.group())
            .filter(path -> !PRODUCT_PATTERN.matcher(path).matches())
            .distinct()
            .toList();
    return paths.size() == 1 ? Optional.of(paths.getFirst()) : Optional.empty();
  }
}
