package dev.loopscope;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.loopscope.recorder.worker.SnippetRunner;
import dev.loopscope.text.LocalizableText;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Enforces the dependency rules of {@code docs/architecture.md}. */
class ArchitectureTest {
  private static final JavaClasses PRODUCT_CLASSES =
      new ClassFileImporter()
          .importUrl(LocalizableText.class.getProtectionDomain().getCodeSource().getLocation());

  private static final String[] LAYERS = {
    "text",
    "trace",
    "snippet",
    "storage",
    "loop",
    "engine",
    "host",
    "recorder",
    "replay",
    "course",
    "view",
    "export",
    "ui",
    "cli"
  };

  @ParameterizedTest(name = "{0} may use {1}")
  @CsvSource({
    "text, text",
    "trace, text",
    "snippet, text trace",
    "storage, text trace snippet",
    "loop, text trace",
    "engine, text trace snippet loop",
    "host, text trace snippet loop engine",
    "recorder, text trace snippet storage loop engine host",
    "replay, text trace snippet",
    "course, text trace snippet replay",
    "view, text trace snippet replay",
    "export, text trace snippet storage replay course view",
    "ui, text trace snippet storage recorder replay course view export",
  })
  void restrictsLayerToAllowedDependencies(String layer, String allowedLayers) {
    var forbiddenLayers = new ArrayList<>(List.of(LAYERS));
    forbiddenLayers.remove(layer);
    forbiddenLayers.removeAll(List.of(allowedLayers.split(" ")));
    noClasses()
        .that()
        .resideInAnyPackage(toPackagePatterns(layer))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(toPackagePatterns(forbiddenLayers.toArray(String[]::new)))
        .check(PRODUCT_CLASSES);
  }

  @Test
  void hasNoPackageCycle() {
    slices().matching("dev.loopscope.(**)").should().beFreeOfCycles().check(PRODUCT_CLASSES);
  }

  @ParameterizedTest
  @ValueSource(strings = {"host.browser", "host.node"})
  void keepsHostPrivateToItselfAndWorkerProcess(String host) {
    noClasses()
        .that()
        .resideOutsideOfPackages(toPackagePatterns(host, "recorder.worker"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(toPackagePatterns(host))
        .check(PRODUCT_CLASSES);
  }

  @Test
  void assignsEveryClassToLayer() {
    noClasses().should().resideOutsideOfPackages(toPackagePatterns(LAYERS)).check(PRODUCT_CLASSES);
  }

  @Test
  void confinesGraalToEngine() {
    noClasses()
        .that()
        .resideOutsideOfPackages(toPackagePatterns("engine"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.graalvm..", "com.oracle..")
        .check(PRODUCT_CLASSES);
  }

  @Test
  void confinesJavaFxToViewExportAndUi() {
    noClasses()
        .that()
        .resideOutsideOfPackages(toPackagePatterns("view", "export", "ui"))
        .should()
        .dependOnClassesThat()
        .resideInAPackage("javafx..")
        .check(PRODUCT_CLASSES);
  }

  @Test
  void runsSnippetsOnlyInWorkerProcess() {
    noClasses()
        .that()
        .resideOutsideOfPackages(toPackagePatterns("recorder.worker"))
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(SnippetRunner.class)
        .check(PRODUCT_CLASSES);
  }

  @Test
  void deniesRealFilesSocketsProcessesAndVariablesToSnippetCode() {
    noClasses()
        .that()
        .resideInAnyPackage(toPackagePatterns("loop", "engine", "host"))
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "java\\.(io\\.(RandomAccess)?File\\w*|nio\\.(file|channels)\\..*|lang\\.Process\\w*"
                + "|net\\.(http\\..*|\\w*(Socket|Connection)|Inet\\w*Address))")
        .orShould()
        .callMethod(System.class, "getenv")
        .orShould()
        .callMethod(System.class, "getenv", String.class)
        .check(PRODUCT_CLASSES);
  }

  private static String[] toPackagePatterns(String... layers) {
    return Stream.of(layers).map(layer -> "dev.loopscope." + layer + "..").toArray(String[]::new);
  }
}
