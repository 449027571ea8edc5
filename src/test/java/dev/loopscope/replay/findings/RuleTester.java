package dev.loopscope.replay.findings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.text.Language;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.RunResult;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Asserts the findings of all rules on a snippet, whose host is detected from its source. */
public final class RuleTester {
  private RuleTester() {}

  /** The English text of a finding. */
  record FindingText(String title, String message, String fix, List<String> evidence) {}

  public static List<Finding> findAllBugs(Replay replay) {
    return BugFinder.searchForBugs(
            replay,
            BugFinder.findBugs(replay),
            request -> CompletableFuture.supplyAsync(() -> TestRecorder.recordRequest(request)))
        .join();
  }

  /** Asserts that {@code source} runs and has no finding. */
  static void assertValid(String source) {
    assertValid("snippet.js", source);
  }

  static void assertValid(String fileName, String source) {
    Replay replay = recordSource(fileName, source);
    assertThat(findAllBugs(replay))
        .map(finding -> formatLocation(finding) + " " + localize(finding, replay, Language.ENGLISH))
        .isEmpty();
  }

  /**
   * Asserts that the findings of {@code source} are exactly one of {@code rule} on each line that
   * contains {@code // BUG}, and returns the text of the first.
   */
  static FindingText assertInvalid(RuleId rule, String source) {
    return assertInvalid(rule, "snippet.js", source);
  }

  static FindingText assertInvalid(RuleId rule, String fileName, String source) {
    Replay replay = recordSource(fileName, source);
    List<Finding> findings = findAllBugs(replay);
    List<String> lines = source.lines().toList();
    assertThat(findings)
        .map(RuleTester::formatLocation)
        .isNotEmpty()
        .containsExactlyElementsOf(
            IntStream.range(0, lines.size())
                .filter(index -> lines.get(index).contains("// BUG"))
                .mapToObj(index -> rule.getId() + ":" + (index + 1))
                .toList());
    for (Finding finding : findings) {
      assertThat(
              Stream.concat(
                  Stream.of(finding.stepIndex()),
                  finding.evidence().stream().map(Finding.Evidence::stepIndex)))
          .allMatch(stepIndex -> stepIndex >= 0 && stepIndex < replay.getStepCount());
      assertThat(localize(finding, replay, Language.KOREAN).message())
          .containsPattern("\\p{IsHangul}");
    }
    return localize(findings.getFirst(), replay, Language.ENGLISH);
  }

  private static Replay recordSource(String fileName, String source) {
    Replay replay = TestRecorder.recordRequest(RecordingRequest.of(fileName, source, null));
    assertThat(replay.getRunResult().outcome())
        .as(TestRecorder.getResultMessage(replay))
        .isIn(RunResult.Outcome.FINISHED, RunResult.Outcome.CRASHED, RunResult.Outcome.LIMIT);
    return replay;
  }

  private static String formatLocation(Finding finding) {
    return finding.rule().getId() + ":" + finding.span().line();
  }

  static FindingText localize(Finding finding, Replay replay, Language language) {
    return new FindingText(
        localize(finding.title(), replay, language),
        localize(finding.message(), replay, language),
        localize(finding.fix(), replay, language),
        finding.evidence().stream().map(item -> localize(item.text(), replay, language)).toList());
  }

  private static String localize(LocalizableText text, Replay replay, Language language) {
    return TextLocalizer.of(language).localizeStyled(text, replay).toPlainText();
  }
}
