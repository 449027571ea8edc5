package dev.loopscope.engine.regex;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses a valid pattern as a sequence of UTF-16 code units. */
final class RegexParser {
  private static final Pattern BOUNDS_PATTERN = Pattern.compile("\\{(\\d{1,9})(,(\\d{1,9})?)?}");

  private final String pattern;
  private final String flags;
  private int offset;
  private boolean isSupported;

  private RegexParser(String pattern, String flags) {
    this.pattern = pattern;
    this.flags = flags;
    isSupported = !flags.contains("v");
  }

  /**
   * Returns the tree of {@code pattern}, or null if it has a backreference, a lookbehind, a
   * modifier, a Unicode property or code point escape, or the {@code v} flag.
   */
  static @Nullable RegexNode parse(String pattern, String flags) {
    var parser = new RegexParser(pattern, flags);
    RegexNode tree = parser.parseAlternation();
    return parser.isSupported ? tree : null;
  }

  static boolean isWordCharacter(int character) {
    return character == '_' || (character < 128 && Character.isLetterOrDigit(character));
  }

  static boolean isLineTerminator(int character) {
    return character == '\n' || character == '\r' || character == 0x2028 || character == 0x2029;
  }

  private RegexNode parseAlternation() {
    List<RegexNode> terms = new ArrayList<>();
    while (isSupported && offset < pattern.length() && "|)".indexOf(pattern.charAt(offset)) < 0) {
      terms.add(parseQuantifier(parseAtom()));
    }
    var sequence = new RegexNode.Sequence(terms);
    return consumeText("|") ? new RegexNode.Alternation(sequence, parseAlternation()) : sequence;
  }

  private RegexNode parseQuantifier(RegexNode atom) {
    int minCount = 0;
    int maxCount = RegexNode.Repeat.UNBOUNDED;
    Matcher bounds = BOUNDS_PATTERN.matcher(pattern).region(offset, pattern.length());
    if (bounds.lookingAt()) {
      offset = bounds.end();
      minCount = Integer.parseInt(bounds.group(1));
      if (bounds.group(2) == null) {
        maxCount = minCount;
      } else if (bounds.group(3) != null) {
        maxCount = Integer.parseInt(bounds.group(3));
      }
    } else if (consumeText("+")) {
      minCount = 1;
    } else if (consumeText("?")) {
      maxCount = 1;
    } else if (!consumeText("*")) {
      return atom;
    }
    return new RegexNode.Repeat(atom, minCount, maxCount, !consumeText("?"));
  }

  private RegexNode parseAtom() {
    if (consumeText("^") || consumeText("$") || consumeText("\\b") || consumeText("\\B")) {
      return new RegexNode.Assertion(pattern.charAt(offset - 1));
    } else if (consumeText("(")) {
      return parseGroup();
    } else if (consumeText("[")) {
      return new RegexNode.CharacterSet(parseClass());
    } else if (consumeText(".")) {
      boolean isDotAll = flags.contains("s");
      return new RegexNode.CharacterSet(character -> isDotAll || !isLineTerminator(character));
    }
    return new RegexNode.CharacterSet(applyCaseFlag(parseClassMember(false)));
  }

  private RegexNode parseGroup() {
    boolean isNegative = consumeText("?!");
    boolean isLookahead = isNegative || consumeText("?=");
    if (!isLookahead && !consumeText("?:") && consumeText("?")) {
      isSupported &= consumeText("<") && !consumeText("=") && !consumeText("!");
      offset = isSupported ? pattern.indexOf('>', offset) + 1 : offset;
    }
    RegexNode body = parseAlternation();
    offset++;
    return isLookahead ? new RegexNode.Lookahead(body, isNegative) : body;
  }

  private IntPredicate parseClass() {
    boolean isNegated = consumeText("^");
    IntPredicate members = character -> false;
    while (!consumeText("]")) {
      members = members.or(parseClassMember(true));
    }
    return isNegated ? applyCaseFlag(members).negate() : applyCaseFlag(members);
  }

  private IntPredicate parseClassMember(boolean allowsRange) {
    if (isAtClassEscape(offset)) {
      char name = pattern.charAt(offset + 1);
      offset += 2;
      IntPredicate members =
          switch (Character.toLowerCase(name)) {
            case 'd' -> character -> character >= '0' && character <= '9';
            case 'w' -> RegexParser::isWordCharacter;
            default ->
                character ->
                    (character >= '\t' && character <= '\r')
                        || character == 0xFEFF
                        || Character.isSpaceChar(character);
          };
      return Character.isUpperCase(name) ? members.negate() : members;
    }
    int first = parseCharacter();
    boolean isRange =
        allowsRange
            && !pattern.startsWith("-]", offset)
            && !isAtClassEscape(offset + 1)
            && consumeText("-");
    int last = isRange ? parseCharacter() : first;
    return character -> character >= first && character <= last;
  }

  private boolean isAtClassEscape(int index) {
    return pattern.startsWith("\\", index) && "dDwWsS".indexOf(pattern.charAt(index + 1)) >= 0;
  }

  private int parseCharacter() {
    if (!consumeText("\\")) {
      return pattern.charAt(offset++);
    }
    char name = pattern.charAt(offset++);
    if (name == 'x' || name == 'u') {
      int end = offset + (name == 'x' ? 2 : 4);
      if (end <= pattern.length()
          && pattern.substring(offset, end).chars().allMatch(HexFormat::isHexDigit)) {
        int character = HexFormat.fromHexDigits(pattern, offset, end);
        offset = end;
        return character;
      }
    }
    isSupported &= "123456789ckpPux".indexOf(name) < 0;
    int controlIndex = "0btnvfr".indexOf(name);
    return controlIndex < 0 ? name : "\0\b\t\n\013\f\r".charAt(controlIndex);
  }

  private IntPredicate applyCaseFlag(IntPredicate members) {
    return flags.contains("i")
        ? character ->
            members.test(Character.toLowerCase(character))
                || members.test(Character.toUpperCase(character))
        : members;
  }

  private boolean consumeText(String text) {
    boolean isPresent = pattern.startsWith(text, offset);
    offset += isPresent ? text.length() : 0;
    return isPresent;
  }
}
