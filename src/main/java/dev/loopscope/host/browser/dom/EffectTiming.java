package dev.loopscope.host.browser.dom;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.browser.css.CssDeclarationBlock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * The timing of an animation effect, in milliseconds:
 * https://drafts.csswg.org/web-animations-1/#timing-model
 *
 * @param duration the duration of one iteration, or NaN for {@code auto}
 */
record EffectTiming(
    double delay,
    String direction,
    double duration,
    String easing,
    double endDelay,
    String fill,
    double iterationStart,
    double iterations) {
  static final EffectTiming DEFAULT =
      new EffectTiming(0, "normal", Double.NaN, "linear", 0, "auto", 0, 1);

  /** Returns this timing with the members of {@code options}, a dictionary or a duration. */
  EffectTiming withOptions(JsValue options, HostCall call) {
    JsValue durationValue =
        options.isObject() || options.isNullish() ? options.get("duration") : options;
    boolean isAuto = durationValue.asString().equals("auto");
    if (!durationValue.isUndefined()
        && !isAuto
        && ((options.isObject() && durationValue.isString()) || !(durationValue.asNumber() >= 0))) {
      throw call.createTypeError("duration must be non-negative or auto");
    }
    var timing =
        new EffectTiming(
            readFiniteNumber(options, "delay", delay, call),
            readEnum(
                options,
                "direction",
                direction,
                "PlaybackDirection",
                List.of("normal", "reverse", "alternate", "alternate-reverse"),
                call),
            durationValue.isUndefined() ? duration : durationValue.asNumber(),
            ArgumentConverters.toOptionalString(options.get("easing"), easing),
            readFiniteNumber(options, "endDelay", endDelay, call),
            readEnum(
                options,
                "fill",
                fill,
                "FillMode",
                List.of("none", "forwards", "backwards", "both", "auto"),
                call),
            readFiniteNumber(options, "iterationStart", iterationStart, call),
            options.get("iterations").isUndefined()
                ? iterations
                : options.get("iterations").asNumber());
    if (!(timing.iterations >= 0)) {
      throw call.createTypeError("iterationCount must be non-negative");
    }
    if (new CssDeclarationBlock("transition-timing-function:" + timing.easing, false)
        .getPropertyNames()
        .isEmpty()) {
      throw call.createTypeError("'" + timing.easing + "' is not a valid value for easing");
    }
    return timing;
  }

  private static double readFiniteNumber(
      JsValue options, String name, double defaultValue, HostCall call) {
    double value = options.get(name).isUndefined() ? defaultValue : options.get(name).asNumber();
    if (!Double.isFinite(value)) {
      throw createMemberError(name, "double value is non-finite.", call);
    }
    return value;
  }

  private static String readEnum(
      JsValue options,
      String name,
      String defaultValue,
      String typeName,
      List<String> values,
      HostCall call) {
    String value = ArgumentConverters.toOptionalString(options.get(name), defaultValue);
    if (!values.contains(value)) {
      throw createMemberError(
          name, "value '" + value + "' is not a valid enum value of type " + typeName + ".", call);
    }
    return value;
  }

  private static RuntimeException createMemberError(String name, String problem, HostCall call) {
    return call.createTypeError(
        "Failed to read the '" + name + "' property from 'EffectTiming': The provided " + problem);
  }

  double getActiveDuration() {
    return duration > 0 && iterations > 0 ? duration * iterations : 0;
  }

  double getEndTime() {
    return Math.max(0, delay + getActiveDuration() + endDelay);
  }

  /** Returns the number of iterations at {@code localTime}, or empty if there is no effect then. */
  OptionalDouble computeOverallProgress(double localTime, boolean isReversed) {
    double activeStart = Math.clamp(delay, 0, getEndTime());
    double activeEnd = Math.clamp(delay + getActiveDuration(), 0, getEndTime());
    boolean isBefore = localTime < activeStart || (isReversed && localTime == activeStart);
    boolean isAfter =
        !isBefore && (localTime > activeEnd || (!isReversed && localTime == activeEnd));
    if (Double.isNaN(localTime)
        || ((isBefore || isAfter)
            && !fill.equals("both")
            && !fill.equals(isBefore ? "backwards" : "forwards"))) {
      return OptionalDouble.empty();
    }
    return OptionalDouble.of(
        duration > 0
            ? Math.clamp(localTime - delay, 0, getActiveDuration()) / duration
            : isBefore ? 0 : iterations);
  }

  /** Returns the index of the iteration at {@code overallProgress}. The last includes its end. */
  double computeIteration(double overallProgress) {
    double position = iterationStart + overallProgress;
    return overallProgress == iterations && iterations > 0
        ? Math.ceil(position) - 1
        : Math.floor(position);
  }

  /** Returns the position between the first and the last keyframe, before easing. */
  double computeDirectedProgress(double overallProgress) {
    double iteration = computeIteration(overallProgress);
    double progress = iterationStart + overallProgress - iteration;
    boolean isOddAlternation = direction.startsWith("alternate") && iteration % 2 == 1;
    return isOddAlternation != direction.endsWith("reverse") ? 1 - progress : progress;
  }

  /** Returns the result of {@code getTiming}. */
  Map<String, Object> toDictionary() {
    var dictionary = new LinkedHashMap<String, Object>();
    dictionary.put("delay", delay);
    dictionary.put("direction", direction);
    dictionary.put("duration", Double.isNaN(duration) ? "auto" : duration);
    dictionary.put("easing", easing);
    dictionary.put("endDelay", endDelay);
    dictionary.put("fill", fill);
    dictionary.put("iterationStart", iterationStart);
    dictionary.put("iterations", iterations);
    return dictionary;
  }
}
