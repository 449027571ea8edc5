package dev.loopscope.cli;

import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.snippet.PackageNames;
import dev.loopscope.storage.PackageInstallException;
import dev.loopscope.storage.PackageInstaller;
import dev.loopscope.text.PackageText;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** The {@code install} command, which installs npm packages into the data directory. */
@Command(name = "install")
final class InstallCommand implements Callable<Integer> {
  private static final int DOWNLOADS_PER_PROGRESS_LINE = 50;

  @ParentCommand private Main main;

  @Mixin private SnippetOptions snippetOptions;

  @Parameters(arity = "1..*", paramLabel = "PACKAGE", descriptionKey = "install.packages")
  private List<String> specs;

  @Override
  public Integer call() throws IOException {
    StandardStreams streams = main.getStreams();
    TextLocalizer localizer = snippetOptions.getLocalizer();
    PackageInstaller installer = PackageInstaller.createDefault();
    String names = String.join(" ", specs);
    try {
      installer.installPackages(
          specs,
          downloadCount -> {
            if (downloadCount % DOWNLOADS_PER_PROGRESS_LINE == 0) {
              streams.printDiagnostic(localizer, PackageText.INSTALLING, names, downloadCount);
            }
          });
    } catch (PackageInstallException e) {
      streams.err().println(localizer.localizePlain(e.getReason()));
      return specs.stream().allMatch(PackageNames::isInstallable)
          ? Main.FAILURE
          : CommandLine.ExitCode.USAGE;
    }
    streams
        .out()
        .append(localizer.getText(PackageText.INSTALLED, names, installer.getDirectory()))
        .append('\n')
        .flush();
    return Main.SUCCESS;
  }
}
