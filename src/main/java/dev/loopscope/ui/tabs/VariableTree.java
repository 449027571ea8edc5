package dev.loopscope.ui.tabs;

import static java.util.Objects.requireNonNullElse;

import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.text.TextKey;
import dev.loopscope.text.UiText;
import dev.loopscope.text.VariableText;
import dev.loopscope.trace.VariableScope;
import dev.loopscope.trace.VariableScope.Expansion;
import dev.loopscope.trace.VariableScope.Role;
import dev.loopscope.trace.VariableScope.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Flattens scopes into the rows of a tree. Expansion is kept by name, so it persists from one step,
 * frame or run to the next.
 */
final class VariableTree {
  private final Set<List<String>> expandedPaths = new HashSet<>();
  private Map<ValueKey, String> previousValues = Map.of();
  private Map<ValueKey, String> currentValues = Map.of();

  /** The state of a row's disclosure arrow. */
  enum Disclosure {
    NONE,
    COLLAPSED,
    EXPANDED
  }

  /**
   * One row.
   *
   * @param label the name with its separator; empty in a row that is only an {@code annotation}
   */
  record Entry(
      List<String> path,
      String label,
      String value,
      String annotation,
      Disclosure disclosure,
      boolean isFirstInScope,
      boolean isChanged) {}

  /** The rows, and whether any expanded value lacks its children. */
  record Rows(List<Entry> entries, boolean hasUnreadChildren) {}

  private record ValueKey(
      VariableScope.Kind kind, String scopeName, int cardId, List<String> path) {}

  Set<List<String>> getExpandedPaths() {
    return Set.copyOf(expandedPaths);
  }

  void toggleExpansion(Entry entry) {
    if (entry.disclosure() != Disclosure.NONE && !expandedPaths.remove(entry.path())) {
      expandedPaths.add(entry.path());
    }
  }

  /**
   * Returns the rows of {@code scopes}, which belong to {@code cardId}. A row is marked as changed
   * if its value differs from that at the last {@link #setBaseline}.
   */
  Rows createRows(List<VariableScope> scopes, int cardId, TextLocalizer localizer) {
    var builder = new RowBuilder(cardId, localizer);
    for (VariableScope scope : scopes) {
      String heading =
          localizer.getText(getHeadingKey(scope.kind()))
              + (scope.name().isEmpty() ? "" : " · " + scope.name());
      for (Variable variable : scope.variables()) {
        builder.addRows(scope, List.of(), variable, heading);
        heading = "";
      }
    }
    currentValues = builder.values;
    return new Rows(builder.entries, builder.hasUnreadChildren);
  }

  /** Makes the values of the last rows those that later rows are compared with. */
  void setBaseline() {
    previousValues = currentValues;
  }

  private static TextKey getHeadingKey(VariableScope.Kind kind) {
    return switch (kind) {
      case BLOCK -> UiText.SCOPE_BLOCK;
      case LOCAL -> UiText.SCOPE_LOCAL;
      case CLOSURE -> UiText.SCOPE_CLOSURE;
      case GLOBAL -> UiText.SCOPE_GLOBAL;
    };
  }

  private static String getSeparator(Role role) {
    return switch (role) {
      case VARIABLE, CAPTURED -> " =";
      case PROPERTY -> ":";
      case ENTRY -> " =>";
      case RANGE -> "";
    };
  }

  private final class RowBuilder {
    final List<Entry> entries = new ArrayList<>();
    final Map<ValueKey, String> values = new HashMap<>();
    final int cardId;
    final TextLocalizer localizer;
    boolean hasUnreadChildren;

    RowBuilder(int cardId, TextLocalizer localizer) {
      this.cardId = cardId;
      this.localizer = localizer;
    }

    void addRows(VariableScope scope, List<String> parentPath, Variable variable, String heading) {
      List<String> path = appendName(parentPath, variable.name());
      String value =
          requireNonNullElse(variable.value(), localizer.getText(UiText.VARIABLES_UNINITIALIZED));
      var key =
          new ValueKey(
              scope.kind(),
              scope.name(),
              scope.kind() == VariableScope.Kind.GLOBAL ? 0 : cardId,
              path);
      boolean isChanged =
          values.putIfAbsent(key, value) == null
              && !value.equals(previousValues.getOrDefault(key, value));
      Disclosure disclosure =
          variable.expansion() == Expansion.LEAF || variable.expansion() == Expansion.CIRCULAR
              ? Disclosure.NONE
              : expandedPaths.contains(path) ? Disclosure.EXPANDED : Disclosure.COLLAPSED;
      String annotation =
          variable.expansion() == Expansion.CIRCULAR
              ? localizer.getText(VariableText.CIRCULAR)
              : variable.role() == Role.CAPTURED
                  ? localizer.getText(UiText.SCOPE_CLOSURE)
                  : heading;
      entries.add(
          new Entry(
              path,
              variable.name() + getSeparator(variable.role()),
              value,
              annotation,
              disclosure,
              !heading.isEmpty(),
              isChanged));
      if (disclosure == Disclosure.EXPANDED) {
        variable.children().forEach(child -> addRows(scope, path, child, ""));
        if (variable.children().isEmpty()) {
          addPlaceholder(path, variable.expansion());
        }
      }
    }

    private void addPlaceholder(List<String> parentPath, Expansion expansion) {
      hasUnreadChildren |= expansion == Expansion.UNREAD;
      TextKey key =
          switch (expansion) {
            case UNREAD -> VariableText.LOADING;
            case OVER_LIMIT -> VariableText.OVER_LIMIT;
            default -> VariableText.NO_CHILDREN;
          };
      entries.add(
          new Entry(
              appendName(parentPath, ""),
              "",
              "",
              localizer.getText(key),
              Disclosure.NONE,
              false,
              false));
    }

    private static List<String> appendName(List<String> path, String name) {
      return Stream.concat(path.stream(), Stream.of(name)).toList();
    }
  }
}
