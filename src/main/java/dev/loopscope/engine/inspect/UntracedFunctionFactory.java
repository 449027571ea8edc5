package dev.loopscope.engine.inspect;

import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import java.util.function.IntFunction;

/** Creates guest functions that are implemented in Java and whose calls record no frame. */
public interface UntracedFunctionFactory {
  /** The implementation of a function. */
  interface Body {
    /**
     * Returns a guest value or a Java string. {@code arguments} maps an index to the guest value of
     * that argument, or to {@code undefined} if it is missing.
     */
    Object run(IntFunction<Object> arguments);
  }

  JSFunctionObject createFunction(Body body);

  static UntracedFunctionFactory of(JSRealm realm) {
    return EmbedderData.of(realm).functionFactory();
  }
}
