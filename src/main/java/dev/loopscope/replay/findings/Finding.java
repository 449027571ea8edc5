package dev.loopscope.replay.findings;

import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.SourceSpan;
import java.util.List;

/**
 * A bug that a run shows.
 *
 * @param span the code to mark
 * @param stepIndex the zero-based step that shows the bug best
 * @param title the name of the bug in a few words, with no final period
 * @param message what happened in this run, with its values and times
 * @param fix how to correct the code
 * @param evidence the events that support {@code message}, in reading order
 * @param directives the directives of another run that shows the bug, such as {@code flip 1}
 * @param occurrenceCount how many times the run showed this rule at {@code span}
 */
public record Finding(
    RuleId rule,
    SourceSpan span,
    int stepIndex,
    LocalizableText title,
    LocalizableText message,
    LocalizableText fix,
    List<Evidence> evidence,
    List<String> directives,
    int occurrenceCount) {
  /** One sentence about the step at {@code stepIndex}, which concerns the code at {@code span}. */
  public record Evidence(LocalizableText text, SourceSpan span, int stepIndex) {}

  /** Creates a single occurrence with no evidence or directives. */
  public Finding(
      RuleId rule,
      SourceSpan span,
      int stepIndex,
      LocalizableText title,
      LocalizableText message,
      LocalizableText fix) {
    this(rule, span, stepIndex, title, message, fix, List.of(), List.of(), 1);
  }

  public Finding withEvidence(List<Evidence> newEvidence) {
    return new Finding(
        rule, span, stepIndex, title, message, fix, newEvidence, directives, occurrenceCount);
  }

  public Finding withDirectives(List<String> newDirectives) {
    return new Finding(
        rule, span, stepIndex, title, message, fix, evidence, newDirectives, occurrenceCount);
  }

  public Finding withOccurrenceCount(int newCount) {
    return new Finding(rule, span, stepIndex, title, message, fix, evidence, directives, newCount);
  }
}
