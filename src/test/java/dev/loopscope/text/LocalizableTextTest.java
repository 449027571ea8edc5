package dev.loopscope.text;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class LocalizableTextTest {
  @Test
  void preservesNestedText() {
    LocalizableText literal = LocalizableText.ofLiteral("a 3:b ");
    for (LocalizableText text :
        List.of(
            LocalizableText.EMPTY,
            literal,
            CoreText.FOLD_RETURNS.toText(),
            NodeText.ALIVE_SEVERAL.withArguments(literal, 12))) {
      assertThat(NodeText.ALIVE_SEVERAL.withArguments(text, 2).getNestedText(0)).isEqualTo(text);
    }
  }

  @Test
  void restrictsKeyAndArgumentsToCodecAndLocalizer() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.loopscope.text")
        .and()
        .haveNameNotMatching(".*\\.(StepWriter|TextLocalizer)")
        .should()
        .accessTargetWhere(
            describe(
                "it reads a LocalizableText",
                access ->
                    access.getTargetOwner().isEquivalentTo(LocalizableText.class)
                        && Set.of("key", "arguments", "getNestedText").contains(access.getName())))
        .check(
            new ClassFileImporter()
                .importUrl(TextKey.class.getProtectionDomain().getCodeSource().getLocation()));
  }

  @Test
  void comparesTemplatesRegardlessOfArguments() {
    LocalizableText text = CoreText.CALL.withArguments("a");
    assertThat(text.hasSameTemplate(CoreText.CALL.withArguments("b"))).isTrue();
    assertThat(text.hasSameTemplate(CoreText.CALL_RETURNS.withArguments("a"))).isFalse();
  }
}
