package dev.loopscope.engine;

import dev.loopscope.engine.inspect.ValueChildren;
import dev.loopscope.engine.inspect.ValueChildren.Child;
import dev.loopscope.engine.inspect.ValueChildren.Sequence;
import dev.loopscope.engine.inspect.ValueInspector;
import dev.loopscope.trace.VariableScope.Expansion;
import dev.loopscope.trace.VariableScope.Role;
import dev.loopscope.trace.VariableScope.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Converts a value to its preview and, along the expanded paths, its descendants. */
final class ValueTreeReader {
  /** A longer sequence of children is divided into ranges. */
  private static final int MAX_RANGE_SIZE = 100;

  /** The number of descendants of one variable after which no further value is expanded. */
  private static final int MAX_DESCENDANT_COUNT = 1_000;

  private final Set<List<String>> expandedPaths;
  private final ClosureReader closureReader;
  private final List<String> path = new ArrayList<>();
  private final Set<Object> ancestors = Collections.newSetFromMap(new IdentityHashMap<>());
  private int descendantCount;

  /** Reads the variables that a function captures. */
  interface ClosureReader {
    boolean hasClosure(Object value);

    List<Child> readClosure(Object value);
  }

  ValueTreeReader(Set<List<String>> expandedPaths, ClosureReader closureReader) {
    this.expandedPaths = expandedPaths;
    this.closureReader = closureReader;
  }

  Variable readVariable(Child variable) {
    descendantCount = 0;
    return readNode(variable);
  }

  private Variable readNode(Child child) {
    Object value = child.value();
    String preview = value == null ? null : ValueInspector.formatPreview(value);
    Expansion expansion;
    if (value == null || !(ValueChildren.isExpandable(value) || closureReader.hasClosure(value))) {
      expansion = Expansion.LEAF;
    } else if (expandedPaths.isEmpty()) {
      expansion = Expansion.UNREAD;
    } else if (ancestors.add(value)) {
      try {
        return expandNode(child.name(), preview, child.role(), () -> readChildren(value));
      } finally {
        ancestors.remove(value);
      }
    } else {
      expansion = Expansion.CIRCULAR;
    }
    return new Variable(child.name(), preview, child.role(), expansion, List.of());
  }

  private Variable expandNode(
      String name, @Nullable String preview, Role role, Supplier<List<Variable>> childReader) {
    path.add(name);
    try {
      Expansion expansion =
          !expandedPaths.contains(path)
              ? Expansion.UNREAD
              : descendantCount < MAX_DESCENDANT_COUNT ? Expansion.READ : Expansion.OVER_LIMIT;
      return new Variable(
          name,
          preview,
          role,
          expansion,
          expansion == Expansion.READ ? childReader.get() : List.of());
    } finally {
      path.removeLast();
    }
  }

  private List<Variable> readChildren(Object value) {
    var sequences = new ArrayList<>(ValueChildren.listChildren(value));
    if (closureReader.hasClosure(value)) {
      sequences.add(Sequence.of(closureReader.readClosure(value)));
    }
    var children = new ArrayList<Variable>();
    sequences.forEach(sequence -> children.addAll(readRange(sequence, 0, sequence.size())));
    return children;
  }

  /** Returns the children from {@code startIndex} to {@code endIndex}, or else their subranges. */
  private List<Variable> readRange(Sequence sequence, long startIndex, long endIndex) {
    long subrangeSize = 1;
    while (subrangeSize * MAX_RANGE_SIZE < endIndex - startIndex) {
      subrangeSize *= MAX_RANGE_SIZE;
    }
    descendantCount += (int) Math.ceilDiv(endIndex - startIndex, subrangeSize);
    if (subrangeSize == 1) {
      return sequence.reader().readRange(startIndex, endIndex).stream()
          .map(this::readNode)
          .toList();
    }
    var subranges = new ArrayList<Variable>();
    for (long index = startIndex; index < endIndex; index += subrangeSize) {
      long start = index;
      long end = Math.min(endIndex, index + subrangeSize);
      subranges.add(
          expandNode(
              "[" + start + " … " + (end - 1) + "]",
              "",
              Role.RANGE,
              () -> readRange(sequence, start, end)));
    }
    return subranges;
  }
}
