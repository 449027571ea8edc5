package dev.loopscope.trace;

import java.util.List;
import java.util.Map;

/**
 * An immutable snapshot of an element or text node, for rendering.
 *
 * @param tag the element's name in lower case, or {@code #text}
 * @param selector a selector that matches this element, for use in a {@code click} or {@code type}
 *     directive
 * @param text the data of a text node, or the value of a form control
 * @param attributes the element's attributes, with {@code checked} reflecting the current state
 * @param style the declarations that apply to the element, by CSS property
 */
public record DomSnapshotNode(
    String tag,
    String selector,
    String text,
    Map<String, String> attributes,
    Map<String, String> style,
    List<DomSnapshotNode> children) {
  public static final String TEXT_TAG = "#text";

  /** The tag of a placeholder for omitted elements. Its {@code text} is the element count. */
  public static final String OMITTED_TAG = "#omitted";
}
