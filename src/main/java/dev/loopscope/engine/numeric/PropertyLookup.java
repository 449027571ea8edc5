package dev.loopscope.engine.numeric;

import com.oracle.truffle.api.object.Property;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSObjectPrototype;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.objects.Accessor;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSNonProxyObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import com.oracle.truffle.js.runtime.objects.JSProperty;
import com.oracle.truffle.js.runtime.objects.Null;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.loopscope.engine.inspect.ValueInspector;
import java.util.function.Predicate;

/** Locates properties and global variables without running snippet code. */
final class PropertyLookup {
  /** The only getter that is invoked: the host's {@code data} of a message, which is constant. */
  private static final TruffleString MESSAGE_DATA_KEY = Strings.constant("data");

  private PropertyLookup() {}

  static VariableSlot findGlobalVariable(JSRealm realm, TruffleString name) {
    JSDynamicObject lexicalScope = realm.getGlobalScope();
    return findOwnDataProperty(
        lexicalScope.getShape().hasProperty(name) ? lexicalScope : realm.getGlobalObject(), name);
  }

  static VariableSlot findProperty(
      Object owner, TruffleString key, Predicate<Object> isHostFunction) {
    if (owner instanceof JSArrayObject array && key.equals(Strings.LENGTH)) {
      return new ArrayLengthSlot(array);
    }
    Object current = owner;
    while (current instanceof JSNonProxyObject holder) {
      if (holder.getShape().hasProperty(key)) {
        if (key.equals(MESSAGE_DATA_KEY)
            && JSDynamicObject.getOrNull(holder, key) instanceof Accessor accessor
            && isHostFunction.test(accessor.getGetter())
            && JSObjectUtil.getHiddenProperty((JSDynamicObject) owner, ValueInspector.PEER_KEY)
                != null) {
          return new VariableSlot.ReadOnly(JSObject.get((JSDynamicObject) owner, key));
        }
        VariableSlot slot = findOwnDataProperty(holder, key);
        // An assignment would create an own property, which this slot would not reflect.
        return holder == owner || slot.readValue() instanceof JSDynamicObject
            ? slot
            : VariableSlot.ReadOnly.UNREADABLE;
      }
      if (!(holder instanceof JSArrayObject)
          && !JSOrdinary.isJSOrdinaryObject(holder)
          && !JSObjectPrototype.isJSObjectPrototype(holder)) {
        break;
      }
      current = JSObject.getPrototype(holder);
      if (current == Null.instance) {
        return new VariableSlot.ReadOnly(Undefined.instance);
      }
    }
    return VariableSlot.ReadOnly.UNREADABLE;
  }

  private static VariableSlot findOwnDataProperty(JSDynamicObject holder, TruffleString key) {
    Property property = holder.getShape().getProperty(key);
    return property != null && JSProperty.isData(property) && !JSProperty.isDataSpecial(property)
        ? new VariableSlot.InObject(holder, key)
        : VariableSlot.ReadOnly.UNREADABLE;
  }
}
