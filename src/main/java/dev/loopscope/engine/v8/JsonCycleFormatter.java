package dev.loopscope.engine.v8;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import dev.loopscope.engine.inspect.ObjectMirror;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Formats V8's description of the circular reference that caused {@code JSON.stringify} to fail.
 */
final class JsonCycleFormatter {
  private final List<JSObject> path = new ArrayList<>();
  private final List<String> edgeLabels = new ArrayList<>();
  private final Set<JSObject> acyclicObjects = Collections.newSetFromMap(new IdentityHashMap<>());

  private JsonCycleFormatter() {}

  /**
   * Describes the first cycle in {@code value}. MODEL: a cycle created only by a getter, {@code
   * toJSON} or a replacer is not described.
   */
  static Optional<String> describeCycle(Object value) {
    return new JsonCycleFormatter().findCycle("", value);
  }

  private Optional<String> findCycle(String edgeLabel, Object value) {
    if (!(ObjectMirror.unwrapProxies(value) instanceof JSObject object)
        || object instanceof JSFunctionObject
        || acyclicObjects.contains(object)) {
      return Optional.empty();
    }
    if (path.contains(object)) {
      return Optional.of(formatCycle(path.indexOf(object), edgeLabel));
    }
    path.add(object);
    edgeLabels.add(edgeLabel);
    for (TruffleString key : JSObject.enumerableOwnNames(object)) {
      Optional<String> cycle =
          findCycle(
              object instanceof JSArrayObject ? "index " + key : "property '" + key + "'",
              ObjectMirror.getDataProperty(object, key));
      if (cycle.isPresent()) {
        return cycle;
      }
    }
    acyclicObjects.add(path.removeLast());
    edgeLabels.removeLast();
    return Optional.empty();
  }

  private String formatCycle(int startIndex, String closingLabel) {
    StringBuilder output = new StringBuilder("\n    --> starting at " + formatObject(startIndex));
    for (int index = startIndex + 1; index < path.size(); index++) {
      if (index <= startIndex + 2 || index == path.size() - 1) {
        output
            .append("\n    |     ")
            .append(edgeLabels.get(index))
            .append(" -> ")
            .append(formatObject(index));
      } else if (index == startIndex + 3) {
        output.append("\n    |     ...");
      }
    }
    return output + "\n    --- " + closingLabel + " closes the circle";
  }

  private String formatObject(int index) {
    return "object with constructor '" + ErrorValueFormatter.getClassName(path.get(index)) + "'";
  }
}
