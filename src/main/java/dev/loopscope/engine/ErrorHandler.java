package dev.loopscope.engine;

import com.oracle.truffle.api.TruffleStackTrace;
import com.oracle.truffle.api.TruffleStackTraceElement;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.runtime.Errors;
import com.oracle.truffle.js.runtime.GraalJSException;
import com.oracle.truffle.js.runtime.JSErrorType;
import com.oracle.truffle.js.runtime.JSException;
import com.oracle.truffle.js.runtime.builtins.JSErrorObject;
import dev.loopscope.engine.v8.V8Compatibility;
import dev.loopscope.trace.SourcePosition;
import dev.loopscope.trace.SourceSpan;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Creates, catches and reports the JavaScript errors of one realm. */
public final class ErrorHandler {
  private final Realm realm;
  private Consumer<JsValue> onUncaughtError = unused -> {};

  private Consumer<ErrorSite> onErrorThrown = unused -> {};
  private final Set<SourceSection> reportedSections = new HashSet<>();
  private @Nullable Throwable lastThrownException;
  private @Nullable GraalJSException lastException;
  private final IdentityHashMap<Object, ScriptSyntaxException> syntaxExceptionsByError =
      new IdentityHashMap<>();

  ErrorHandler(Realm realm) {
    this.realm = realm;
  }

  /** Creates an error of the ECMAScript type {@code typeName}, such as {@code TypeError}. */
  public JsValue createError(String typeName, String message) {
    Object constructor = realm.graalRealm.getErrorConstructor(JSErrorType.valueOf(typeName));
    return realm.wrapGraalValue(constructor).newInstance(message);
  }

  /** Creates the Java exception that throws a new error of {@code typeName} in the snippet. */
  public RuntimeException createException(String typeName, String message) {
    return createError(typeName, message).toException();
  }

  /**
   * Creates the Java exception that throws {@code cause} as a {@code SyntaxError} in the snippet.
   */
  public RuntimeException createSyntaxException(ScriptSyntaxException cause) {
    return createSyntaxError(cause).toException();
  }

  /**
   * Creates the {@code SyntaxError} for {@code cause}. If that is in a file other than the snippet,
   * its stack starts there.
   */
  public JsValue createSyntaxError(ScriptSyntaxException cause) {
    JsValue error = createError("SyntaxError", cause.getMessage());
    SourceSpan span = cause.getSpan();
    if (span.exists()) {
      syntaxExceptionsByError.put(error.getRaw(), cause);
    }
    if (!span.inMainFile()) {
      String header = "SyntaxError: " + cause.getMessage();
      int column =
          SourcePosition.of(
                  realm.getAgent().getTraceBuffer().getSourceText(span.file(), ""), span.start())
              .column();
      error.set(
          "stack",
          error
              .get("stack")
              .asString()
              .replace(
                  header,
                  "%s\n    at %s:%s:%s".formatted(header, span.file(), span.line(), column)));
    }
    return error;
  }

  /** Returns the cause of {@code error}, if it is a syntax error in a source file. */
  public Optional<ScriptSyntaxException> findSyntaxException(JsValue error) {
    return Optional.ofNullable(syntaxExceptionsByError.get(error.getRaw()));
  }

  /** Runs {@code action}, and passes a JavaScript value that it throws to {@code onThrow}. */
  public void runCatching(Runnable action, Consumer<JsValue> onThrow) {
    Object thrownValue;
    try {
      action.run();
      return;
    } catch (GraalJSException e) {
      V8Compatibility.translateError(e, null);
      thrownValue = e.getErrorObject();
      lastException = e;
    } catch (StackOverflowError e) {
      thrownValue = Errors.createRangeErrorStackOverflow().getErrorObject();
    }
    onThrow.accept(realm.wrapGraalValue(thrownValue));
  }

  /**
   * Returns the start of the statement that threw {@code value}, if it is the last value caught.
   */
  public Optional<SourcePosition> findThrowPosition(JsValue value) {
    SourceSection section =
        lastException != null && lastException.getErrorObject().equals(value.getRaw())
            ? lastException.getEncapsulatingSourceSection()
            : null;
    return Optional.ofNullable(section)
        .map(realm.sourceMapper::toOriginalSection)
        .map(original -> new SourcePosition(original.getStartLine(), original.getStartColumn()));
  }

  /**
   * Returns the span of the invalid syntax or of the statement that threw {@code value}, if known.
   */
  public Optional<SourceSpan> findErrorSpan(JsValue value) {
    return findSyntaxException(value)
        .map(ScriptSyntaxException::getSpan)
        .or(() -> findThrowSpan(value));
  }

  private Optional<SourceSpan> findThrowSpan(JsValue value) {
    if (lastException == null || !lastException.getErrorObject().equals(value.getRaw())) {
      return Optional.empty();
    }
    return Stream.concat(
            Stream.of(lastException.getEncapsulatingSourceSection()),
            TruffleStackTrace.getStackTrace(lastException).stream()
                .map(TruffleStackTraceElement::getLocation)
                .filter(Objects::nonNull)
                .map(Node::getEncapsulatingSourceSection))
        .map(realm.getProgramParser()::toSpan)
        .filter(SourceSpan::exists)
        .findFirst();
  }

  public void setOnUncaughtError(Consumer<JsValue> onUncaughtError) {
    this.onUncaughtError = onUncaughtError;
  }

  /**
   * Sets the listener for the first exception, caught or not, that each statement or call raises.
   */
  public void setOnErrorThrown(Consumer<ErrorSite> onErrorThrown) {
    this.onErrorThrown = onErrorThrown;
  }

  /**
   * Notifies the listener unless {@code exception} comes from a deeper node, or {@code section} has
   * raised one.
   */
  void notifyErrorThrown(GraalJSException exception, @Nullable SourceSection section) {
    boolean isNewException = !exception.equals(lastThrownException);
    lastThrownException = exception;
    if (isNewException && section != null && reportedSections.add(section)) {
      onErrorThrown.accept(new ErrorSite(realm.getProgramParser(), exception, section));
    }
  }

  /** Translates and reports a rejection's {@code reason}, which may have passed no traced node. */
  void examineRejectionReason(Object reason) {
    V8Compatibility.translateRejectionReason(reason);
    if (reason instanceof JSErrorObject error
        && error.getException() instanceof JSException exception
        && exception.getErrorType() == JSErrorType.TypeError) {
      notifyErrorThrown(exception, exception.getEncapsulatingSourceSection());
    }
  }

  public void reportUncaughtError(JsValue error) {
    onUncaughtError.accept(error);
  }
}
