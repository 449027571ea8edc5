package dev.loopscope.engine.inspect;

import com.oracle.truffle.api.object.HiddenKey;
import java.util.List;

/** Formats guest values as text. Every method requires the value's context to be entered. */
public final class ValueInspector {
  /**
   * The hidden key under which a host object stores its Java peer, which may be {@link
   * Inspectable}.
   */
  public static final HiddenKey PEER_KEY = new HiddenKey("peer");

  private ValueInspector() {}

  /** Formats {@code value} as Node's {@code util.inspect} does. */
  public static String inspectValue(Object value, InspectOptions options) {
    return new InspectTraversal(options).formatValue(value);
  }

  /** Formats {@code values} as {@code util.format} does, with the default options. */
  public static String formatValues(List<?> values) {
    return formatValues(values, InspectOptions.DEFAULT);
  }

  /**
   * Formats {@code values} with {@code options}. As in Node, {@code %s}, {@code %d} and {@code %j}
   * invoke an object's own conversion methods.
   */
  public static String formatValues(List<?> values, InspectOptions options) {
    return new FormatStringInterpolator(options).formatValues(values);
  }

  /**
   * Formats {@code value} as one line of about 60 characters, at bounded cost and without running
   * guest code.
   */
  public static String formatPreview(Object value) {
    return ValuePreviewFormatter.formatPreview(value);
  }

  /** Converts {@code options} to a mutable JavaScript object. */
  public static Object toGuestOptions(InspectOptions options) {
    return InspectOptionsConverter.toGuestObject(options);
  }

  /**
   * Parses the JavaScript object {@code guestOptions}, using {@code defaults} for missing
   * properties.
   */
  public static InspectOptions parseOptions(Object guestOptions, InspectOptions defaults) {
    return InspectOptionsConverter.fromGuestObject(guestOptions, defaults);
  }
}
