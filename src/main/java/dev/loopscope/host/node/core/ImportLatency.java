package dev.loopscope.host.node.core;

import dev.loopscope.engine.ImportGraph;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** The number of microtasks that the loader of Node 22.23 runs for an {@code import()}. */
final class ImportLatency {
  private static final int REPEATED_IMPORT = 2;
  private static final int SINGLE_MODULE = 7;
  private static final int GRAPH_BASE = 11;
  private static final int UNLINKED_LEVEL = 4;
  private static final int LINKED_LEVEL = 3;

  /** The counts before a rejection, indexed by the depth of the module that fails. */
  private static final List<Integer> UNRESOLVED_BY_DEPTH = List.of(3, 11, 17);

  private static final List<Integer> SYNTAX_ERROR_BY_DEPTH = List.of(4, 12, 17);

  private ImportLatency() {}

  /** Returns the count before the modules of {@code graph} are evaluated, or the import fails. */
  static int countMicrotasks(ImportGraph graph) {
    if (graph.state() == ImportGraph.State.LINKED) {
      return REPEATED_IMPORT;
    }
    Set<ImportGraph> visitedGraphs = Collections.newSetFromMap(new IdentityHashMap<>());
    List<ImportGraph> level = List.of(graph);
    for (int depth = 0; !level.isEmpty(); depth++) {
      if (level.stream().anyMatch(module -> module.state() == ImportGraph.State.UNRESOLVED)) {
        return countUntilFailure(UNRESOLVED_BY_DEPTH, depth);
      }
      if (level.stream().anyMatch(module -> module.state() == ImportGraph.State.SYNTAX_ERROR)) {
        return countUntilFailure(SYNTAX_ERROR_BY_DEPTH, depth);
      }
      level =
          level.stream()
              .flatMap(module -> module.dependencies().stream())
              .filter(visitedGraphs::add)
              .toList();
    }
    return graph.dependencies().isEmpty()
        ? SINGLE_MODULE
        : GRAPH_BASE + countLongestPath(graph, new IdentityHashMap<>());
  }

  private static int countUntilFailure(List<Integer> countsByDepth, int depth) {
    int index = Math.min(depth, countsByDepth.size() - 1);
    return countsByDepth.get(index) + (depth - index) * UNLINKED_LEVEL;
  }

  private static int countLongestPath(
      ImportGraph graph, IdentityHashMap<ImportGraph, Integer> countsByGraph) {
    Integer count = countsByGraph.get(graph);
    if (count == null) {
      int levelCount = graph.state() == ImportGraph.State.LINKED ? LINKED_LEVEL : UNLINKED_LEVEL;
      count =
          graph.dependencies().stream()
              .mapToInt(dependency -> levelCount + countLongestPath(dependency, countsByGraph))
              .max()
              .orElse(0);
      countsByGraph.put(graph, count);
    }
    return count;
  }
}
