package dev.loopscope.ui.teach;

import static java.util.Objects.requireNonNull;

import dev.loopscope.replay.DisplayNames;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.StyledText;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.replay.compare.RunDivergence;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.TeachingText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.ui.editor.EditorView;
import dev.loopscope.ui.editor.LineNumberGutter;
import dev.loopscope.ui.model.ObservableLocalizer;
import dev.loopscope.ui.model.SnippetDocument;
import dev.loopscope.ui.model.UserNotification;
import dev.loopscope.ui.model.WindowSession;
import dev.loopscope.ui.workbench.ControlFactory;
import dev.loopscope.view.LayoutSupport;
import dev.loopscope.view.StyleClasses;
import dev.loopscope.view.StyledTextRenderer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.text.TextFlow;
import javafx.util.Duration;
import org.controlsfx.control.SegmentedButton;
import org.jspecify.annotations.Nullable;

/** Compares two runs side by side: one snippet on both hosts, or two versions of it on one host. */
final class CompareMode {
  private final TeachingContext context;
  private final AlternateVersionEditor versionEditor;
  private final PauseTransition typingDebounce = new PauseTransition(Duration.millis(300));
  private @Nullable ComparisonView view;
  private final BooleanProperty comparingVersions = new SimpleBooleanProperty();
  private final BooleanProperty diagramVisible = new SimpleBooleanProperty();
  private @Nullable RunDivergence divergence;

  CompareMode(TeachingContext context, AlternateVersionEditor versionEditor) {
    this.context = context;
    this.versionEditor = versionEditor;
    typingDebounce.setOnFinished(event -> recordOtherRun());
    comparingVersions.subscribe(
        () -> {
          resetComparison();
          recordOtherRun();
        });
    diagramVisible.subscribe(this::updateView);
  }

  void toggleMode() {
    if (context.getModeManager().isActive(this)) {
      context.getModeManager().closeMode();
      return;
    }
    context.getModeManager().openMode(this);
    view = Objects.requireNonNullElseGet(view, ComparisonView::new);
    context.getSubscriptions().addSubscription(context.getWorkbench().replaceCenter(view));
    context.getSubscriptions().addSubscription(typingDebounce::stop);
    context
        .getSubscriptions()
        .addSubscription(
            versionEditor
                .getAlternateDocument()
                .addChangeListener(cause -> typingDebounce.playFromStart()));
    context
        .getSubscriptions()
        .addSubscription(
            context.getSession().getDocument().addChangeListener(this::onDocumentChanged));
    context.getSubscriptions().subscribeToLanguage(this::updateView);
    resetComparison();
    context.getSubscriptions().subscribeToRecordedRuns(replay -> recordOtherRun());
    view.applyCss(); // Creates the skin, which adds the buttons to the scene.
    view.comparisonSelector.getButtons().get(comparingVersions.get() ? 1 : 0).requestFocus();
  }

  private void onDocumentChanged(SnippetDocument.ChangeCause cause) {
    if (cause == SnippetDocument.ChangeCause.OPENED) {
      versionEditor.initializeFromSnippet();
    }
  }

  private void resetComparison() {
    versionEditor.initializeFromSnippet();
    divergence = null;
    updateView();
  }

  /**
   * Records the run to compare with the document's run. Does nothing while the document's run is
   * being recorded.
   */
  private void recordOtherRun() {
    typingDebounce.stop();
    Replay currentReplay = context.getPlayback().replayProperty().getValue();
    if (currentReplay == null || context.getSession().getRecording().busyProperty().get()) {
      return;
    }
    RecordingRequest request = currentReplay.getRequest();
    HostType otherHost =
        currentReplay.getHostType() == HostType.NODE ? HostType.BROWSER : HostType.NODE;
    String source =
        comparingVersions.get()
            ? versionEditor.getAlternateDocument().textProperty().getValue()
            : request.source();
    HostType host = comparingVersions.get() ? currentReplay.getHostType() : otherHost;
    boolean currentOnLeft =
        comparingVersions.get() || currentReplay.getHostType() == HostType.BROWSER;
    context
        .getAnalysisRunner()
        .subscribeToResult(
            context
                .getSession()
                .getRecording()
                .recordInBackground(request.withVariant(source, host)),
            otherReplay ->
                compareReplays(
                    currentOnLeft ? currentReplay : otherReplay,
                    currentOnLeft ? otherReplay : currentReplay));
  }

