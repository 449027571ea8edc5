package dev.loopscope.engine;

import java.util.List;

/** A module and its static imports, at the time that an {@code import()} loads them. */
public record ImportGraph(State state, List<ImportGraph> dependencies) {
  public enum State {
    UNLINKED,
    LINKED,
    UNRESOLVED,
    SYNTAX_ERROR
  }
}
