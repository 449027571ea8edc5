package dev.loopscope.ui;

import static java.util.Objects.requireNonNullElse;

import dev.loopscope.replay.ConsoleLine;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.text.TextKey;
import dev.loopscope.text.UiText;
import dev.loopscope.trace.Card;
import dev.loopscope.ui.chrome.FileMenu;
import dev.loopscope.ui.chrome.ModalOverlay;
import dev.loopscope.ui.chrome.NotificationList;
import dev.loopscope.ui.chrome.PlaybackControls;
import dev.loopscope.ui.chrome.ReplaceableContentPane;
import dev.loopscope.ui.chrome.ShortcutDispatcher;
import dev.loopscope.ui.chrome.ShortcutHelpDialog;
import dev.loopscope.ui.chrome.TopBar;
import dev.loopscope.ui.editor.EditorFontScaler;
import dev.loopscope.ui.editor.EditorView;
import dev.loopscope.ui.editor.ExecutionFollower;
import dev.loopscope.ui.editor.FileTabCommands;
import dev.loopscope.ui.model.KeyboardCommand;
import dev.loopscope.ui.model.SnippetDocument;
import dev.loopscope.ui.model.WindowSession;
import dev.loopscope.ui.tabs.ConsoleView;
import dev.loopscope.ui.workbench.StaleStyleBinder;
import dev.loopscope.ui.workbench.Workbench;
import dev.loopscope.view.StyleClasses;
import dev.loopscope.view.diagram.CardAction;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Orientation;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.SplitPane;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import javafx.util.Subscription;

/** Lays out the main window and exposes it to features as a {@link Workbench}. */
public final class MainWindow implements Workbench {
  private static final double DEFAULT_WIDTH = 1440;
  private static final double DEFAULT_HEIGHT = 900;

  private final WindowSession session;
  private final Stage window;
  private final ShortcutDispatcher shortcutDispatcher;
  private final EditorView editor;
  private final ExecutionFollower executionFollower;
  private final DiagramController diagramController;
  private final TopBar topBar;
  private final PlaybackControls playbackControls;
  private final ConsoleView consoleView;
  private final ModalOverlay overlay;
  private final TabPane tabPane = new TabPane();

  /** Numbers the tab shortcuts. It includes the tabs that are absent from {@code tabPane}. */
  private int addedTabCount;

  private final ReplaceableContentPane outputPane = new ReplaceableContentPane(tabPane);
  private final BorderPane diagramPane = new BorderPane();
  private final SplitPane editorSplitPane = new SplitPane();
  private final HBox workspace = StyleClasses.withStyleClasses(new HBox(), "columns");
  private final VBox contentBox = StyleClasses.withStyleClasses(new VBox(workspace), "workspace");
  private final ReplaceableContentPane centerPane = new ReplaceableContentPane(contentBox);

  private MainWindow(Stage window, WindowSession session) {
    this.window = window;
    this.session = session;
    editor = new EditorView(session.getDocument(), session.getLocalizer());
    executionFollower = new ExecutionFollower(editor, session);
    new EditorFontScaler(editor, session);
    diagramController = new DiagramController(session);
    topBar = new TopBar(session);
    consoleView = new ConsoleView(session);
    var root = new StackPane();
    Rectangle2D screenBounds = Screen.getPrimary().getVisualBounds();
    var scene =
        new Scene(
            root,
            Math.min(DEFAULT_WIDTH, screenBounds.getWidth()),
            Math.min(DEFAULT_HEIGHT, screenBounds.getHeight()));
    shortcutDispatcher = new ShortcutDispatcher(scene);
    overlay = new ModalOverlay(shortcutDispatcher);
    playbackControls = new PlaybackControls(session, diagramController.getTimelineView());
    layOutWorkspace();
    VBox.setVgrow(centerPane, Priority.ALWAYS);
    root.getChildren()
        .addAll(new VBox(topBar, centerPane), NotificationList.createFloating(session), overlay);
    window.setScene(scene);
  }

