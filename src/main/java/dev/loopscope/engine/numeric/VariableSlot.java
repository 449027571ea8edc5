package dev.loopscope.engine.numeric;

import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.frame.FrameSlotKind;
import com.oracle.truffle.api.object.Property;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSFrameUtil;
import com.oracle.truffle.js.runtime.objects.Dead;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSProperty;

/** The storage of a variable or property. Two slots are equal if they are the same storage. */
interface VariableSlot {

  /** Returns the value, or {@link Dead#instance} if it is uninitialized or unreadable. */
  Object readValue();

  default boolean isWritable() {
    return false;
  }

  default void writeValue(Object value) {
    throw new UnsupportedOperationException("Cannot write " + value + " to a read-only slot");
  }

  /** A local or captured variable. */
  record InFrame(Frame frame, int index) implements VariableSlot {
    @Override
    public Object readValue() {
      return frame.getTag(index) == FrameSlotKind.Illegal.tag
          ? Dead.instance()
          : frame.getValue(index);
    }

    @Override
    public boolean isWritable() {
      return !JSFrameUtil.isConst(frame.getFrameDescriptor(), index);
    }

    @Override
    public void writeValue(Object value) {
      if (value instanceof Integer integer) {
        frame.setInt(index, integer);
      } else if (value instanceof Double number) {
        frame.setDouble(index, number);
      } else {
        frame.setBoolean(index, (Boolean) value);
      }
    }
  }

  /** An own data property of {@code holder}, or a global variable. */
  record InObject(JSDynamicObject holder, TruffleString key) implements VariableSlot {
    @Override
    public Object readValue() {
      return JSDynamicObject.getOrNull(holder, key);
    }

    @Override
    public boolean isWritable() {
      Property property = holder.getShape().getProperty(key);
      return JSProperty.isWritable(property) && !JSProperty.isConst(property);
    }

    @Override
    public void writeValue(Object value) {
      JSObject.set(holder, key, value);
    }
  }

  /** A value that numeric code cannot change. */
  record ReadOnly(Object value) implements VariableSlot {
    /** The slot of a value that cannot be read without running code or throwing. */
    static final ReadOnly UNREADABLE = new ReadOnly(Dead.instance());

    @Override
    public Object readValue() {
      return value;
    }
  }
}
