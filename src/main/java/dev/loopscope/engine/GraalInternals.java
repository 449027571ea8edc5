package dev.loopscope.engine;

import com.oracle.truffle.api.object.HiddenKey;
import com.oracle.truffle.js.nodes.control.AbstractAwaitNode;
import com.oracle.truffle.js.nodes.promise.CreateResolvingFunctionNode;
import com.oracle.truffle.js.nodes.promise.PromiseReactionJobNode;
import com.oracle.truffle.js.runtime.JSAgent;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/**
 * Reflective access to the private GraalJS members that the hooks need. It couples Loopscope to one
 * GraalJS release.
 */
final class GraalInternals {
  static final GraalInternals JOB_QUEUE = new GraalInternals(JSAgent.class, "promiseJobsQueue");
  static final GraalInternals REJECT_REACTIONS =
      new GraalInternals(JSPromiseObject.class, "promiseRejectReactions");
  static final GraalInternals MODULE_LOADER = new GraalInternals(JSRealm.class, "moduleLoader");
  static final GraalInternals RANDOM = new GraalInternals(JSRealm.class, "random");
  static final GraalInternals LOOP_CONDITION =
      new GraalInternals(loadNodeClass("control.AbstractRepeatingNode"), "conditionNode");

  static final HiddenKey REACTION_KEY = readHiddenKey(PromiseReactionJobNode.class, "REACTION_KEY");
  static final HiddenKey ARGUMENT_KEY = readHiddenKey(PromiseReactionJobNode.class, "ARGUMENT_KEY");
  static final HiddenKey PROMISE_KEY =
      readHiddenKey(CreateResolvingFunctionNode.class, "PROMISE_KEY");
  static final HiddenKey THENABLE_KEY =
      readHiddenKey(CreateResolvingFunctionNode.class, "THENABLE_KEY");
  static final HiddenKey ASYNC_FRAME_KEY = readHiddenKey(AbstractAwaitNode.class, "ASYNC_CONTEXT");

  static final HiddenKey ASYNC_OWNER_KEY =
      readHiddenKey(AbstractAwaitNode.class, "ASYNC_GENERATOR");

  private final Field field;

  private GraalInternals(Class<?> declaringClass, String fieldName) {
    try {
      field = declaringClass.getDeclaredField(fieldName);
      field.setAccessible(true);
    } catch (NoSuchFieldException e) {
      throw new LinkageError(fieldName, e);
    }
  }

  Object get(@Nullable Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new LinkageError(field.getName(), e);
    }
  }

  void set(Object owner, Object value) {
    try {
      field.set(owner, value);
    } catch (IllegalAccessException e) {
      throw new LinkageError(field.getName(), e);
    }
  }

  boolean isFieldOf(Object owner) {
    return field.getDeclaringClass().isInstance(owner);
  }

  static @Nullable Object getHiddenProperty(Object owner, HiddenKey key) {
    return owner instanceof JSDynamicObject object
        ? JSObjectUtil.getHiddenProperty(object, key)
        : null;
  }

  /**
   * Returns the simple class name of the root node of {@code function}, which is the only name that
   * internal promise functions have.
   */
  static String getRootNodeName(JSFunctionObject function) {
    return ((com.oracle.truffle.api.RootCallTarget) JSFunction.getCallTarget(function))
        .getRootNode()
        .getClass()
        .getSimpleName();
  }

  private static HiddenKey readHiddenKey(Class<?> declaringClass, String fieldName) {
    return (HiddenKey) new GraalInternals(declaringClass, fieldName).get(null);
  }

  private static Class<?> loadNodeClass(String className) {
    try {
      return Class.forName("com.oracle.truffle.js.nodes." + className);
    } catch (ClassNotFoundException e) {
      throw new LinkageError(className, e);
    }
  }
}
