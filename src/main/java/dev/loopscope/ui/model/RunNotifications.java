package dev.loopscope.ui.model;

import dev.loopscope.replay.BinarySearch;
import dev.loopscope.replay.IndexedChange;
import dev.loopscope.replay.Replay;
import dev.loopscope.storage.PackageInstaller;
import dev.loopscope.text.ExploreText;
import dev.loopscope.text.FileText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.TextKey;
import dev.loopscope.text.UiText;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.SourcePosition;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.UnitConversions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/**
 * Provides the notifications about the run: slow recording, run result, missing resources and
 * races.
 */
public final class RunNotifications {
  private static final int MAX_MISSING_RESOURCE_NOTIFICATIONS = 2;

  private final WindowSession session;
  private final PackageInstallController installController;
  private final Consumer<SourceSpan> sourceNavigator;
  private final ObservableList<UserNotification> notifications =
      FXCollections.observableArrayList();

  /** Creates the notification list. {@code sourceNavigator} shows a span in the editor. */
  public RunNotifications(WindowSession session, Consumer<SourceSpan> sourceNavigator) {
    this.session = session;
    this.sourceNavigator = sourceNavigator;
    installController =
        new PackageInstallController(
            PackageInstaller.createDefault(),
            Platform::runLater,
            session.getRecording()::repeatRecording);
    installController.progressProperty().subscribe(this::updateNotifications);
    session.getRecording().slowProperty().subscribe((oldValue, slow) -> updateNotifications());
    session.outputHiddenProperty().subscribe((oldValue, hidden) -> updateNotifications());
    session
        .getPlayback()
        .replayProperty()
        .subscribe(
            replay -> {
              if (!session
                  .getRecording()
                  .slowProperty()
                  .get()) { // Avoids recreating the Stop button under the pointer.
                updateNotifications();
              }
            });
  }

  public ObservableList<UserNotification> getNotifications() {
    return notifications;
  }

  private void updateNotifications() {
    Replay replay = session.getPlayback().replayProperty().getValue();
    RunResult runResult = replay == null ? null : replay.getRunResult();
    UserNotification installProgress = installController.progressProperty().getValue();
    if (installProgress != null) {
      notifications.setAll(List.of(installProgress));
    } else if (session.getRecording().slowProperty().get()) {
      var stopAction =
          new UserNotification.Action(UiText.RUN_STOP, session.getRecording()::stopRecording);
      notifications.setAll(
          List.of(
              UserNotification.of(
                  UserNotification.Severity.INFO, UiText.RUN_SLOW.toText(), stopAction)));
    } else if (replay == null || runResult == null) {
      notifications.clear();
    } else {
      var newNotifications = new ArrayList<UserNotification>();
      if (!replay.isResultMissingResource()) {
        createResultNotification(replay, runResult).ifPresent(newNotifications::add);
      }
      List<StepChange.ResourceMissing> resources =
          replay.getMissingResources().stream().map(IndexedChange::change).distinct().toList();
      List<StepChange.ResourceMissing> packages =
          resources.stream().filter(missing -> !missing.packageSpec().isEmpty()).toList();
      if (!packages.isEmpty()) {
        newNotifications.add(installController.createOffer(packages));
      }
      resources.stream()
          .filter(missing -> missing.packageSpec().isEmpty())
          .sorted(
              Comparator.comparing(missing -> !missing.description().equals(runResult.message())))
          .limit(MAX_MISSING_RESOURCE_NOTIFICATIONS)
          .map(this::createMissingResourceNotification)
          .forEach(newNotifications::add);
      if (!session.outputHiddenProperty().get()) {
        newNotifications.addAll(
            session.getFixActions().createNotifications(replay.getSuggestedFixes()));
      }
      createRaceNotification(replay).ifPresent(newNotifications::add);
      notifications.setAll(newNotifications);
    }
  }

