package dev.loopscope.host.browser.css;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The declarations of a style rule or a {@code style} attribute, with shorthands expanded. */
public final class CssDeclarationBlock {
  private final Map<String, Declaration> declarationsByLonghand = new LinkedHashMap<>();
  private final boolean quirksMode;

  /**
   * The declaration of one longhand.
   *
   * @param value empty if it is known only as a part of {@code shorthandValue}
   * @param shorthand the shorthand that set it, if that cannot be restored from its longhands
   */
  record Declaration(
      String value, boolean isImportant, @Nullable CssProperty shorthand, String shorthandValue) {}

  /** Parses {@code cssText}. {@code quirksMode} is that of a page without a doctype. */
  public CssDeclarationBlock(String cssText, boolean quirksMode) {
    this.quirksMode = quirksMode;
    List<CssToken> tokens = CssTokenizer.tokenize(cssText);
    int startIndex = 0;
    for (int i = 0; i <= tokens.size(); i++) {
      if (i == tokens.size() || tokens.get(i).isDelimiter(';')) {
        addDeclaration(tokens.subList(startIndex, i));
        startIndex = i + 1;
      }
    }
  }

  /**
   * Adds the declaration {@code name: value}, and returns whether {@code tokens} is a valid one.
   */
  boolean addDeclaration(List<CssToken> tokens) {
    List<CssToken> components = CssToken.removeWhitespace(tokens);
    int count = components.size();
    if (count < 3
        || components.getFirst().type() != CssToken.Type.IDENTIFIER
        || !components.get(1).isDelimiter(':')) {
      return false;
    }
    boolean isImportant =
        components.get(count - 2).isDelimiter('!')
            && components.getLast().getKeyword().equals("important");
    CssProperty property = CssProperty.findByName(components.getFirst().text());
    if (property == null) {
      return false;
    }
    int endIndex = isImportant ? tokens.lastIndexOf(components.get(count - 2)) : tokens.size();
    Map<String, Declaration> declarations =
        parseValue(
            property,
            tokens.subList(tokens.indexOf(components.get(1)) + 1, endIndex),
            isImportant,
            quirksMode);
    declarations.forEach(
        (longhand, declaration) -> {
          Declaration previous = declarationsByLonghand.get(longhand);
          if (previous == null || isImportant || !previous.isImportant) {
            declarationsByLonghand.remove(longhand);
            declarationsByLonghand.put(longhand, declaration);
          }
        });
    return !declarations.isEmpty();
  }

  /**
   * Returns the declarations of the longhands of {@code property}, or none if {@code tokens} is
   * invalid.
   */
  static Map<String, Declaration> parseValue(
      CssProperty property, List<CssToken> tokens, boolean isImportant, boolean quirksMode) {
    List<CssToken> components = CssToken.removeWhitespace(tokens);
    var declarations = new LinkedHashMap<String, Declaration>();
    if (components.size() == 1
        && CssValues.GLOBAL_KEYWORDS.contains(components.getFirst().getKeyword())) {
      var declaration = new Declaration(components.getFirst().getKeyword(), isImportant, null, "");
      property.getAffectedLonghands().forEach(longhand -> declarations.put(longhand, declaration));
      return declarations;
    }
    if (components.stream().anyMatch(token -> token.isDelimiter(';') || token.isDelimiter('!'))) {
      return declarations;
    }
    boolean isUnparsed =
        property.isCustom()
            || CssToken.containsToken(components, token -> token.getFunctionName().equals("var"));
    if (!property.isShorthand()) {
      String value =
          isUnparsed
              ? CssToken.joinSource(tokens)
              : CssValues.parseValue(property, components, quirksMode);
      return value == null
          ? declarations
          : Map.of(property.name(), new Declaration(value, isImportant, null, ""));
    }
    Map<String, String> values =
        isUnparsed ? Map.of() : CssShorthands.expandValue(property, components, quirksMode);
    if (values != null) {
      boolean isRestorable =
          values.size() == property.longhands().size()
              && CssShorthands.SERIALIZED_SHORTHANDS.contains(property.name());
      String text =
          isRestorable
              ? ""
              : isUnparsed ? CssToken.joinSource(tokens) : CssValues.serializeTokens(components);
      for (String longhand : CssShorthands.listDeclaredLonghands(property)) {
        declarations.put(
            longhand,
            new Declaration(
                values.getOrDefault(longhand, ""),
                isImportant,
                isRestorable ? null : property,
                text));
      }
    }
    return declarations;
  }

  /**
   * Sets {@code property}, or removes it if {@code value} is empty. An invalid value is ignored.
   */
  public void setProperty(CssProperty property, String value, boolean isImportant) {
    if (value.isEmpty()) {
      property.getAffectedLonghands().forEach(declarationsByLonghand::remove);
    } else {
      declarationsByLonghand.putAll(
          parseValue(property, CssTokenizer.tokenize(value), isImportant, quirksMode));
    }
  }

  /** Returns the value of {@code property}, or the empty string. */
  public String getPropertyValue(CssProperty property) {
    var declarations = new ArrayList<Declaration>();
    for (String longhand : property.getAffectedLonghands()) {
      Declaration declaration = declarationsByLonghand.get(longhand);
      if (declaration == null
          || (!declarations.isEmpty()
              && declaration.isImportant != declarations.getFirst().isImportant)) {
        return "";
      }
      declarations.add(declaration);
    }
    Declaration first = declarations.getFirst();
    if (!property.isShorthand()) {
      return first.value;
    }
    return declarations.stream()
            .allMatch(
                declaration ->
                    property.equals(declaration.shorthand)
                        && declaration.shorthandValue.equals(first.shorthandValue))
        ? first.shorthandValue
        : CssShorthands.serializeDeclaredValue(
            property, longhand -> requireNonNull(declarationsByLonghand.get(longhand)).value);
  }

  public boolean isImportant(CssProperty property) {
    return property.getAffectedLonghands().stream()
        .map(declarationsByLonghand::get)
        .allMatch(declaration -> declaration != null && declaration.isImportant);
  }

  /** Returns the names of the declared longhands. */
  public List<String> getPropertyNames() {
    return List.copyOf(declarationsByLonghand.keySet());
  }

  Map<String, Declaration> getDeclarations() {
    return declarationsByLonghand;
  }

  /** Serializes the block as the value of a {@code style} attribute. */
  @Override
  public String toString() {
    var output = new StringJoiner(" ");
    var remainingLonghands = new LinkedHashSet<>(declarationsByLonghand.keySet());
    while (!remainingLonghands.isEmpty()) {
      CssProperty property =
          selectSerializedProperty(remainingLonghands.getFirst(), remainingLonghands);
      output.add(
          property.name()
              + ": "
              + getPropertyValue(property)
              + (isImportant(property) ? " !important;" : ";"));
      property.getAffectedLonghands().forEach(remainingLonghands::remove);
    }
    return output.toString();
  }

  private CssProperty selectSerializedProperty(String longhand, Set<String> remainingLonghands) {
    CssProperty declaredShorthand = requireNonNull(declarationsByLonghand.get(longhand)).shorthand;
    if (declaredShorthand != null && !getPropertyValue(declaredShorthand).isEmpty()) {
      return declaredShorthand;
    }
    for (String name : CssShorthands.SERIALIZED_SHORTHANDS) {
      CssProperty shorthand = CssProperty.getByName(name);
      if (shorthand.longhands().contains(longhand)
          && remainingLonghands.containsAll(shorthand.longhands())
          && !getPropertyValue(shorthand).isEmpty()) {
        return shorthand;
      }
    }
    return CssProperty.getByName(longhand);
  }
}
