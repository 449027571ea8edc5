package dev.loopscope.engine.numeric;

import com.oracle.truffle.js.builtins.ArrayPrototypeBuiltins;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSAbstractArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import java.util.stream.Stream;

/** The length of {@code array}, which compiled code can change only through {@code push}. */
record ArrayLengthSlot(JSArrayObject array) implements VariableSlot {
  /** Leaves the limit on the length of an array to the interpreter. */
  private static final long MAX_APPENDABLE_LENGTH = 1 << 30;

  static boolean isPushFunction(JSFunctionObject function) {
    return function.getFunctionData()
        == ArrayPrototypeBuiltins.BUILTINS
            .lookupFunctionByKey(Strings.fromJavaString("push"))
            .createFunctionData(function.getJSContext());
  }

  /** Returns whether {@code push} can neither throw nor call a setter. */
  boolean canAppend() {
    return JSObject.isExtensible(array)
        && !array.getArrayType().isLengthNotWritable()
        && JSAbstractArray.arrayGetLength(array) < MAX_APPENDABLE_LENGTH
        && JSObject.getPrototype(array) == JSRealm.get(null).getArrayPrototype()
        && !hasInheritedElement();
  }

  private boolean hasInheritedElement() {
    // The assumption is shared by all realms of the engine, so an earlier run can invalidate it.
    if (array.getJSContext().getArrayPrototypeNoElementsAssumption().isValid()) {
      return false;
    }
    JSRealm realm = JSRealm.get(null);
    return JSObject.getPrototype(realm.getArrayPrototype()) != realm.getObjectPrototype()
        || Stream.of(realm.getArrayPrototype(), realm.getObjectPrototype())
            .flatMap(prototype -> JSObject.ownPropertyKeys(prototype).stream())
            .anyMatch(JSRuntime::isArrayIndex);
  }

  void appendElement(Object value) {
    JSObject.set(array, JSAbstractArray.arrayGetLength(array), value);
  }

  @Override
  public Object readValue() {
    return (double) JSAbstractArray.arrayGetLength(array);
  }
}
