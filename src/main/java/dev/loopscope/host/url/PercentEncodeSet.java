package dev.loopscope.host.url;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loopscope.host.common.Utf8Codec;
import java.io.ByteArrayOutputStream;
import java.util.HexFormat;

/** The percent-encode sets of https://url.spec.whatwg.org/#percent-encoded-bytes. */
public enum PercentEncodeSet {
  CONTROL(""),
  FRAGMENT(" \"<>`"),
  QUERY(" \"#<>"),
  SPECIAL_QUERY(" \"#<>'"),
  PATH(" \"#<>?`{}"),
  CHROMIUM_PATH(" \"#<>?^`{}|"),
  USERINFO(" \"#<>?^`{}/:;=@[\\]|"),
  COMPONENT(" \"#<>?^`{}/:;=@[\\]|$%&+,"),
  FORM(" \"#<>?^`{}/:;=@[\\]|$%&+,!'()~");

  private static final HexFormat HEX = HexFormat.of().withUpperCase();
  private final String encodedCharacters;

  PercentEncodeSet(String encodedCharacters) {
    this.encodedCharacters = encodedCharacters;
  }

  public String percentEncode(String text) {
    StringBuilder output = new StringBuilder();
    for (byte codeUnit : Utf8Codec.encodeText(text)) {
      if (codeUnit < ' ' || codeUnit == 0x7f || encodedCharacters.indexOf(codeUnit) >= 0) {
        output.append(this == FORM && codeUnit == ' ' ? "+" : "%" + HEX.toHexDigits(codeUnit));
      } else {
        output.append((char) codeUnit);
      }
    }
    return output.toString();
  }

  /**
   * Percent-decodes {@code text}. A percent sign not followed by two hexadecimal digits is
   * preserved.
   */
  public static String percentDecode(String text) {
    byte[] bytes = Utf8Codec.encodeText(text);
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    int index = 0;
    while (index < bytes.length) {
      boolean isEscape =
          bytes[index] == '%'
              && index + 2 < bytes.length
              && HexFormat.isHexDigit(bytes[index + 1])
              && HexFormat.isHexDigit(bytes[index + 2]);
      output.write(
          isEscape
              ? HexFormat.fromHexDigit(bytes[index + 1]) * 16
                  + HexFormat.fromHexDigit(bytes[index + 2])
              : bytes[index]);
      index += isEscape ? 3 : 1;
    }
    return output.toString(UTF_8);
  }
}
