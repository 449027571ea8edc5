package dev.loopscope.host.packages;

import dev.loopscope.engine.Realm;
import dev.loopscope.loop.StepRecorder;
import dev.loopscope.snippet.PackageNames;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.PackageText;
import dev.loopscope.trace.StepChange;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Records the steps and notices about the packages of one realm, each once. */
public final class PackageReporter {
  private final Realm realm;
  private final StepRecorder stepRecorder;
  private final Set<String> loadedPackages = new HashSet<>();
  private final Set<LocalizableText> reportedProblems = new HashSet<>();

  private PackageReporter(Realm realm) {
    this.realm = realm;
    stepRecorder = realm.getAgent().getStepRecorder();
  }

  public static PackageReporter of(Realm realm) {
    return realm.getServices().getOrCreate(PackageReporter.class, PackageReporter::new);
  }

  /**
   * Records a step if the user's module at {@code parentPath} loads a new package's {@code path}.
   */
  public void recordLoad(String path, String parentPath) {
    String name = PackageNames.findOwningPackage(path);
    if (name != null && !PackageNames.isPackageFile(parentPath) && loadedPackages.add(name)) {
      stepRecorder.recordStep(PackageText.LOAD.withArguments(name));
    }
  }

  /**
   * Adds the notice {@code description} to the next step, with an offer to install {@code spec} if
   * that is valid. Returns whether the notice is new.
   */
  public boolean addNotice(LocalizableText description, String spec) {
    boolean isNew = reportedProblems.add(description);
    if (isNew) {
      stepRecorder.addChange(
          new StepChange.ResourceMissing(
              description, "", PackageNames.isInstallable(spec) ? spec : ""));
    }
    return isNew;
  }

  /** Like {@link #addNotice}, with a step of its own. */
  public void recordNotice(LocalizableText description, String spec) {
    if (addNotice(description, spec)) {
      stepRecorder.recordStep(description);
    }
  }

  /**
   * Adds a notice for each package other than {@code reportedSpec} that the user's files need, so
   * that one installation supplies them all. {@code missingSpecFinder} maps a specifier to what is
   * missing for it.
   */
  public void addOtherMissingPackages(
      String reportedSpec, Function<String, Optional<String>> missingSpecFinder) {
    realm.getProgramParser().listRequiredSpecifiers().stream()
        .flatMap(specifier -> missingSpecFinder.apply(specifier).stream())
        .filter(spec -> !spec.equals(reportedSpec) && PackageNames.isInstallable(spec))
        .forEach(spec -> addNotice(PackageText.MISSING.withArguments(spec), spec));
  }
}
