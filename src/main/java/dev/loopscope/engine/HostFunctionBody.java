package dev.loopscope.engine;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The Java implementation of a host function. {@link Realm#toJsValue} converts its result. */
public interface HostFunctionBody {
  @Nullable Object run(HostCall call);

  /** Returns a body that runs {@code action} and returns {@code undefined}. */
  static HostFunctionBody ofVoid(Consumer<HostCall> action) {
    return call -> {
      action.accept(call);
      return null;
    };
  }

  /** Returns a body that runs {@code action} and returns {@code this}. */
  static HostFunctionBody ofChainable(Consumer<HostCall> action) {
    return call -> {
      action.accept(call);
      return call.getThis();
    };
  }
}
