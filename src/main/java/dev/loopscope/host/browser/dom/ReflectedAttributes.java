package dev.loopscope.host.browser.dom;

import dev.loopscope.host.browser.core.SimulatedOrigin;
import java.util.Locale;

/** IDL attributes that reflect content attributes: https://html.spec.whatwg.org/#reflect */
final class ReflectedAttributes {
  private ReflectedAttributes() {}

  static void defineReflectedProperty(
      DomMemberBuilder<DomElement> builder, DomInterfaceDefinition.Member member) {
    String reflectionKind = member.reflectionKind();
    if (reflectionKind == null) {
      return;
    }
    DomMutator mutator = builder.dom().mutator;
    builder.addAccessor(
        member.name(),
        self -> getReflectedValue(self, member, reflectionKind),
        (self, value) -> {
          if (reflectionKind.equals("boolean")) {
            mutator.setAttribute(self, member.attributeName(), value.isTruthy() ? "" : null);
          } else if (reflectionKind.equals("nullable") && value.isNullish()) {
            mutator.setAttribute(self, member.attributeName(), null);
          } else {
            mutator.setAttribute(
                self,
                member.attributeName(),
                (reflectionKind.equals("number")
                        ? value.getRealm().toJsValue(value.asNumber())
                        : value)
                    .asString());
          }
        });
  }

  private static Object getReflectedValue(
      DomElement element, DomInterfaceDefinition.Member member, String reflectionKind) {
    boolean isPresent = element.hasAttr(member.attributeName());
    String attributeValue =
        isPresent ? element.attr(member.attributeName()) : member.defaultValue();
    return switch (reflectionKind) {
      case "boolean" -> isPresent;
      case "number" -> element.dom.realm.toJsValue(attributeValue).asNumber();
      case "nullable" -> isPresent ? attributeValue : element.dom.realm.getValues().getNull();
      case "url" -> isPresent ? SimulatedOrigin.resolveUrl(attributeValue) : "";
      case "enumerated" -> attributeValue.toLowerCase(Locale.ROOT);
      default -> attributeValue;
    };
  }
}
