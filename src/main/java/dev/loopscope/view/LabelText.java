package dev.loopscope.view;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;

/** Formats the text of labels that consist of several segments. */
public final class LabelText {
  private LabelText() {}

  /** Joins the non-empty {@code segments} with middle dots. */
  public static String joinWithDots(String... segments) {
    return Stream.of(segments).filter(segment -> !segment.isEmpty()).collect(joining(" · "));
  }
}
