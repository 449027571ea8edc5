package dev.loopscope.engine;

import com.oracle.truffle.js.runtime.JSRuntime;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** One invocation of a host function. */
public final class HostCall {
  private final Realm realm;
  private final Object thisValue;
  private final Object[] arguments;
  private final Object newTarget;
  private Supplier<String> errorPrefixSupplier = () -> "";

  HostCall(Realm realm, Object thisValue, Object[] arguments, Object newTarget) {
    this.realm = realm;
    this.thisValue = thisValue;
    this.arguments = arguments;
    this.newTarget = newTarget;
  }

  /**
   * Returns {@code this}. In a constructor call, it is a new object with the prototype of {@code
   * new.target}.
   */
  public JsValue getThis() {
    return realm.wrapGraalValue(thisValue);
  }

  /** Returns {@code new.target}, which is undefined outside a constructor call. */
  public JsValue getNewTarget() {
    return realm.wrapGraalValue(newTarget);
  }

  public int getArgumentCount() {
    return arguments.length;
  }

  /** Returns the argument at {@code index}, or undefined if it was not passed. */
  public JsValue getArgument(int index) {
    return realm.wrapGraalValue(JSRuntime.getArgOrUndefined(arguments, index));
  }

  /**
   * Returns the arguments from {@code startIndex} onward, in the form that {@link JsValue#call}
   * accepts.
   */
  public Object[] getArgumentsFrom(int startIndex) {
    return Arrays.copyOfRange(arguments, Math.min(startIndex, arguments.length), arguments.length);
  }

  /** Returns the last argument if it is a function, and otherwise undefined. */
  public JsValue getTrailingCallback() {
    JsValue lastArgument = getArgument(Math.max(0, arguments.length - 1));
    return lastArgument.isFunction() ? lastArgument : realm.toJsValue(null);
  }

  public List<JsValue> getArguments() {
    return Arrays.stream(arguments).map(realm::wrapGraalValue).toList();
  }

  /**
   * Returns the Java peer of {@code this}. Throws V8's "Illegal invocation" {@code TypeError} if it
   * has no peer of {@code type}.
   */
  public <T> T getPeer(Class<T> type) {
    T peer = getThis().getPeer(type);
    if (peer == null) {
      throw realm.getErrorHandler().createException("TypeError", "Illegal invocation");
    }
    return peer;
  }

  /**
   * Returns the text with which the host starts the error messages of this function, such as
   * Chromium's "Failed to execute 'go' on 'History': ". It is empty in Node.
   */
  public String getErrorPrefix() {
    return errorPrefixSupplier.get();
  }

  public void setErrorPrefixSupplier(Supplier<String> errorPrefixSupplier) {
    this.errorPrefixSupplier = errorPrefixSupplier;
  }

  /** Creates a {@code TypeError} whose message is {@link #getErrorPrefix} and {@code message}. */
  public RuntimeException createTypeError(String message) {
    return realm.getErrorHandler().createException("TypeError", getErrorPrefix() + message);
  }
}
