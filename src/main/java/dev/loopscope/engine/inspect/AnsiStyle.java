package dev.loopscope.engine.inspect;

import java.util.regex.Pattern;

/** The token types that {@code colors: true} styles, with their ANSI escape codes. */
enum AnsiStyle {
  SPECIAL(36, 39),
  NUMBER(33, 39),
  UNDEFINED(90, 39),
  NULL(1, 22),
  STRING(32, 39),
  DATE(35, 39),
  REGEXP(31, 39);

  private static final Pattern ESCAPE_SEQUENCE = Pattern.compile("\033\\[\\d\\d?m");
  private final int openCode;
  private final int closeCode;

  AnsiStyle(int openCode, int closeCode) {
    this.openCode = openCode;
    this.closeCode = closeCode;
  }

  String applyStyle(String text, InspectOptions options) {
    return options.hasFlag(InspectOptions.Flag.COLORS)
        ? "\033[" + openCode + "m" + text + "\033[" + closeCode + "m"
        : text;
  }

  static String stripEscapeSequences(String text) {
    return text.indexOf('\033') < 0 ? text : ESCAPE_SEQUENCE.matcher(text).replaceAll("");
  }
}
