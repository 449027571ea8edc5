package dev.loopscope.trace;

import java.util.List;
import java.util.Set;

/**
 * The variable data that a recording includes besides the previews of the stack's variables.
 *
 * @param expandedPaths the values whose children are read. A path is a variable's name, followed by
 *     the name of each descendant.
 * @param suspendedCardId the card of an {@code await} whose function's variables are read, or 0
 */
public record VariableSelection(Set<List<String>> expandedPaths, int suspendedCardId) {
  public static final VariableSelection NONE = new VariableSelection(Set.of(), 0);
}
