package dev.loopscope.host.browser.dom;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loopscope.host.browser.css.ResourceTableReader;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One of Chromium's node interfaces, with the members that reflect attributes.
 *
 * @param nodeNames the names of the nodes that implement the interface
 */
record DomInterfaceDefinition(
    String name, String parentName, List<String> nodeNames, Map<String, Member> members) {
  private static final Pattern MEMBER_PATTERN =
      Pattern.compile("(\\w+)(?:@([-\\w]+))?(?::(\\w+)(?:=(\\S*))?)?");
  private static final Map<String, DomInterfaceDefinition> BY_NAME = new HashMap<>();
  private static final Map<String, DomInterfaceDefinition> BY_NODE_NAME = new HashMap<>();

  /**
   * An interface member. If {@code reflectionKind} is not null, it reflects {@code attributeName}
   * and uses {@code defaultValue} when that attribute is absent.
   */
  record Member(
      String name, String attributeName, @Nullable String reflectionKind, String defaultValue) {}

  static {
    for (String line :
        ResourceTableReader.readLines(DomInterfaceDefinition.class, "interfaces.txt")) {
      String[] columns = line.split("\\|", -1);
      var members = new LinkedHashMap<String, Member>();
      MEMBER_PATTERN
          .matcher(columns[3])
          .results()
          .map(DomInterfaceDefinition::parseMember)
          .forEach(member -> members.put(member.name, member));
      var definition =
          new DomInterfaceDefinition(
              columns[0], columns[1], List.of(columns[2].split(" ", -1)), members);
      BY_NAME.put(definition.name, definition);
      definition.nodeNames.forEach(nodeName -> BY_NODE_NAME.put(nodeName, definition));
    }
  }

  private static Member parseMember(MatchResult match) {
    String attributeName =
        requireNonNullElse(match.group(2), match.group(1).toLowerCase(Locale.ROOT));
    return new Member(
        match.group(1), attributeName, match.group(3), requireNonNullElse(match.group(4), ""));
  }

  static Set<String> getNames() {
    return BY_NAME.keySet();
  }

  static DomInterfaceDefinition getByName(String name) {
    return requireNonNull(BY_NAME.get(name), name);
  }

  static DomInterfaceDefinition getByNodeName(String nodeName) {
    return BY_NODE_NAME.getOrDefault(nodeName, getByName("HTMLElement"));
  }
}
