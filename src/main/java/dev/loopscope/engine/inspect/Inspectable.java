package dev.loopscope.engine.inspect;

/** The Java peer of a host object that defines how the object is formatted. */
public interface Inspectable {
  /** Returns a description of the object's current state. Must not run guest code. */
  HostObjectDescription describeObject();
}
