package dev.loopscope.recorder.worker;

import dev.loopscope.text.RecorderText;
import java.util.Arrays;
import java.util.List;

/** Determines why a run exceeded its time limit. Runs inside the worker process. */
final class TimeoutDiagnoser {

  private TimeoutDiagnoser() {}

  /**
   * Returns the resource bundle key of a message whose arguments are the time limit in seconds and
   * the heap limit in megabytes.
   */
  static RecorderText findCauseKey() {
    List<String> stackClassNames =
        Thread.getAllStackTraces().values().stream()
            .flatMap(Arrays::stream)
            .map(StackTraceElement::getClassName)
            .toList();
    if (stackClassNames.stream()
        .anyMatch(className -> className.startsWith("com.oracle.truffle.regex."))) {
      return RecorderText.REGEX;
    }
    if (stackClassNames.stream().anyMatch(className -> className.endsWith("BigInteger"))) {
      return RecorderText.BIG_INT;
    }
    return HeapMonitor.isNearlyFull() ? RecorderText.MEMORY_LIMIT : RecorderText.TIME_LIMIT;
  }
}
