package dev.loopscope.host.binding;

import dev.loopscope.engine.Realm;
import dev.loopscope.trace.HostType;

/** Creates the errors of an API that both hosts provide with host-specific messages. */
public record HostErrorFactory(Realm realm, HostType host) {
  /**
   * Returns the prefix that Chromium adds to the error messages of {@code methodName}, or the empty
   * string in Node.
   */
  public String formatMessagePrefix(String methodName, String interfaceName) {
    return host == HostType.NODE ? "" : ErrorPrefixes.formatForMethod(methodName, interfaceName);
  }

  /**
   * Creates an error of the ECMAScript type {@code errorType}. {@code code} is set only in Node.
   */
  public RuntimeException createError(
      String errorType, String code, String nodeMessage, String browserMessage) {
    return host == HostType.NODE
        ? new NodeErrorFactory(realm).createException(errorType, code, nodeMessage)
        : realm.getErrorHandler().createException(errorType, browserMessage);
  }

  public RuntimeException createDomException(
      String name, String nodeMessage, String browserMessage) {
    return DomException.createException(
            realm, name, host == HostType.NODE ? nodeMessage : browserMessage)
        .toException();
  }
}
