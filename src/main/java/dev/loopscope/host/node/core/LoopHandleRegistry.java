package dev.loopscope.host.node.core;

import dev.loopscope.loop.Agent;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.NodeText;
import dev.loopscope.trace.StepChange;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Counts the handles that keep a loop alive, and records the counts in the trace. */
public final class LoopHandleRegistry {
  public static final LocalizableText TIMER = NodeText.ALIVE_TIMER.toText();
  public static final LocalizableText INTERVAL = NodeText.ALIVE_INTERVAL.toText();
  public static final LocalizableText IMMEDIATE = NodeText.ALIVE_IMMEDIATE.toText();

  private static final Set<LocalizableText> NON_IO_REASONS = Set.of(TIMER, INTERVAL, IMMEDIATE);

  final Map<LocalizableText, LocalizableText> infiniteWaitMessages = new HashMap<>();

  private final Agent agent;
  private final Map<LocalizableText, Integer> countsByReason = new LinkedHashMap<>();

  LoopHandleRegistry(Agent agent) {
    this.agent = agent;
  }

  void adjustCount(LocalizableText reason, int delta) {
    countsByReason.merge(reason, delta, Integer::sum);
    countsByReason.remove(reason, 0);
    agent
        .getStepRecorder()
        .addChange(
            new StepChange.KeepAliveChanged(
                countsByReason.entrySet().stream().map(LoopHandleRegistry::formatReason).toList()));
  }

  boolean isEmpty() {
    return countsByReason.isEmpty();
  }

  public int getCount(LocalizableText reason) {
    return countsByReason.getOrDefault(reason, 0);
  }

  /** Returns the message that explains why the process would block forever. */
  LocalizableText getInfiniteWaitMessage() {
    return countsByReason.keySet().stream()
        .map(infiniteWaitMessages::get)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(NodeText.LIMIT_WAITS.toText());
  }

  public boolean hasIoHandles() {
    return !NON_IO_REASONS.containsAll(countsByReason.keySet());
  }

  private static LocalizableText formatReason(Map.Entry<LocalizableText, Integer> entry) {
    LocalizableText reason = entry.getKey();
    return entry.getValue() == 1
        ? reason
        : NodeText.ALIVE_SEVERAL.withArguments(reason, entry.getValue());
  }
}