  private Optional<UserNotification> createResultNotification(Replay replay, RunResult runResult) {
    LocalizableText message = runResult.message();
    if (message == null) {
      return Optional.ofNullable(runResult.exitCode())
          .filter(exitCode -> exitCode != 0)
          .map(
              exitCode ->
                  UserNotification.of(
                      UserNotification.Severity.INFO,
                      UiText.RUN_EXIT_CODE.withArguments(exitCode)));
    }
    var actions = new ArrayList<UserNotification.Action>();
    if (runResult.outcome() == RunResult.Outcome.LIMIT) {
      actions.addAll(session.getFixActions().createResultActions(replay.getSuggestedFixes()));
    }
    TextKey titleKey =
        switch (runResult.outcome()) {
          case FINISHED -> UiText.OUTCOME_FINISHED;
          case CRASHED -> UiText.OUTCOME_CRASHED;
          case SYNTAX_ERROR -> UiText.OUTCOME_SYNTAX_ERROR;
          case UNSUPPORTED -> UiText.OUTCOME_UNSUPPORTED;
          case LIMIT -> UiText.OUTCOME_LIMIT;
          case UNREADABLE -> UiText.OUTCOME_UNREADABLE;
          case INTERNAL_ERROR -> UiText.OUTCOME_INTERNAL_ERROR;
        };
    LocalizableText title = titleKey.toText();
    if (runResult.extendable()) {
      actions.add(
          new UserNotification.Action(UiText.RUN_MORE, session.getRecording()::extendRecording));
    } else if (runResult.span().exists()) {
      actions.add(
          new UserNotification.Action(
              UiText.RUN_GO_TO, () -> sourceNavigator.accept(runResult.span())));
    } else if (runResult.outcome() == RunResult.Outcome.LIMIT && actions.isEmpty()) {
      actions.add(
          new UserNotification.Action(UiText.RUN_AGAIN, session.getRecording()::repeatRecording));
    }
    if (runResult.span().exists() && runResult.outcome() != RunResult.Outcome.LIMIT) {
      var sourcePosition =
          SourcePosition.of(
              replay.getSourceText(runResult.span().file()), runResult.span().start());
      title =
          (runResult.span().inMainFile() ? UiText.OUTCOME_AT : FileText.OUTCOME_IN_FILE)
              .withArguments(
                  titleKey,
                  sourcePosition.line(),
                  sourcePosition.column(),
                  runResult.span().file());
    }
    UserNotification.Severity severity =
        switch (runResult.outcome()) {
          case FINISHED, LIMIT, UNSUPPORTED -> UserNotification.Severity.WARNING;
          case CRASHED, SYNTAX_ERROR, UNREADABLE, INTERNAL_ERROR -> UserNotification.Severity.ERROR;
        };
    boolean revealsHiddenOutput =
        session.outputHiddenProperty().get() && runResult.outcome() == RunResult.Outcome.CRASHED;
    return revealsHiddenOutput
        ? Optional.empty()
        : Optional.of(new UserNotification(severity, title, message, actions));
  }

  private UserNotification createMissingResourceNotification(
      StepChange.ResourceMissing missingResource) {

    if (missingResource.directive().isEmpty()) {
      return UserNotification.of(UserNotification.Severity.WARNING, missingResource.description());
    }
    var addResourceAction =
        new UserNotification.Action(
            UiText.RUN_SUPPLY, () -> session.addDirective(missingResource.directive()));
    return UserNotification.of(
        UserNotification.Severity.WARNING, missingResource.description(), addResourceAction);
  }

  private Optional<UserNotification> createRaceNotification(Replay replay) {
    var races = replay.getRaces();
    if (races.isEmpty()) {
      return Optional.empty();
    }
    LocalizableText message =
        (races.size() == 1 ? UiText.RUN_RACE : UiText.RUN_RACES)
            .withArguments(UnitConversions.formatCount(races.size()));
    return Optional.of(
        UserNotification.of(
            UserNotification.Severity.INFO,
            message,
            new UserNotification.Action(UiText.RUN_SHOW_RACE, () -> seekToNextRace(races)),
            new UserNotification.Action(ExploreText.OPEN, session.getRecording()::exploreRaces)));
  }

  private void seekToNextRace(List<IndexedChange<StepChange.RaceDetected>> races) {
    int passedRaceCount =
        BinarySearch.findPrefix(
                races, IndexedChange::stepIndex, session.getPlayback().getStepIndex())
            .size();
    session.getPlayback().seekToStep(races.get(passedRaceCount % races.size()).stepIndex());
  }
}
