package dev.loopscope.text;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks the key enums against the resource bundles and against their uses in the product. */
class TextKeyTest {
  private static final Path BUNDLE_DIRECTORY = Path.of("src/main/resources/dev/loopscope/text");
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{[@#]?\\d}");
  private static final JavaClasses PRODUCT_CLASSES =
      new ClassFileImporter()
          .importUrl(TextKey.class.getProtectionDomain().getCodeSource().getLocation());

  static List<JavaClass> findKeyEnums() {
    return List.copyOf(PRODUCT_CLASSES.get(TextKey.class).getSubclasses());
  }

  @ParameterizedTest
  @MethodSource("findKeyEnums")
  void definesEveryKeyInBothLanguagesWithSamePlaceholders(JavaClass keyEnum) throws IOException {
    Properties english = loadBundle(getBundleName(keyEnum));
    Properties korean = loadBundle(getBundleName(keyEnum) + "_ko");
    Set<String> names =
        Arrays.stream(keyEnum.reflect().getEnumConstants()).map(Object::toString).collect(toSet());

    assertThat(english.stringPropertyNames()).containsExactlyInAnyOrderElementsOf(names);
    assertThat(korean.stringPropertyNames()).containsExactlyInAnyOrderElementsOf(names);
    for (String name : names) {
      assertThat(findPlaceholders(korean.getProperty(name)))
          .as(name)
          .isEqualTo(findPlaceholders(english.getProperty(name)));
    }
  }

  @ParameterizedTest
  @MethodSource("findKeyEnums")
  void hasNoUnusedKey(JavaClass keyEnum) {
    Stream<String> unusedNames =
        keyEnum.getEnumConstants().stream()
            .map(constant -> keyEnum.getField(constant.name()))
            .filter(
                field ->
                    field.getAccessesToSelf().stream()
                        .allMatch(access -> access.getOriginOwner().equals(keyEnum)))
            .map(JavaField::getName);

    assertThat(unusedNames).isEmpty();
  }

  @Test
  void hasOneEnumForEachBundle() throws IOException {
    try (Stream<Path> files = Files.list(BUNDLE_DIRECTORY)) {
      Set<String> bundleNames =
          files
              .map(file -> file.getFileName().toString().replaceFirst("(_ko)?\\.properties", ""))
              .collect(toSet());

      assertThat(findKeyEnums().stream().map(TextKeyTest::getBundleName))
          .containsExactlyInAnyOrderElementsOf(bundleNames);
    }
  }

  private static String getBundleName(JavaClass keyEnum) {
    String id = ((TextKey) keyEnum.reflect().getEnumConstants()[0]).getId();
    return id.substring(0, id.indexOf('.'));
  }

  private static Set<String> findPlaceholders(String template) {
    return PLACEHOLDER.matcher(template).results().map(MatchResult::group).collect(toSet());
  }

  private static Properties loadBundle(String name) throws IOException {
    var properties = new Properties();
    try (Reader reader = Files.newBufferedReader(BUNDLE_DIRECTORY.resolve(name + ".properties"))) {
      properties.load(reader);
    }
    return properties;
  }
}
