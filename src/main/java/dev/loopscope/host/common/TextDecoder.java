package dev.loopscope.host.common;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.inspect.BinaryDataConverter;
import dev.loopscope.engine.inspect.HostObjectDescription;
import dev.loopscope.engine.inspect.Inspectable;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.binding.HostErrorFactory;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** https://encoding.spec.whatwg.org/#textdecodercommon */
public final class TextDecoder implements Inspectable {
  private static final Set<String> WINDOWS_1252_ALIASES = Set.of("ISO-8859-1", "US-ASCII");

  private final HostErrorFactory errorFactory;
  private final CharsetDecoder decoder;
  private final boolean fatal;
  private final boolean ignoresBom;
  private ByteBuffer pendingBytes = ByteBuffer.allocate(0);
  private boolean isStreamStarted;

  private TextDecoder(
      HostErrorFactory errorFactory, Charset charset, boolean fatal, boolean ignoresBom) {
    this.errorFactory = errorFactory;
    CodingErrorAction action = fatal ? CodingErrorAction.REPORT : CodingErrorAction.REPLACE;
    this.decoder = charset.newDecoder().onMalformedInput(action).onUnmappableCharacter(action);
    this.fatal = fatal;
    this.ignoresBom = ignoresBom;
  }

  /** Creates a decoder from the label and the options that {@code call} passes to a constructor. */
  public static TextDecoder fromArguments(HostCall call) {
    JsValue options = call.getArgument(1);
    HostErrorFactory errorFactory = createErrorFactory(options.getRealm());
    return new TextDecoder(
        errorFactory,
        resolveCharset(call, errorFactory),
        options.get("fatal").isTruthy(),
        options.get("ignoreBOM").isTruthy());
  }

  private static HostErrorFactory createErrorFactory(Realm realm) {
    return new HostErrorFactory(realm, realm.getHostType());
  }

  private static Charset resolveCharset(HostCall call, HostErrorFactory errorFactory) {
    String label = ArgumentConverters.toOptionalString(call.getArgument(0), "utf-8");
    try {
      Charset charset = Charset.forName(label.strip());
      return WINDOWS_1252_ALIASES.contains(charset.name())
          ? Charset.forName("windows-1252")
          : charset.equals(StandardCharsets.UTF_16) ? StandardCharsets.UTF_16LE : charset;
    } catch (IllegalArgumentException exception) {
      throw errorFactory.createError(
          "RangeError",
          "ERR_ENCODING_NOT_SUPPORTED",
          "The \"" + label + "\" encoding is not supported",
          call.getErrorPrefix() + "The encoding label provided ('" + label + "') is invalid.");
    }
  }

  /**
   * Defines the attributes of the decoder that {@code decoderGetter} finds, and returns {@code
   * prototype}.
   */
  public static JsValue defineAttributes(
      JsValue prototype, Function<HostCall, TextDecoder> decoderGetter) {
    return prototype
        .defineGetter("encoding", call -> decoderGetter.apply(call).getEncodingName())
        .defineGetter("fatal", call -> decoderGetter.apply(call).fatal)
        .defineGetter("ignoreBOM", call -> decoderGetter.apply(call).ignoresBom);
  }

  /** Returns the bytes of {@code value}, or throws, with {@code errorPrefix} in Chromium. */
  public static ByteBuffer requireBufferSource(JsValue value, String errorPrefix) {
    return BinaryDataConverter.getByteView(value.getRaw())
        .orElseThrow(
            () ->
                createErrorFactory(value.getRealm())
                    .createError(
                        "TypeError",
                        "ERR_INVALID_ARG_TYPE",
                        "The \"input\" argument must be an instance of SharedArrayBuffer, ArrayBuffer or ArrayBufferView.",
                        errorPrefix
                            + "The provided value is not of type '(ArrayBuffer or ArrayBufferView)'."));
  }

  /** Returns the text of {@code input}, or throws, with {@code errorPrefix} in Chromium. */
  public String decodeBytes(ByteBuffer input, boolean isLastChunk, String errorPrefix) {
    return decodeChunk(input, isLastChunk)
        .orElseThrow(
            () ->
                errorFactory.createError(
                    "TypeError",
                    "ERR_ENCODING_INVALID_ENCODED_DATA",
                    "The encoded data was not valid for encoding " + getEncodingName(),
                    errorPrefix + "The encoded data was not valid."));
  }

  private String getEncodingName() {
    return decoder.charset().name().toLowerCase(Locale.ROOT);
  }

  /**
   * Returns the text decoded from {@code input}, or empty if the bytes are malformed and {@code
   * fatal} is set.
   */
  private Optional<String> decodeChunk(ByteBuffer input, boolean isLastChunk) {
    ByteBuffer bytes =
        ByteBuffer.allocate(pendingBytes.remaining() + input.remaining())
            .put(pendingBytes)
            .put(input)
            .flip();
    CharBuffer chars = CharBuffer.allocate(bytes.remaining() + 1);
    boolean isMalformed = decoder.decode(bytes, chars, isLastChunk).isError();
    String text = chars.flip().toString();
    boolean dropsBom = !isStreamStarted && !ignoresBom && text.startsWith("\ufeff");
    isStreamStarted = !isLastChunk && (isStreamStarted || !text.isEmpty());
    pendingBytes = isMalformed ? ByteBuffer.allocate(0) : bytes;
    if (isLastChunk) {
      decoder.reset();
    }
    return isMalformed ? Optional.empty() : Optional.of(text.substring(dropsBom ? 1 : 0));
  }

  @Override
  public HostObjectDescription describeObject() {
    return describeAs("TextDecoder");
  }

  public HostObjectDescription describeAs(String className) {
    return HostObjectDescription.ofObject(className)
        .addField("encoding", getEncodingName())
        .addField("fatal", fatal)
        .addField("ignoreBOM", ignoresBom);
  }
}
