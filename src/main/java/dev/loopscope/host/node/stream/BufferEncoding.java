package dev.loopscope.host.node.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loopscope.host.common.Utf8Codec;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** https://nodejs.org/docs/latest-v22.x/api/buffer.html#buffers-and-character-encodings */
public enum BufferEncoding {
  UTF8,
  UTF16LE,
  LATIN1,
  ASCII,
  BASE64,
  BASE64URL,
  HEX;

  private static final Pattern HEX_DIGITS = Pattern.compile("\\p{XDigit}*+");

  public static Optional<BufferEncoding> findByName(String name) {
    return Optional.ofNullable(
        switch (name.toLowerCase(Locale.ROOT)) {
          case "utf8", "utf-8" -> UTF8;
          case "utf16le", "utf-16le", "ucs2", "ucs-2" -> UTF16LE;
          case "latin1", "binary" -> LATIN1;
          case "ascii" -> ASCII;
          case "base64" -> BASE64;
          case "base64url" -> BASE64URL;
          case "hex" -> HEX;
          default -> null;
        });
  }

  public byte[] encodeText(String text) {
    return switch (this) {
      case UTF8 -> Utf8Codec.encodeText(text);
      case UTF16LE -> {
        ByteBuffer codeUnits =
            ByteBuffer.allocate(text.length() * 2).order(ByteOrder.LITTLE_ENDIAN);
        codeUnits.asCharBuffer().put(text);
        yield codeUnits.array();
      }
      case LATIN1, ASCII -> {
        var bytes = new byte[text.length()];
        for (int i = 0; i < bytes.length; i++) {
          bytes[i] = (byte) text.charAt(i);
        }
        yield bytes;
      }
      case BASE64, BASE64URL -> parseBase64(text);
      case HEX -> {
        Matcher matcher = HEX_DIGITS.matcher(text);
        yield HexFormat.of().parseHex(text, 0, matcher.lookingAt() ? matcher.end() & ~1 : 0);
      }
    };
  }

  /** Implements {@code Buffer.byteLength}, which assumes that hex and Base64 text is valid. */
  int estimateByteLength(String text) {
    return switch (this) {
      case HEX -> text.length() / 2;
      case BASE64, BASE64URL ->
          (int) ((text.length() - (text.endsWith("==") ? 2 : text.endsWith("=") ? 1 : 0)) * 3L / 4);
      default -> encodeText(text).length;
    };
  }

  /**
   * Returns the length of the longest prefix of {@code bytes}, up to {@code maxLength}, that splits
   * no character.
   */
  int getWholeCharacterLength(byte[] bytes, int maxLength) {
    int length = Math.min(bytes.length, maxLength);
    while (this == UTF8 && length < bytes.length && (bytes[length] & 0xc0) == 0x80) {
      length--;
    }
    return this == UTF16LE ? length & ~1 : length;
  }

  public String decodeBytes(byte[] bytes) {
    return switch (this) {
      case UTF8 -> new String(bytes, UTF_8);
      case UTF16LE ->
          ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asCharBuffer().toString();
      case LATIN1 -> new String(bytes, StandardCharsets.ISO_8859_1);
      case ASCII -> {
        byte[] asciiBytes = bytes.clone();
        for (int i = 0; i < asciiBytes.length; i++) {
          asciiBytes[i] &= 0x7f;
        }
        yield LATIN1.decodeBytes(asciiBytes);
      }
      case BASE64 -> Base64.getEncoder().encodeToString(bytes);
      case BASE64URL -> Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
      case HEX -> HexFormat.of().formatHex(bytes);
    };
  }

  /**
   * Parses {@code text} as Node does: accepts the standard and URL-safe alphabets, skips other
   * characters, and stops at the padding.
   */
  private static byte[] parseBase64(String text) {
    String digits =
        text.replace('-', '+').replace('_', '/').replaceAll("(?s)=.*|[^A-Za-z0-9+/=]", "");
    int usableLength = digits.length() - (digits.length() % 4 == 1 ? 1 : 0);
    return Base64.getDecoder().decode(digits.substring(0, usableLength));
  }
}