  private void compareReplays(Replay leftReplay, Replay rightReplay) {
    context
        .getAnalysisRunner()
        .submitTask(
            () ->
                RunDivergence.compareRuns(
                    leftReplay, rightReplay, context.getAnalysisRunner().createRecorder()),
            result -> {
              divergence = result;
              updateView();
            });
  }

  private void updateView() {
    ComparisonView comparisonView = requireNonNull(view);
    TextLocalizer localizer = context.getLocalizer();
    LayoutSupport.setVisibleAndManaged(comparisonView.currentCodePane, !diagramVisible.get());
    LayoutSupport.setVisibleAndManaged(
        comparisonView.alternateCodePane, comparingVersions.get() && !diagramVisible.get());
    RunDivergence currentDivergence = divergence;
    StyledTextRenderer.setContent(
        comparisonView.headlineFlow,
        currentDivergence == null
            ? localizer.localizeStyled(TeachingText.COMPUTING.toText())
            : formatHeadline(currentDivergence));
    comparisonView.leftPane.getChildren().clear();
    comparisonView.rightPane.getChildren().clear();
    if (currentDivergence != null) {
      comparisonView
          .leftPane
          .getChildren()
          .add(
              createColumn(
                  currentDivergence, currentDivergence.left(), TeachingText.COMPARE_ORIGINAL));
      comparisonView
          .rightPane
          .getChildren()
          .add(
              createColumn(
                  currentDivergence, currentDivergence.right(), TeachingText.COMPARE_OTHER));
    }
  }

  private StyledText formatHeadline(RunDivergence currentDivergence) {
    TextLocalizer localizer = context.getLocalizer();
    if (!comparingVersions.get()) {
      return localizer.localizeStyled(currentDivergence.getHeadline());
    }
    Optional<LocalizableText> difference =
        AlternateVersionEditor.describeFirstDifference(
            currentDivergence.left().replay(), currentDivergence.right().replay());
    if (difference.isEmpty()) {
      return localizer.localizeStyled(TeachingText.COMPARE_EDIT.toText());
    }
    var segments =
        new ArrayList<>(localizer.localizeStyled(currentDivergence.getHeadline()).segments());
    segments.add(
        new StyledText.Segment(" " + localizer.localizePlain(difference.get()), false, "", true));
    return new StyledText(segments);
  }

  private Node createColumn(
      RunDivergence currentDivergence, RunDivergence.Side side, TextKey versionKey) {
    String title =
        context
            .getLocalizer()
            .getText(
                comparingVersions.get()
                    ? versionKey
                    : DisplayNames.getHostName(side.replay().getHostType()));
    return new ComparisonColumn(
        context,
        title,
        currentDivergence,
        side,
        diagramVisible.get(),
        stepIndex -> showInDiagram(side.replay(), stepIndex));
  }

  /** Closes this mode and shows {@code replay} at {@code stepIndex} in the main diagram. */
  private void showInDiagram(Replay replay, int stepIndex) {
    context.getModeManager().closeMode();
    WindowSession session = context.getSession();
    if (!context.isReplayDisplayed(replay)) {
      if (comparingVersions.get()) {
        versionEditor.swapVersions();
        var swapBackAction =
            new UserNotification.Action(
                TeachingText.COMPARE_SWAP_BACK, versionEditor::swapVersions);
        session
            .getNotificationCenter()
            .postNotification(
                UserNotification.of(
                    UserNotification.Severity.INFO,
                    TeachingText.COMPARE_SWAPPED.toText(),
                    swapBackAction));
      }
      session.getRecording().selectHost(replay.getHostType());
    }
    session.getRecording().seekWhenRecorded(stepIndex);
  }

