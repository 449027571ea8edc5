package dev.loopscope.view;

import static java.util.stream.Collectors.joining;

import dev.loopscope.replay.CardTransition;
import dev.loopscope.replay.ConsoleLine;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.text.UiText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.UnitConversions;
import dev.loopscope.view.theme.Theme;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.binding.DoubleExpression;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/**
 * Displays one console entry and the callback that printed it. Its styles require an ancestor with
 * the class {@code .row-list}.
 */
public final class ConsoleRowView extends VBox {
  /** Longer entries are truncated to keep layout fast. Copying still yields the full text. */
  private static final int MAX_DISPLAYED_LENGTH = 2_000;

  private static final int MAX_INLINE_LENGTH = 60;

  private final Label levelLabel = StyleClasses.withStyleClasses(new Label(), "level");
  private final Label inlineTextLabel =
      StyleClasses.withStyleClasses(new Label(), "mono", "console-text");
  private final Label sourceLabel = StyleClasses.withStyleClasses(new Label(), "annotation");
  private final Label blockTextLabel =
      StyleClasses.withStyleClasses(new Label(), "mono", "console-text");
  private final HBox headerBox = new HBox(levelLabel, inlineTextLabel, sourceLabel);

  /** Creates a row for a list whose width is {@code listWidth}. */
  public ConsoleRowView(DoubleExpression listWidth) {
    LayoutSupport.configureWrappingLabel(inlineTextLabel);
    LayoutSupport.configureWrappingLabel(blockTextLabel);
    sourceLabel.maxWidthProperty().bind(listWidth.multiply(0.4));
    levelLabel.setMinWidth(USE_PREF_SIZE);
    getChildren().addAll(headerBox, blockTextLabel);
  }

  public void addLink(Node link) {
    headerBox.getChildren().add(link);
  }

  /** Displays {@code line} as of step {@code stepIndex} and returns its accessible text. */
  public String showLine(TextLocalizer localizer, Replay replay, ConsoleLine line, int stepIndex) {
    String levelTag = getLevelTag(line.level());
    StyleClasses.setStyleClasses(this, "row", "level-" + levelTag);
    pseudoClassStateChanged(StyleClasses.CHANGED, line.stepIndex() == stepIndex);
    LayoutSupport.setVisibleAndManaged(levelLabel, !levelTag.isEmpty());
    levelLabel.setText(
        switch (levelTag) {
          case "error" -> localizer.getText(UiText.LEVEL_ERROR);
          case "warn" -> localizer.getText(UiText.LEVEL_WARN);
          case "alert" -> localizer.getText(UiText.LEVEL_ALERT);
          default -> "";
        });
    String displayText =
        truncateText(
            localizer, line.level().equals("write") ? line.text().stripTrailing() : line.text());
    showText(displayText);
    showSource(localizer, replay, line);
    return String.join(" ", levelLabel.getText(), displayText, sourceLabel.getText()).strip();
  }

  private static String truncateText(TextLocalizer localizer, String fullText) {
    int omittedLength = fullText.length() - MAX_DISPLAYED_LENGTH;
    return omittedLength <= 0
        ? fullText
        : fullText.substring(0, MAX_DISPLAYED_LENGTH)
            + localizer.getText(
                UiText.CONSOLE_TRUNCATED, UnitConversions.formatCount(omittedLength));
  }

  /**
   * Displays {@code displayText}. A long or multiline entry uses the full width below the source
   * label, so that tables stay aligned.
   */
  private void showText(String displayText) {
    boolean usesBlockLayout =
        displayText.contains("\n") || displayText.length() > MAX_INLINE_LENGTH;
    inlineTextLabel.setText(usesBlockLayout ? "" : displayText);
    inlineTextLabel.setVisible(!usesBlockLayout);
    blockTextLabel.setText(usesBlockLayout ? displayText : "");
    LayoutSupport.setVisibleAndManaged(blockTextLabel, usesBlockLayout);
  }

  private static String getLevelTag(String level) {
    return switch (level) {
      case "error", "assert", "uncaught" -> "error";
      case "warn", "alert" -> level;
      default -> "";
    };
  }

  /** Displays the name of the job that printed {@code line}, in the color of the job's queue. */
  private void showSource(TextLocalizer localizer, Replay replay, ConsoleLine line) {
    Optional<String> jobName =
        replay.findCard(line.cardId()).map(card -> getJobName(localizer, card));
    Optional<String> lineText =
        Optional.of(line.span())
            .filter(SourceSpan::exists)
            .map(span -> localizer.localizePlain(span.toLineLabel()));
    sourceLabel.setText(Stream.concat(jobName.stream(), lineText.stream()).collect(joining(" · ")));
    CardLocation queueLocation =
        replay.getCardTransitions(line.cardId()).reversed().stream()
            .map(CardTransition::location)
            .filter(location -> location != null && location != CardLocation.STACK)
            .findFirst()
            .orElse(CardLocation.TASK);
    StyleClasses.setStyleClasses(
        sourceLabel, "label", "annotation", "source", Theme.getColorSchemeClass(queueLocation));
  }

  /**
   * Returns the display name of {@code jobCard}. An anonymous callback uses its origin, because its
   * label is its source code, which would duplicate the console line.
   */
  private static String getJobName(TextLocalizer localizer, Card jobCard) {
    String label = localizer.localizePlain(jobCard.label());
    boolean isIdentifier = label.codePoints().allMatch(Character::isJavaIdentifierPart);
    return isIdentifier || jobCard.kind() == Card.Kind.AWAIT || jobCard.kind() == Card.Kind.SCRIPT
        ? label
        : localizer.localizePlain(jobCard.origin()).replaceFirst(" · .*", "");
  }
}
