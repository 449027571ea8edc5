package dev.loopscope.host.common;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.binding.HostErrorFactory;
import java.util.Base64;

/** https://html.spec.whatwg.org/#atob */
record Base64Api(Realm realm, HostErrorFactory errorFactory) {
  void installApi() {
    realm
        .getGlobalObject()
        .defineMethod("btoa", this::encodeBase64)
        .defineMethod("atob", this::decodeBase64);
  }

  private String encodeBase64(HostCall call) {
    String text = readInput(call);
    if (!ISO_8859_1.newEncoder().canEncode(text)) {
      throw errorFactory.createDomException(
          "InvalidCharacterError",
          "Invalid character",
          call.getErrorPrefix()
              + "The string to be encoded contains characters outside of the Latin1 range.");
    }
    return Base64.getEncoder().encodeToString(text.getBytes(ISO_8859_1));
  }

  private String decodeBase64(HostCall call) {
    String base64Text = readInput(call).replaceAll("[\t\n\f\r ]", "");
    try {
      return new String(Base64.getDecoder().decode(base64Text), ISO_8859_1);
    } catch (IllegalArgumentException exception) {
      String reason = "The string to be decoded is not correctly encoded.";
      throw errorFactory.createDomException(
          "InvalidCharacterError",
          base64Text.matches("[A-Za-z\\d+/]*") ? reason : "Invalid character",
          call.getErrorPrefix() + reason);
    }
  }

  private static String readInput(HostCall call) {
    ArgumentConverters.requireArguments(call, "input");
    return call.getArgument(0).asString();
  }
}
