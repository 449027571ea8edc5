package dev.loopscope.ui.model;

import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.StepChange.FixSuggested;
import dev.loopscope.trace.StepChange.FixType;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;

/** The buttons that apply a run's suggested fixes. Features register one for each type of fix. */
public final class FixActions {
  private static final int MAX_FIX_NOTIFICATIONS = 2;

  private final Map<FixType, Function<FixSuggested, UserNotification.Action>> factoriesByType =
      new EnumMap<>(FixType.class);

  public void registerAction(FixType type, TextKey labelKey, Consumer<FixSuggested> handler) {
    factoriesByType.put(
        type, fix -> new UserNotification.Action(labelKey, () -> handler.accept(fix)));
  }

  /** Returns a notification for each of {@code fixes} that has a message. */
  List<UserNotification> createNotifications(List<FixSuggested> fixes) {
    return fixes.stream()
        .filter(fix -> !fix.message().equals(LocalizableText.EMPTY))
        .distinct()
        .limit(MAX_FIX_NOTIFICATIONS)
        .map(
            fix ->
                new UserNotification(
                    UserNotification.Severity.INFO,
                    LocalizableText.EMPTY,
                    fix.message(),
                    createActions(List.of(fix))))
        .toList();
  }

  /**
   * Returns the buttons of the {@code fixes} with no message, for the banner of the run's result.
   */
  List<UserNotification.Action> createResultActions(List<FixSuggested> fixes) {
    return createActions(
        fixes.stream().filter(fix -> fix.message().equals(LocalizableText.EMPTY)).toList());
  }

  private List<UserNotification.Action> createActions(List<FixSuggested> fixes) {
    return fixes.stream()
        .filter(fix -> factoriesByType.containsKey(fix.fixType()))
        .map(fix -> Objects.requireNonNull(factoriesByType.get(fix.fixType())).apply(fix))
        .toList();
  }
}