  /**
   * The persistent nodes of this mode. They are created only once, because an editor never
   * unsubscribes from its document.
   */
  private final class ComparisonView extends VBox {
    final SegmentedButton comparisonSelector =
        ControlFactory.createSegmentedButton(
            comparingVersions,
            List.of(false, true),
            versionsOption ->
                context
                    .getSession()
                    .getLocalizer()
                    .createTextBinding(
                        versionsOption
                            ? TeachingText.COMPARE_VERSIONS
                            : TeachingText.COMPARE_HOSTS));
    final TextFlow headlineFlow =
        StyleClasses.withStyleClasses(new TextFlow(), "comparison-headline");
    final StackPane leftPane = StyleClasses.withStyleClasses(new StackPane(), "comparison-pane");
    final StackPane rightPane = StyleClasses.withStyleClasses(new StackPane(), "comparison-pane");
    final VBox currentCodePane;
    final VBox alternateCodePane;

    ComparisonView() {
      getStyleClass().addAll("workspace", "comparison-view");
      comparisonSelector.getButtons().getLast().setId("teaching-compare-versions");
      comparisonSelector.setMaxHeight(USE_PREF_SIZE);
      headlineFlow.setMaxHeight(USE_PREF_SIZE);
      currentCodePane =
          createCodePane(TeachingText.COMPARE_ORIGINAL, context.getSession().getDocument());
      Button copyButton =
          TeachingNodeFactory.createButton(
              context, TeachingText.COMPARE_COPY, versionEditor::resetToSnippet, "outlined");
      alternateCodePane =
          createCodePane(
              TeachingText.COMPARE_OTHER, versionEditor.getAlternateDocument(), copyButton);
      var columns =
          StyleClasses.withStyleClasses(
              new HBox(currentCodePane, leftPane, rightPane, alternateCodePane), "columns");
      Stream.of(leftPane, rightPane).forEach(TeachingNodeFactory::growHorizontally);
      getChildren()
          .addAll(
              TeachingNodeFactory.createRow(
                  comparisonSelector,
                  TeachingNodeFactory.growHorizontally(headlineFlow),
                  createDiagramCheckBox(),
                  TeachingNodeFactory.createCloseButton(context)),
              TeachingNodeFactory.growVertically(columns));
    }

    private CheckBox createDiagramCheckBox() {
      var checkBox = new CheckBox();
      checkBox.setId("teaching-compare-panes");
      checkBox
          .textProperty()
          .bind(context.getSession().getLocalizer().createTextBinding(TeachingText.COMPARE_PANES));
      checkBox.selectedProperty().bindBidirectional(diagramVisible);
      checkBox.setMinWidth(USE_PREF_SIZE);
      return checkBox;
    }

    private VBox createCodePane(
        TextKey titleKey, SnippetDocument document, Node... headerControls) {
      ObservableLocalizer localizer = context.getSession().getLocalizer();
      var editor = new EditorView(document, localizer);
      LineNumberGutter.installGutter(editor);
      HBox header =
          TeachingNodeFactory.createRow(
              ControlFactory.createLabel(localizer, titleKey, "teaching-title"),
              LayoutSupport.createSpacer());
      header.getChildren().addAll(headerControls);
      VBox column =
          TeachingNodeFactory.growHorizontally(
              StyleClasses.withStyleClasses(
                  new VBox(header, TeachingNodeFactory.growVertically(editor)),
                  "panel",
                  "comparison-code-column"));
      // The code column is wider than the output column.
      column.prefWidthProperty().bind(widthProperty().multiply(0.08));
      return column;
    }
  }
}