  /** Creates the main window in {@code stage}, installs all features and shows it. */
  public static Workbench createAndShow(Stage stage, WindowSession session) {
    var mainWindow = new MainWindow(stage, session);
    mainWindow.registerBuiltInCommands();
    mainWindow.installPlaybackFocusHandlers();
    mainWindow.addTab(UiText.TAB_CONSOLE, mainWindow.consoleView);
    new FileMenu(
        mainWindow, new FileTabCommands(mainWindow.editor, session).installCommands(mainWindow));
    FeatureRegistry.FEATURES.forEach(feature -> feature.installFeature(mainWindow));
    mainWindow.addToolbarItem(
        ToolbarLocation.END,
        new ShortcutHelpDialog(mainWindow, mainWindow.shortcutDispatcher).createButton());
    WindowAppearanceBinder.bindAppearance(stage, session);
    stage.setMaximized(
        stage.getScene().getHeight() < DEFAULT_HEIGHT); // Keeps the title bar on screen.
    stage.addEventHandler(WindowEvent.WINDOW_HIDDEN, event -> session.close());
    stage.show();
    mainWindow.playbackControls.focusPlayButton();
    return mainWindow;
  }

  private void layOutWorkspace() {
    editor.getStyleClass().add("panel");
    editor.editableProperty().bind(session.presentingProperty().not());
    var codeColumn =
        new VBox(editor, NotificationList.createForRun(session, executionFollower::moveCaretTo));
    codeColumn.setMinWidth(0);
    codeColumn.getStyleClass().add("code-column");
    VBox.setVgrow(editor, Priority.ALWAYS);
    tabPane.getStyleClass().add("panel");
    tabPane.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
    editorSplitPane.getItems().addAll(codeColumn, outputPane);
    editorSplitPane.setOrientation(Orientation.VERTICAL);
    editorSplitPane.setDividerPositions(0.66);
    var diagramColumn =
        StyleClasses.withStyleClasses(
            new VBox(diagramPane, diagramController.getCaptionView(), playbackControls),
            "diagram-column");
    diagramColumn.setMinWidth(0);
    diagramPane.setCenter(diagramController.getDiagramView());
    diagramPane.setMinSize(0, 0);
    VBox.setVgrow(diagramPane, Priority.ALWAYS);
    var mainSplitPane = new SplitPane(editorSplitPane, diagramColumn);
    session
        .presentingProperty()
        .subscribe(presenting -> mainSplitPane.setDividerPositions(presenting ? 0.42 : 0.39));
    workspace.getChildren().add(mainSplitPane);
    HBox.setHgrow(mainSplitPane, Priority.ALWAYS);
    VBox.setVgrow(workspace, Priority.ALWAYS);
    workspace.setMinHeight(0);
  }

  private void registerBuiltInCommands() {
    playbackControls.getCommands().forEach(command -> addCommand(command, () -> true));
    TextKey groupKey = UiText.KEYS_EDITOR;
    addCommand(
        KeyboardCommand.of(groupKey, UiText.EDITOR_FOCUS, editor::focusCodeArea, "Shortcut+E"));
    addCommand(KeyboardCommand.of(groupKey, UiText.ESCAPE, this::handleEscape, "Esc"));
    Runnable toggleBreakpoint =
        () ->
            session
                .getBreakpoints()
                .toggleBreakpoint(
                    getDocument().getTabs().getSelectedTab().path(), editor.getCaretLine());
    addCommand(
        KeyboardCommand.of(
            groupKey, UiText.EDITOR_BREAKPOINT, toggleBreakpoint, "F9", "Shortcut+B"));
  }

  /**
   * Focuses the playback controls when a lesson opens or presentation mode changes, so that Space
   * starts playback instead of editing the source.
   */
  private void installPlaybackFocusHandlers() {
    session
        .presentingProperty()
        .subscribe((oldValue, newValue) -> playbackControls.focusPlayButton());
    getDocument()
        .addChangeListener(
            cause -> {
              if (cause == SnippetDocument.ChangeCause.OPENED
                  && session.getCourseModel().currentLessonProperty().getValue() != null) {
                playbackControls.focusPlayButton();
              }
            });
  }

  private void handleEscape() {
    if (editor.isFocusWithin() && !session.presentingProperty().get()) {
      playbackControls.focusPlayButton();
    } else if (session.getRecording().slowProperty().get() && !overlay.isVisible()) {
      session.getRecording().stopRecording();
    } else {
      shortcutDispatcher.runEscapeHandler();
    }
  }

