package dev.loopscope.engine;

import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.graalvm.shadowed.com.ibm.icu.text.IDNA;

/** https://url.spec.whatwg.org/#concept-domain-to-ascii, on the ICU that GraalJS bundles. */
public final class DomainNameConverter {
  private static final IDNA UTS46 =
      IDNA.getUTS46Instance(IDNA.NONTRANSITIONAL_TO_ASCII | IDNA.CHECK_BIDI | IDNA.CHECK_CONTEXTJ);

  /** The errors of CheckHyphens and VerifyDnsLength, which the URL Standard turns off. */
  private static final Set<IDNA.Error> IGNORED_ERRORS =
      EnumSet.of(
          IDNA.Error.LEADING_HYPHEN,
          IDNA.Error.TRAILING_HYPHEN,
          IDNA.Error.HYPHEN_3_4,
          IDNA.Error.EMPTY_LABEL,
          IDNA.Error.LABEL_TOO_LONG,
          IDNA.Error.DOMAIN_NAME_TOO_LONG);

  private DomainNameConverter() {}

  /** Returns the ASCII form of {@code domain}, or empty if it is invalid. */
  public static Optional<String> convertToAscii(String domain) {
    var info = new IDNA.Info();
    String asciiDomain = UTS46.nameToASCII(domain, new StringBuilder(), info).toString();
    return Optional.of(asciiDomain).filter(unused -> IGNORED_ERRORS.containsAll(info.getErrors()));
  }
}
