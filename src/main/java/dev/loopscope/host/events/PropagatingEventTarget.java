package dev.loopscope.host.events;

import dev.loopscope.engine.JsValue;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The peer of an event target whose events propagate through other targets, such as a DOM node. */
public interface PropagatingEventTarget {
  /** Returns the next target in the propagation path of {@code event}, or null. */
  @Nullable JsValue getEventParent(DomEvent event);

  /**
   * Returns the shadow host that a listener on {@code currentTarget} sees instead of this target,
   * or null.
   */
  default @Nullable JsValue retargetAgainst(@Nullable JsValue currentTarget) {
    return null;
  }

  /**
   * Returns whether a closed shadow root hides this target from a listener on {@code
   * currentTarget}.
   */
  default boolean isHiddenFrom(@Nullable JsValue currentTarget) {
    return false;
  }

  /** Returns the display name of this target, such as {@code #save}. */
  String getTargetName();

  /**
   * Runs {@code dispatch} between this target's pre-dispatch and post-dispatch steps for {@code
   * event}.
   */
  default boolean wrapDispatch(DomEvent event, BooleanSupplier dispatch) {
    return dispatch.getAsBoolean();
  }

  /** Called before a listener for {@code type} is added. */
  default void onListenerAdding(String type) {}
}
