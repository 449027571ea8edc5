package dev.loopscope.ui.findings;

import dev.loopscope.replay.Replay;
import dev.loopscope.replay.StyledText;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.replay.explore.Schedule;
import dev.loopscope.replay.findings.Finding;
import dev.loopscope.snippet.Directive;
import dev.loopscope.text.FindingText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.ui.model.CourseModel;
import dev.loopscope.ui.model.WindowSession;
import dev.loopscope.view.LayoutSupport;
import dev.loopscope.view.StyleClasses;
import dev.loopscope.view.StyledTextRenderer;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.scene.text.TextFlow;

/** Displays one finding: its title, what happened, the evidence, the fix and its links. */
final class FindingView extends VBox {
  private final WindowSession session;
  private final Replay replay;
  private final Finding finding;
  private final TextLocalizer localizer;

  FindingView(WindowSession session, Replay replay, Finding finding) {
    this.session = session;
    this.replay = replay;
    this.finding = finding;
    localizer = session.getLocalizer().getCurrent();
    getStyleClass().add("finding");
    getChildren()
        .addAll(
            createHeader(), createTextFlow(finding.message()), createFixFlow(), createLinkPane());
    finding.evidence().forEach(evidence -> getChildren().add(createEvidenceRow(evidence)));
    setOnMouseEntered(event -> highlightSpan(finding.span()));
    setOnMouseExited(event -> highlightSpan(SourceSpan.NONE));
  }

  private Node createHeader() {
    var titleLabel =
        StyleClasses.withStyleClasses(
            new Label(localizer.localizeStyled(finding.title(), replay).toPlainText()),
            "finding-title");
    LayoutSupport.configureWrappingLabel(titleLabel);
    titleLabel.setMaxWidth(Double.MAX_VALUE);
    HBox.setHgrow(titleLabel, Priority.ALWAYS);
    LocalizableText location = finding.span().toLineLabel();
    Button locationLink =
        createLink(
            finding.occurrenceCount() == 1
                ? location
                : FindingText.LOCATION_WITH_COUNT.withArguments(
                    location, finding.occurrenceCount()),
            () -> showStep(finding.stepIndex(), finding.span()));
    return StyleClasses.withStyleClasses(new HBox(titleLabel, locationLink), "finding-row");
  }

  private Node createFixFlow() {
    var segments = new ArrayList<StyledText.Segment>();
    segments.add(
        new StyledText.Segment(localizer.getText(FindingText.FIX) + " ", false, "fix", false));
    segments.addAll(localizer.localizeStyled(finding.fix(), replay).segments());
    return StyledTextRenderer.createTextFlow(new StyledText(segments));
  }

  private Node createEvidenceRow(Finding.Evidence evidence) {
    TextFlow textFlow = createTextFlow(evidence.text());
    HBox.setHgrow(textFlow, Priority.ALWAYS);
    Button link =
        createLink(
            evidence.span().exists()
                ? evidence.span().toLineLabel()
                : FindingText.SHOW_STEP.withArguments(evidence.stepIndex() + 1),
            () -> showStep(evidence.stepIndex(), evidence.span()));
    var row = StyleClasses.withStyleClasses(new HBox(textFlow, link), "finding-row", "evidence");
    row.setOnMouseEntered(event -> highlightSpan(evidence.span()));
    row.setOnMouseExited(event -> highlightSpan(finding.span()));
    return row;
  }

  private Node createLinkPane() {
    var linkPane = StyleClasses.withStyleClasses(new FlowPane(), "finding-links");
    List<Node> links = linkPane.getChildren();
    links.add(
        createLink(
            FindingText.SHOW_STEP.withArguments(finding.stepIndex() + 1),
            () -> showStep(finding.stepIndex(), finding.span())));
    if (!finding.directives().isEmpty()) {
      links.add(createLink(FindingText.SHOW_OTHER_ORDER.toText(), this::showOtherOrder));
    }
    var currentLesson = session.getCourseModel().currentLessonProperty().getValue();
    if (currentLesson == null || !currentLesson.path().equals(finding.rule().getLessonPath())) {
      links.add(createLink(FindingText.OPEN_LESSON.toText(), this::openLesson));
    }
    return linkPane;
  }

  private TextFlow createTextFlow(LocalizableText text) {
    return StyledTextRenderer.createTextFlow(localizer.localizeStyled(text, replay));
  }

  private Button createLink(LocalizableText text, Runnable action) {
    var link =
        StyleClasses.withStyleClasses(
            new Button(localizer.localizePlain(text)), "flat-button", "finding-link");
    link.setMnemonicParsing(false);
    link.setMinWidth(USE_PREF_SIZE);
    link.setOnAction(event -> action.run());
    return link;
  }

  private boolean isCurrent() {
    return session.getFindings().getCurrentFindings().contains(finding);
  }

  private void highlightSpan(SourceSpan span) {
    session.setHighlightedSpan(isCurrent() ? span : SourceSpan.NONE);
  }

  private void showStep(int stepIndex, SourceSpan span) {
    if (isCurrent()) {
      session.getPlayback().seekToStep(stepIndex);
      session.getDocument().getTabs().revealSpan(replay, span);
      session.setHighlightedSpan(span);
    }
  }

  private void showOtherOrder() {
    if (isCurrent()) {
      session.rewriteDirectives(
          source -> {
            String newSource = new Schedule(List.of()).applyTo(source);
            for (String directive : finding.directives()) {
              newSource = Directive.appendTo(newSource, directive);
            }
            return newSource;
          });
    }
  }

  private void openLesson() {
    CourseModel courseModel = session.getCourseModel();
    session.setHighlightedSpan(SourceSpan.NONE);
    if (courseModel.courseProperty().getValue().directory() != null) {
      courseModel.openBuiltInCourse();
    }
    courseModel
        .courseProperty()
        .getValue()
        .findLessonByPath(finding.rule().getLessonPath())
        .ifPresent(courseModel::openLesson);
  }
}
