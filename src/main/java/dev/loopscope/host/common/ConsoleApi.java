package dev.loopscope.host.common;

import static java.util.Objects.requireNonNull;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.inspect.InspectOptions;
import dev.loopscope.engine.inspect.StackTraceFormatter;
import dev.loopscope.engine.inspect.ValueInspector;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.text.CoreText;
import dev.loopscope.text.TextTruncator;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.UnitConversions;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** https://console.spec.whatwg.org/. Both hosts format values as Node does. */
public final class ConsoleApi {
  private static final int MAX_EXCERPT_LENGTH = 60;
  private static final String INDENT = "  ";

  private static final Set<String> STDERR_LEVELS = Set.of("warn", "error", "trace");

  private final Map<Integer, Predicate<String>> interceptorsByFileDescriptor = new HashMap<>();
  private final Realm realm;
  private final boolean isNode;
  private final Map<String, Integer> countsByLabel = new HashMap<>();
  private final Map<String, Long> timerStartNanosByLabel = new HashMap<>();
  private Supplier<InspectOptions> optionsSupplier;
  private int groupDepth;

  private ConsoleApi(Realm realm, HostType host) {
    this.realm = realm;
    isNode = host == HostType.NODE;
    InspectOptions defaultOptions =
        InspectOptions.DEFAULT.withFlag(InspectOptions.Flag.CUSTOM_INSPECT, isNode);
    optionsSupplier = () -> defaultOptions;
  }

  static void installApi(Realm realm, HostType host) {
    var api = new ConsoleApi(realm, host);
    realm
        .getGlobalObject()
        .defineProperty("console", HostInterface.complete("console", api.createConsoleObject()));
    realm.getIntrinsic("console").withPeer(api);
  }

  private JsValue createConsoleObject() {
    JsValue console =
        realm
            .getValues()
            .createObject()
            .defineProperty(realm.getIntrinsic("Symbol.toStringTag"), "console");
    for (String level : List.of("log", "info", "warn", "error", "debug", "dirxml")) {
      console.defineVoidMethod(
          "console." + level, call -> printIndented(level, formatArguments(call, 0)));
    }
    for (String level : List.of("group", "groupCollapsed")) {
      console.defineVoidMethod("console." + level, call -> startGroup(level, call));
    }
    for (String profilerMethod : List.of("profile", "profileEnd", "timeStamp")) {
      console.defineVoidMethod("console." + profilerMethod, call -> {});
    }

    return console
        .defineVoidMethod("console.groupEnd", call -> groupDepth = Math.max(0, groupDepth - 1))
        .defineVoidMethod(
            "console.dir",
            call ->
                printIndented(
                    "dir",
                    ValueInspector.inspectValue(
                        call.getArgument(0).getRaw(),
                        ValueInspector.parseOptions(
                            call.getArgument(1).getRaw(),
                            optionsSupplier
                                .get()
                                .withFlag(InspectOptions.Flag.CUSTOM_INSPECT, false)))))
        .defineVoidMethod(
            "console.table",
            call ->
                printIndented(
                    "table",
                    call.getArgument(0).isObject() && !call.getArgument(0).isFunction()
                        ? ConsoleTableFormatter.formatTable(
                            call.getArgument(0), call.getArgument(1), optionsSupplier.get())
                        : formatThrownValue(call.getArgument(0))))
        .defineVoidMethod("console.assert", this::checkAssertion)
        .defineVoidMethod("console.trace", this::printTrace)
        .defineVoidMethod(
            "console.count",
            call ->
                printIndented(
                    "count",
                    getLabel(call) + ": " + countsByLabel.merge(getLabel(call), 1, Integer::sum)))
        .defineVoidMethod("console.countReset", call -> resetCount(getLabel(call)))
        .defineVoidMethod("console.time", call -> startTimer(getLabel(call)))
        .defineVoidMethod("console.timeLog", call -> printTimer("timeLog", call))
        .defineVoidMethod("console.timeEnd", call -> printTimer("timeEnd", call))
        .defineMethod(
            "console.createTask",
            call ->
                realm
                    .getValues()
                    .createObject()
                    .set(
                        "run",
                        realm
                            .getValues()
                            .createUntracedFunction(run -> run.getArgument(0).call(null))))
        .defineVoidMethod("console.clear", call -> clearConsole());
  }

  /**
   * Sets the supplier that the console queries on every call, as Node's console reads the default
   * options of {@code util.inspect}.
   */
  public static void setOptionsSupplier(Realm realm, Supplier<InspectOptions> optionsSupplier) {
    requireNonNull(realm.getIntrinsic("console").getPeer(ConsoleApi.class)).optionsSupplier =
        optionsSupplier;
  }

  private String formatArguments(HostCall call, int startIndex) {
    return ValueInspector.formatValues(
        List.of(call.getArgumentsFrom(startIndex)), optionsSupplier.get());
  }

  private static String getLabel(HostCall call) {
    return ArgumentConverters.toOptionalString(call.getArgument(0), "default");
  }

  /**
   * Passes later entries for {@code fileDescriptor} to {@code interceptor}, which returns true if
   * it has consumed the text.
   */
  public static void interceptOutput(
      Realm realm, int fileDescriptor, Predicate<String> interceptor) {
    requireNonNull(realm.getIntrinsic("console").getPeer(ConsoleApi.class))
        .interceptorsByFileDescriptor
        .put(fileDescriptor, interceptor);
  }

