package dev.loopscope.view.code;

import java.util.Arrays;
import java.util.regex.Pattern;

/**
 * Adds TypeScript and JSX to the styles of the JavaScript lexer. Each pattern needs a context that
 * is invalid or implausible in JavaScript, so a paste is highlighted before its language is known.
 */
final class ExtendedSyntaxStyler {
  private static final String PRIMITIVE_TYPE_REGEX =
      "(?:string|number|boolean|bigint|symbol|object|any|unknown|never)\\b";

  private static final Pattern KEYWORD_PATTERN =
      Pattern.compile(
          "(?<![\\w$.])(?:"
              + String.join(
                  "|",
                  "(?:type|interface|enum|namespace|declare|abstract|implements|public|private|protected|readonly|override|satisfies|keyof|infer|as|is|using)(?= ++(?!(?:of|in|instanceof)\\b)[\\p{L}_${])",
                  "(?:(?<=[<|]|\\| |\\bas |\\): |\\?: )|(?<=\\bis ))"
                      + PRIMITIVE_TYPE_REGEX
                      + "(?![.(])",
                  "(?<== )" + PRIMITIVE_TYPE_REGEX + "(?= \\| )",
                  "(?<=: )"
                      + PRIMITIVE_TYPE_REGEX
                      + "(?=\\[]|\\h*+(?:[;|)]|=[^=]|$|, *+[\\w$]++\\??:))")
              + ")");

  private static final Pattern TAG_PATTERN =
      Pattern.compile(
          "(?:(?<=^|[(>{}?:,=&\\s])<(?![A-Z],| )|</)(?<name>[A-Za-z][\\w.:-]*+)(?=/?>(?!\\()|\\s++[\\w{/]|$)");

  private static final Pattern ATTRIBUTE_PATTERN =
      Pattern.compile("(?<=\\s)[A-Za-z][\\w-]*+(?==[\"{'])");

  /** Matches a slash of a tag and an apostrophe in text, which would start a literal. */
  private static final Pattern MARKUP_CHARACTER_PATTERN =
      Pattern.compile(
          "(?<=<)/(?=[\\w.:-]*+>)|(?<=[\\w\"'}] ?)/(?=>)|(?<=\\p{L})'(?=(?:[tsmd]|re|ll|ve)[ <.,!?])");

  private ExtendedSyntaxStyler() {}

  /** Returns {@code line} with a space for each character of JSX that would mislead the lexer. */
  static String maskMarkup(String line) {
    return line.indexOf('<') < 0 ? line : MARKUP_CHARACTER_PATTERN.matcher(line).replaceAll(" ");
  }

  /**
   * Sets the elements of {@code styleClasses}, one for each character of {@code line}, that are
   * still plain.
   */
  static void addStyles(String line, String[] styleClasses) {
    KEYWORD_PATTERN
        .matcher(line)
        .results()
        .forEach(match -> setStyle(styleClasses, match.start(), match.end(), "keyword"));
    if (line.indexOf('<') >= 0) {
      TAG_PATTERN
          .matcher(line)
          .results()
          .forEach(match -> setStyle(styleClasses, match.start(1), match.end(1), "keyword"));
      ATTRIBUTE_PATTERN
          .matcher(line)
          .region(line.indexOf('<'), line.length())
          .results()
          .forEach(match -> setStyle(styleClasses, match.start(), match.end(), "function"));
    }
  }

  private static void setStyle(String[] styleClasses, int start, int end, String styleClass) {
    if (styleClasses[start].isEmpty()) {
      Arrays.fill(styleClasses, start, end, styleClass);
    }
  }
}
