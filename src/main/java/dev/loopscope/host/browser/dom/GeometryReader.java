package dev.loopscope.host.browser.dom;

import dev.loopscope.host.browser.css.StyleEngine;
import dev.loopscope.text.PageText;
import dev.loopscope.trace.SourceSpan;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Reads geometry for the snippet, and records a step when the result is only an estimate. */
final class GeometryReader {
  private static final Predicate<String> AFFECTS_GEOMETRY =
      Pattern.compile(".*(?:width|height|top|right|bottom|left|gap)|flex-.*|font-size")
          .asMatchPredicate();

  private final DocumentContext dom;
  private final Set<ReadSite> reportedSites = new HashSet<>();

  private record ReadSite(String name, SourceSpan span) {}

  GeometryReader(DocumentContext dom) {
    this.dom = dom;
  }

  /**
   * Returns the result of {@code query}, which must have no side effects. Each source span reports
   * an estimate of {@code name} once, so that a loop can fold.
   */
  <T> T readValue(String name, Supplier<T> query) {
    var site = new ReadSite(name, dom.agent.getCurrentSpan());
    if (reportedSites.contains(site)) {
      return query.get();
    }
    StyleEngine.Measurement<T> measurement = dom.getStyleEngine().measure(query);
    if (measurement.isEstimate() || dom.transitionController.isAnyTransitioning(AFFECTS_GEOMETRY)) {
      reportedSites.add(site);
      dom.agent
          .getStepRecorder()
          .recordStep(
              (measurement.isEstimate()
                      ? PageText.GEOMETRY_ESTIMATED
                      : PageText.GEOMETRY_IN_TRANSITION)
                  .withArguments(name));
    }
    return measurement.value();
  }
}