  private void printIndented(String level, String text) {
    Predicate<String> interceptor =
        interceptorsByFileDescriptor.get(STDERR_LEVELS.contains(level) ? 2 : 1);
    if (interceptor != null && interceptor.test(text)) {
      return;
    }
    String indent = INDENT.repeat(groupDepth);
    printEntry(realm, level, groupDepth == 0 ? text : indent + text.replace("\n", "\n" + indent));
  }

  private void startGroup(String level, HostCall call) {
    if (call.getArgumentCount() > 0 || !isNode) {
      printIndented(
          level, call.getArgumentCount() > 0 ? formatArguments(call, 0) : "console." + level);
    }
    groupDepth++;
  }

  private void checkAssertion(HostCall call) {
    if (!call.getArgument(0).isTruthy()) {
      String detail =
          call.getArgumentCount() > 1
              ? (isNode && !call.getArgument(1).isString() ? " " : ": ") + formatArguments(call, 1)
              : isNode ? "" : ": console.assert";
      printIndented("assert", "Assertion failed" + detail);
    }
  }

  private void printTrace(HostCall call) {
    String message = formatArguments(call, 0);
    String heading =
        isNode
            ? "Trace" + (message.isEmpty() ? "" : ": " + message)
            : message.isEmpty() ? "console.trace" : message;
    printIndented("trace", heading + StackTraceFormatter.formatCurrentStack());
  }

  private void resetCount(String label) {
    if (countsByLabel.remove(label) == null) {
      String message = "Count for '" + label + "' does not exist";
      emitWarning(message, message);
    }
  }

  private void startTimer(String label) {
    if (timerStartNanosByLabel.putIfAbsent(label, realm.getAgent().getClock().readNanos())
        != null) {
      emitWarning(
          "Label '" + label + "' already exists for console.time()",
          "Timer '" + label + "' already exists");
    }
  }

  private void printTimer(String methodName, HostCall call) {
    String label = getLabel(call);
    boolean stopsTimer = methodName.equals("timeEnd");
    Long startNanos =
        stopsTimer ? timerStartNanosByLabel.remove(label) : timerStartNanosByLabel.get(label);
    if (startNanos == null) {
      emitWarning(
          "No such label '" + label + "' for console." + methodName + "()",
          "Timer '" + label + "' does not exist");
    } else {
      printIndented(
          methodName,
          label
              + ": "
              + formatElapsedTime(realm.getAgent().getClock().readNanos() - startNanos)
              + (stopsTimer || call.getArgumentCount() < 2 ? "" : " " + formatArguments(call, 1)));
    }
  }

  private String formatElapsedTime(long nanos) {
    long millis = Math.round(UnitConversions.toMillis(nanos));
    if (!isNode || nanos < 1000 * UnitConversions.NANOS_PER_MILLISECOND) {
      return BigDecimal.valueOf(nanos / UnitConversions.NANOS_PER_MICROSECOND, 3)
              .stripTrailingZeros()
              .toPlainString()
          + (isNode ? "ms" : " ms");
    }
    Duration duration = Duration.ofMillis(millis);
    String seconds = String.format(Locale.ROOT, "%06.3f", (millis % 60_000) / 1000.0);
    if (duration.toHours() > 0) {
      return String.format(
          Locale.ROOT,
          "%d:%02d:%s (h:mm:ss.mmm)",
          duration.toHours(),
          duration.toMinutesPart(),
          seconds);
    }
    return duration.toMinutes() > 0
        ? duration.toMinutes() + ":" + seconds + " (m:ss.mmm)"
        : seconds.replaceFirst("^0", "") + "s";
  }

  private void emitWarning(String nodeMessage, String browserMessage) {
    if (isNode) {
      realm.getIntrinsic("process").callMethod("emitWarning", nodeMessage);
    } else {
      printIndented("warn", browserMessage);
    }
  }

  /**
   * MODEL: earlier entries are retained, as with "Preserve log" or with Node's output redirected to
   * a file.
   */
  private void clearConsole() {
    if (!isNode) {
      groupDepth = 0;
      printIndented("clear", "Console was cleared");
    }
  }

  /** Appends {@code text} to the console and records a step. */
  public static void printEntry(Realm realm, String level, String text) {
    realm.getAgent().getConsole().printEntry(level, text);
    realm
        .getAgent()
        .getStepRecorder()
        .recordStep(CoreText.PRINT.withArguments(createExcerpt(text)));
  }

  /** Returns the first line of {@code text}, truncated for use in a caption. */
  public static String createExcerpt(String text) {
    String firstLine = text.lines().findFirst().orElse("");
    boolean omitsLines =
        firstLine.length() < text.stripTrailing().length()
            && !text.startsWith("\n    at ", firstLine.length());
    return TextTruncator.truncate(
        omitsLines ? TextTruncator.appendEllipsis(firstLine) : firstLine, MAX_EXCERPT_LENGTH);
  }

  /** Formats {@code thrownValue} as the console reports it. */
  public static String formatThrownValue(JsValue thrownValue) {
    return ValueInspector.formatValues(List.of(thrownValue.getRaw()));
  }
}