  @Override
  public WindowSession getSession() {
    return session;
  }

  @Override
  public Stage getWindow() {
    return window;
  }

  @Override
  public void addCommand(KeyboardCommand command) {
    shortcutDispatcher.addCommand(command, () -> true);
  }

  @Override
  public void addCommand(KeyboardCommand command, BooleanSupplier enabled) {
    shortcutDispatcher.addCommand(
        command, () -> !centerPane.isContentReplaced() && enabled.getAsBoolean());
  }

  @Override
  public void addToolbarItem(ToolbarLocation location, Node item) {
    switch (location) {
      case START -> topBar.addLeftItem(item);
      case END -> topBar.addRightItem(item);
      case PLAYBACK -> playbackControls.addToolbarItem(item);
    }
  }

  @Override
  public Tab addTab(TextKey titleKey, Node content) {
    var tab = new Tab("", content);
    tab.textProperty().bind(getLocalizer().createTextBinding(titleKey));
    tab.setUserData(TextLocalizer.ENGLISH.getText(titleKey));
    tabPane.getTabs().add(tab);
    StaleStyleBinder.bindStaleStyle(content, session);
    Runnable selectTabAction =
        () -> {
          if (tabPane.getTabs().contains(tab)) {
            tabPane.getSelectionModel().select(tab);
            requireNonNullElse(content.lookup(".row-list"), content).requestFocus();
          }
        };
    addCommand(
        KeyboardCommand.of(
            UiText.KEYS_TABS, titleKey, selectTabAction, "Shortcut+" + ++addedTabCount));
    return tab;
  }

  @Override
  public void selectTab(String englishTitle) {
    tabPane.getTabs().stream()
        .filter(tab -> englishTitle.equalsIgnoreCase((String) tab.getUserData()))
        .forEach(tabPane.getSelectionModel()::select);
  }

  @Override
  public void addHeaderRow(Node row) {
    contentBox.getChildren().add(contentBox.getChildren().size() - 1, row);
  }

  @Override
  public void setDiagramHeader(Node header) {
    diagramPane.setTop(header);
  }

  @Override
  public Subscription replaceDiagram(Node content) {
    // The diagram leaves the scene, because even an invisible node is laid out at each step.
    diagramPane.setCenter(content);
    return () -> diagramPane.setCenter(diagramController.getDiagramView());
  }

  @Override
  public Subscription replaceTabs(Node content) {
    return outputPane.replaceContent(content);
  }

  @Override
  public Subscription showSidePanel(Node panel) {
    var panelSubscription = new SimpleObjectProperty<>(Subscription.EMPTY);
    return session
        .presentingProperty()
        .subscribe(
            presenting -> {
              panelSubscription.get().unsubscribe();
              panelSubscription.set(presenting ? showBelowEditor(panel) : showBesideDiagram(panel));
            })
        .and(() -> panelSubscription.get().unsubscribe());
  }

  private Subscription showBesideDiagram(Node panel) {
    workspace.getChildren().add(panel);
    return () -> workspace.getChildren().remove(panel);
  }

  /** Shows {@code panel} instead of the tabs, because presentation mode has no free width. */
  private Subscription showBelowEditor(Node panel) {
    double[] previousDividerPositions = editorSplitPane.getDividerPositions();
    editorSplitPane.setDividerPositions(0.44);
    return replaceTabs(panel)
        .and(() -> editorSplitPane.setDividerPositions(previousDividerPositions));
  }

  @Override
  public Subscription showOverlay(Node content) {
    return overlay.showContent(content);
  }

  @Override
  public Subscription replaceCenter(Node content) {
    getPlayback().pause();
    return centerPane.replaceContent(content);
  }

  @Override
  public Subscription addEscapeHandler(Runnable action) {
    return shortcutDispatcher.addEscapeHandler(action);
  }

  @Override
  public void addCardActionProvider(Function<Card, Optional<CardAction>> actionProvider) {
    diagramController.addCardActionProvider(actionProvider);
  }

  @Override
  public void addCardActivationListener(Consumer<Card> listener) {
    diagramController.addCardActivationListener(listener);
  }

  @Override
  public void addConsoleLineAction(TextKey textKey, Consumer<ConsoleLine> action) {
    consoleView.addLineAction(textKey, action);
  }
}
