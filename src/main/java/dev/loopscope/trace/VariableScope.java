package dev.loopscope.trace;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The variables of one scope, with their values formatted as text.
 *
 * @param name the name of the enclosing function for a closure scope, or empty
 */
public record VariableScope(Kind kind, String name, List<Variable> variables) {
  /** The type of a scope, relative to a frame. */
  public enum Kind {
    BLOCK,
    /** The frame's function scope, including {@code this}. */
    LOCAL,
    CLOSURE,
    /** The top level of a script or module. */
    GLOBAL
  }

  /** The relation of a {@link Variable} to its scope or its parent value. */
  public enum Role {
    VARIABLE,
    /** A property, element, private field or internal slot. */
    PROPERTY,
    /** An entry of a {@code Map}, named after its key. */
    ENTRY,
    /** A variable that the parent function captures. */
    CAPTURED,
    /** A range of the elements of a large collection. Its value is empty. */
    RANGE
  }

  /** Whether a {@link Variable} has children, and why they may be absent. */
  public enum Expansion {
    LEAF,
    /** The value is one of its own ancestors. */
    CIRCULAR,
    /** The request did not select the children. */
    UNREAD,
    READ,
    /** The request selected the children, but too many other values precede them. */
    OVER_LIMIT
  }

  /**
   * A variable, or a child of its value.
   *
   * @param value the preview, or null before a {@code let} or {@code const} is initialized
   * @param children empty unless {@code expansion} is {@code READ}
   */
  public record Variable(
      String name,
      @Nullable String value,
      Role role,
      Expansion expansion,
      List<Variable> children) {}
}
