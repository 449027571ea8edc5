package dev.loopscope.ui.workbench;

import dev.loopscope.replay.ConsoleLine;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.Card;
import dev.loopscope.ui.model.KeyboardCommand;
import dev.loopscope.ui.model.ObservableLocalizer;
import dev.loopscope.ui.model.PlaybackController;
import dev.loopscope.ui.model.SnippetDocument;
import dev.loopscope.ui.model.WindowSession;
import dev.loopscope.view.diagram.CardAction;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Tab;
import javafx.stage.Stage;
import javafx.util.Subscription;

/**
 * The main window's API for a {@link WorkbenchFeature}. The effect of a method that returns a
 * subscription lasts until it is unsubscribed. Call all methods on the JavaFX application thread.
 */
public interface Workbench {
  /** The toolbar section that a control is added to. */
  enum ToolbarLocation {
    /** The top bar, after the logo. */
    START,
    /** The top bar, on the right. */
    END,
    /** Next to the playback buttons, which remain visible in presentation mode. */
    PLAYBACK
  }

  /** Returns the window's state: document, playback controller, settings and other models. */
  WindowSession getSession();

  /** Returns the stage, for use as a dialog owner or to add a stylesheet. */
  Stage getWindow();

  /** Registers the shortcuts of {@code command} and lists it in the shortcut help dialog. */
  void addCommand(KeyboardCommand command);

  /**
   * Registers a command that overrides the playback shortcuts while {@code enabled} is true. Like
   * them, it is disabled while the center content is replaced.
   */
  void addCommand(KeyboardCommand command, BooleanSupplier enabled);

  /** Appends a button or menu to the toolbar at {@code location}. */
  void addToolbarItem(ToolbarLocation location, Node item);

  /** Adds a tab after the console tab, titled by the text key {@code titleKey}, and returns it. */
  Tab addTab(TextKey titleKey, Node content);

  /** Selects the tab titled {@code englishTitle}, such as {@code variables}, if it exists. */
  void selectTab(String englishTitle);

  /** Adds a full-width row above the editor and the diagram. */
  void addHeaderRow(Node row);

  /** Sets the row above the diagram. */
  void setDiagramHeader(Node header);

  /** Shows {@code content} instead of the event loop's panes. */
  Subscription replaceDiagram(Node content);

  /** Shows {@code content} instead of the tabs, below the editor. */
  Subscription replaceTabs(Node content);

  /**
   * Shows {@code panel} to the right of the diagram, or instead of the tabs in presentation mode.
   */
  Subscription showSidePanel(Node panel);

  /** Shows {@code content} in a modal overlay. Escape or a click outside it closes the overlay. */
  Subscription showOverlay(Node content);

  /**
   * Replaces everything below the top bar with {@code content} and disables the playback shortcuts.
   */
  Subscription replaceCenter(Node content);

  /** Registers {@code action} for the Escape key. Only the most recently registered action runs. */
  Subscription addEscapeHandler(Runnable action);

  /**
   * Registers a provider of card buttons. A card shows the first action that any provider returns.
   */
  void addCardActionProvider(Function<Card, Optional<CardAction>> actionProvider);

  /** Registers {@code listener} for a click or Enter key press on a card or stack frame. */
  void addCardActivationListener(Consumer<Card> listener);

  /**
   * Adds a link, labeled by the text key {@code textKey}, to each console line. Enter activates the
   * first link.
   */
  void addConsoleLineAction(TextKey textKey, Consumer<ConsoleLine> action);

  /** Registers {@code command}, like {@link #addCommand}, and returns a menu item for it. */
  default MenuItem addMenuCommand(KeyboardCommand command) {
    addCommand(command);
    return MenuFactory.createMenuItem(getLocalizer(), command);
  }

  default ObservableLocalizer getLocalizer() {
    return getSession().getLocalizer();
  }

  default PlaybackController getPlayback() {
    return getSession().getPlayback();
  }

  default SnippetDocument getDocument() {
    return getSession().getDocument();
  }
}
