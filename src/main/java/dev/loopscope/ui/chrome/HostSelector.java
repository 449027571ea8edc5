package dev.loopscope.ui.chrome;

import dev.loopscope.replay.DisplayNames;
import dev.loopscope.replay.Replay;
import dev.loopscope.text.UiText;
import dev.loopscope.trace.HostType;
import dev.loopscope.ui.model.KeyboardCommand;
import dev.loopscope.ui.workbench.ControlFactory;
import dev.loopscope.ui.workbench.Workbench;
import java.util.List;
import javafx.beans.property.Property;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.ToggleButton;

/** Displays and switches the host that runs the snippet. */
public final class HostSelector {
  private final Workbench workbench;
  private final Property<HostType> selectedHost = new SimpleObjectProperty<>(HostType.BROWSER);

  public HostSelector(Workbench workbench) {
    this.workbench = workbench;
    var segmentedButton =
        ControlFactory.createSegmentedButton(
            selectedHost,
            List.of(HostType.values()),
            host -> workbench.getLocalizer().createTextBinding(DisplayNames.getHostName(host)));
    for (HostType host : HostType.values()) {
      ToggleButton button = segmentedButton.getButtons().get(host.ordinal());
      button.setId(host.getId());
      ControlFactory.installTooltip(
          button,
          workbench
              .getLocalizer()
              .createTextBinding(
                  host == HostType.NODE ? UiText.HOST_TIP_NODE : UiText.HOST_TIP_BROWSER));
    }
    selectedHost.subscribe((oldHost, host) -> selectHost(host));
    workbench.addToolbarItem(Workbench.ToolbarLocation.START, segmentedButton);
    workbench.addCommand(
        KeyboardCommand.of(
            UiText.KEYS_VIEW, UiText.HOST_SWITCH, this::toggleHost, "Shortcut+Shift+H"));
    workbench.getPlayback().replayProperty().subscribe(replay -> updateSelection());
  }

  private void toggleHost() {
    selectHost(getEffectiveHost() == HostType.NODE ? HostType.BROWSER : HostType.NODE);
  }

  private void selectHost(HostType host) {
    if (host != getEffectiveHost()) {
      workbench.getSession().getRecording().selectHost(host);
    }
    updateSelection();
  }

  private HostType getEffectiveHost() {
    Replay replay = workbench.getPlayback().replayProperty().getValue();
    HostType userSelectedHost =
        workbench.getSession().getRecording().selectedHostProperty().getValue();
    return userSelectedHost != null
        ? userSelectedHost
        : replay == null ? HostType.BROWSER : replay.getHostType();
  }

  private void updateSelection() {
    selectedHost.setValue(getEffectiveHost());
  }
}
