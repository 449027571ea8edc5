package dev.loopscope.host.url;

import static java.util.stream.Collectors.joining;

import dev.loopscope.engine.DomainNameConverter;
import dev.loopscope.trace.HostType;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** https://url.spec.whatwg.org/#host-parsing */
final class UrlHostParser {
  private static final Pattern FORBIDDEN_HOST_CHARACTER =
      Pattern.compile("[\\x00\\t\\n\\r #/:<>?@\\[\\\\\\]^|]");
  private static final Pattern FORBIDDEN_DOMAIN_CHARACTER =
      Pattern.compile(FORBIDDEN_HOST_CHARACTER + "|[%\\p{Cntrl}]");
  private static final Pattern ENDS_IN_NUMBER =
      Pattern.compile("(.*\\.)?(\\d+|0x\\p{XDigit}*)\\.?");

  private UrlHostParser() {}

  /** Returns the serialized host, or empty if {@code text} is invalid. */
  static Optional<String> parseHost(String text, boolean isSpecialScheme, HostType hostType) {
    if (text.startsWith("[")) {
      return text.endsWith("]")
          ? Ipv6AddressParser.parseAddress(text.substring(1, text.length() - 1))
              .map(address -> "[" + address + "]")
          : Optional.empty();
    }
    if (!isSpecialScheme) {
      return FORBIDDEN_HOST_CHARACTER.matcher(text).find()
          ? Optional.empty()
          : Optional.of(PercentEncodeSet.CONTROL.percentEncode(text));
    }
    try {
      String decoded = PercentEncodeSet.percentDecode(text);
      String domain =
          decoded.matches("\\p{ASCII}*")
              ? decoded.toLowerCase(Locale.ROOT)
              : DomainNameConverter.convertToAscii(decoded).orElse("");
      // Chromium accepts a space, and escapes it and the asterisk.
      boolean isChromium = hostType == HostType.BROWSER;
      if (domain.isEmpty()
          || FORBIDDEN_DOMAIN_CHARACTER
              .matcher(isChromium ? domain.replace(" ", "") : domain)
              .find()) {
        return Optional.empty();
      }
      return ENDS_IN_NUMBER.matcher(domain).matches()
          ? parseIpv4(domain)
          : Optional.of(isChromium ? domain.replace(" ", "%20").replace("*", "%2A") : domain);
    } catch (IllegalArgumentException exception) {
      return Optional.empty();
    }
  }

  /** Parses {@code domain} as an IPv4 address. The last number supplies all remaining bytes. */
  private static Optional<String> parseIpv4(String domain) {
    long[] numbers =
        Pattern.compile("\\.")
            .splitAsStream(domain)
            .mapToLong(UrlHostParser::parseIpv4Number)
            .toArray();
    long address = 0;
    for (int i = 0; i < numbers.length; i++) {
      int bitCount = i == numbers.length - 1 ? 8 * (4 - i) : 8;
      if (i > 3 || numbers[i] >> bitCount != 0) {
        return Optional.empty();
      }
      address = (address << bitCount) | numbers[i];
    }
    long parsedAddress = address;
    return Optional.of(
        IntStream.of(24, 16, 8, 0)
            .mapToObj(shift -> Long.toString((parsedAddress >> shift) & 0xff))
            .collect(joining(".")));
  }

  /** Parses a decimal, octal or hexadecimal number, or throws {@link NumberFormatException}. */
  private static long parseIpv4Number(String text) {
    if (!text.matches("\\d\\w*")) {
      throw new NumberFormatException("Invalid IPv4 number: " + text);
    }
    return text.equals("0x") ? 0 : Long.decode(text);
  }
}
