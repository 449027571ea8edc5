package dev.loopscope.host.url;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** https://url.spec.whatwg.org/#concept-ipv6-parser */
final class Ipv6AddressParser {
  private static final int PIECE_COUNT = 8;
  private static final Pattern IPV4_SUFFIX =
      Pattern.compile("(.*:)" + String.join("\\.", Collections.nCopies(4, "(0|[1-9]\\d{0,2})")));
  private static final Pattern PIECE_LIST =
      Pattern.compile("(\\p{XDigit}{1,4}(:\\p{XDigit}{1,4}){0,7})?");

  private Ipv6AddressParser() {}

  /** Returns the canonical form of {@code address}, which has no brackets, or empty if invalid. */
  static Optional<String> parseAddress(String address) {
    String[] halves = convertIpv4Suffix(address).split("::", -1);
    if (halves.length > 2 || !List.of(halves).stream().allMatch(PIECE_LIST.asMatchPredicate())) {
      return Optional.empty();
    }
    var pieces = new ArrayList<>(parsePieces(halves[0]));
    if (halves.length == 2) {
      List<String> trailingPieces = parsePieces(halves[1]);
      int zeroCount = Math.max(1, PIECE_COUNT - pieces.size() - trailingPieces.size());
      pieces.addAll(Collections.nCopies(zeroCount, "0"));
      pieces.addAll(trailingPieces);
    }
    return pieces.size() == PIECE_COUNT ? Optional.of(serializePieces(pieces)) : Optional.empty();
  }

  /** Rewrites a dotted suffix as two pieces. A number over 255 yields an invalid piece. */
  private static String convertIpv4Suffix(String address) {
    Matcher matcher = IPV4_SUFFIX.matcher(address);
    if (!matcher.matches()) {
      return address;
    }
    return "%s%02x%02x:%02x%02x"
        .formatted(
            matcher.group(1),
            Integer.parseInt(matcher.group(2)),
            Integer.parseInt(matcher.group(3)),
            Integer.parseInt(matcher.group(4)),
            Integer.parseInt(matcher.group(5)));
  }

  private static List<String> parsePieces(String text) {
    return text.isEmpty()
        ? List.of()
        : List.of(text.split(":", -1)).stream()
            .map(piece -> Integer.toHexString(Integer.parseInt(piece, 16)))
            .toList();
  }

  /** Joins {@code pieces}, and omits the first of the longest runs of two or more zeros. */
  private static String serializePieces(List<String> pieces) {
    for (int runLength = PIECE_COUNT; runLength > 1; runLength--) {
      int runIndex = Collections.indexOfSubList(pieces, Collections.nCopies(runLength, "0"));
      if (runIndex >= 0) {
        return String.join(":", pieces.subList(0, runIndex))
            + "::"
            + String.join(":", pieces.subList(runIndex + runLength, PIECE_COUNT));
      }
    }
    return String.join(":", pieces);
  }
}
