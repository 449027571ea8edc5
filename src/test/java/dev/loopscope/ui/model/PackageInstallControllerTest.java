package dev.loopscope.ui.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.storage.FakeNpm;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.PackageText;
import dev.loopscope.trace.StepChange;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "FakeNpm is a shell script")
class PackageInstallControllerTest {
  private static final LocalizableText DESCRIPTION = PackageText.MISSING.withArguments("rxjs");

  private static final StepChange.ResourceMissing MISSING_RXJS =
      new StepChange.ResourceMissing(DESCRIPTION, "", "rxjs");

  private final BlockingQueue<Runnable> uiQueue = new LinkedBlockingQueue<>();
  @TempDir private Path directory;
  private PackageInstallController controller;
  private int recordingCount;

  @Test
  void installsOnlyAfterClickAndThenRecordsAgain() throws Exception {
    UserNotification offer = createOffer("touch installed");
    assertThat(directory.resolve("packages")).doesNotExist();
    clickButton(offer);
    assertThat(controller.progressProperty().getValue().message())
        .isEqualTo(PackageText.INSTALLING.withArguments("rxjs", 0));
    waitUntilFinished();
    assertThat(directory.resolve("packages/installed")).exists();
    assertThat(recordingCount).isEqualTo(1);
  }

  @Test
  void installsSeveralPackagesWithOneClick() throws Exception {
    createOffer("echo \"$@\" > arguments");
    UserNotification offer =
        controller.createOffer(
            List.of(
                MISSING_RXJS,
                new StepChange.ResourceMissing(
                    PackageText.MISSING.withArguments("vue"), "", "vue")));
    assertThat(offer.message()).isEqualTo(PackageText.MISSING_SEVERAL.withArguments("rxjs, vue"));
    clickButton(offer);
    waitUntilFinished();
    assertThat(directory.resolve("packages/arguments")).content().endsWith("-- rxjs vue\n");
  }

  @Test
  void showsFailureInPlaceOfOffer() throws Exception {
    clickButton(createOffer("echo 'npm error code ENOTFOUND'; exit 1"));
    waitUntilFinished();
    assertThat(controller.createOffer(List.of(MISSING_RXJS)).message())
        .isEqualTo(PackageText.NO_NETWORK.withArguments("rxjs"));
    assertThat(recordingCount).isZero();
  }

  @Test
  void restoresOfferAfterCancellation() throws Exception {
    clickButton(createOffer("exec sleep 600"));
    clickButton(controller.progressProperty().getValue());
    waitUntilFinished();
    assertThat(controller.createOffer(List.of(MISSING_RXJS)).message()).isEqualTo(DESCRIPTION);
    assertThat(recordingCount).isZero();
  }

  private UserNotification createOffer(String npmScript) throws IOException {
    controller =
        new PackageInstallController(
            FakeNpm.createInstaller(directory, npmScript), uiQueue::add, () -> recordingCount++);
    return controller.createOffer(List.of(MISSING_RXJS));
  }

  private static void clickButton(UserNotification notification) {
    notification.actions().getFirst().handler().run();
  }

  private void waitUntilFinished() throws InterruptedException {
    while (controller.progressProperty().getValue() != null) {
      uiQueue.take().run();
    }
  }
}
