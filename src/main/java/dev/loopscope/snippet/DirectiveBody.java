package dev.loopscope.snippet;

/** Encodes the HTTP body at the end of a {@code fetch} or {@code request} directive. */
final class DirectiveBody {
  /** Precedes a body that cannot appear verbatim in a comment and is encoded as a JSON string. */
  private static final String QUOTED_PREFIX = "quoted ";

  private DirectiveBody() {}

  static String encodeBody(String body) {
    boolean isPlainBody =
        body.equals(body.strip())
            && !body.matches("(?s)(?:quoted|after|at\\b).*|.*(?:\\R|-->|\\*/|</).*");
    return isPlainBody ? body : QUOTED_PREFIX + Directive.quoteArgument(body).replace("/", "\\/");
  }

  static String decodeBody(String text) {
    return text.startsWith(QUOTED_PREFIX + '"')
        ? Directive.unquoteArgument(text.substring(QUOTED_PREFIX.length()))
        : text;
  }
}
