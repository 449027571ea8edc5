package dev.loopscope.ui.model;

import dev.loopscope.storage.PackageInstallException;
import dev.loopscope.storage.PackageInstaller;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.PackageText;
import dev.loopscope.trace.StepChange;
import dev.loopscope.ui.model.UserNotification.Action;
import dev.loopscope.ui.model.UserNotification.Severity;
import java.util.List;
import java.util.concurrent.Executor;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Installs packages on a background thread, and provides the banner that reports on them. */
final class PackageInstallController {
  private static final int DOWNLOADS_PER_PROGRESS_UPDATE = 10;

  private final PackageInstaller installer;
  private final Executor uiExecutor;
  private final Runnable onInstalled;
  private final ObjectProperty<@Nullable UserNotification> progress = new SimpleObjectProperty<>();
  private @Nullable Failure lastFailure;
  private volatile boolean cancelled;

  private record Failure(List<String> specs, LocalizableText reason) {}

  /** Creates a controller that is confined to {@code uiExecutor}'s thread. */
  PackageInstallController(PackageInstaller installer, Executor uiExecutor, Runnable onInstalled) {
    this.installer = installer;
    this.uiExecutor = uiExecutor;
    this.onInstalled = onInstalled;
  }

  /** The banner of the installation in progress, or null. */
  ObservableValue<@Nullable UserNotification> progressProperty() {
    return progress;
  }

  /**
   * Returns the one banner that offers the packages of {@code resources}, or that explains why
   * their last installation failed.
   */
  UserNotification createOffer(List<StepChange.ResourceMissing> resources) {
    List<String> specs =
        resources.stream().map(StepChange.ResourceMissing::packageSpec).distinct().toList();
    LocalizableText description =
        specs.size() == 1
            ? resources.getFirst().description()
            : PackageText.MISSING_SEVERAL.withArguments(String.join(", ", specs));
    var installAction = new Action(PackageText.INSTALL, () -> startInstallation(specs));
    Failure failure = lastFailure;
    return failure != null && failure.specs.equals(specs)
        ? UserNotification.of(Severity.ERROR, failure.reason, installAction)
        : UserNotification.of(Severity.WARNING, description, installAction);
  }

  private void startInstallation(List<String> specs) {
    if (progress.get() == null) {
      cancelled = false;
      showProgress(specs, 0);
      Thread.ofPlatform().name("npm-install").daemon().start(() -> runInstaller(specs));
    }
  }

  private void runInstaller(List<String> specs) {
    try {
      installer.installPackages(
          specs,
          downloadCount -> {
            if (cancelled) {
              installer.cancelInstallation();
            } else if (downloadCount % DOWNLOADS_PER_PROGRESS_UPDATE == 1) {
              uiExecutor.execute(() -> showProgress(specs, downloadCount));
            }
          });
      uiExecutor.execute(
          () -> {
            finishInstallation(null);
            onInstalled.run();
          });
    } catch (PackageInstallException e) {
      uiExecutor.execute(
          () -> finishInstallation(cancelled ? null : new Failure(specs, e.getReason())));
    }
  }

  private void showProgress(List<String> specs, int downloadCount) {
    progress.set(
        UserNotification.of(
            Severity.INFO,
            PackageText.INSTALLING.withArguments(String.join(" ", specs), downloadCount),
            new Action(PackageText.CANCEL, this::cancelInstallation)));
  }

  private void cancelInstallation() {
    cancelled = true;
    installer.cancelInstallation();
  }

  private void finishInstallation(@Nullable Failure failure) {
    lastFailure = failure;
    progress.set(null);
  }
}
