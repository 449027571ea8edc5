package dev.loopscope.host.binding;

import dev.loopscope.trace.HostType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The objects of a real host and their members, as {@code src/apitables/generate.mjs} recorded
 * them. An entry is parsed on first use.
 *
 * <p>Each line has the tab-separated name of an entry, the name of its prototype's entry, and its
 * members in the format of {@link ApiMember#parse}. The class {@code X} has the entry {@code X} for
 * its statics, and {@code X.prototype} for the members of its prototype and its instances.
 */
final class ApiTable {
  static final String PROTOTYPE_SUFFIX = ".prototype";
  private static final Map<HostType, ApiTable> TABLES = new ConcurrentHashMap<>();

  private final Map<String, String> linesByName = new HashMap<>();
  private final Map<String, Entry> entries = new ConcurrentHashMap<>();

  /** One object of the real host. */
  record Entry(String name, String parentName, Map<String, ApiMember> members) {
    /** Returns {@code name} without {@link #PROTOTYPE_SUFFIX}. */
    String getInterfaceName() {
      return name.replace(PROTOTYPE_SUFFIX, "");
    }
  }

  private ApiTable(HostType host) {
    String resourceName = host == HostType.NODE ? "node-api.tsv" : "browser-api.tsv";
    for (String line : ResourceLoader.loadText(ApiTable.class, resourceName).split("\n", -1)) {
      int nameLength = line.indexOf('\t');
      if (nameLength > 0) {
        linesByName.put(line.substring(0, nameLength), line);
      }
    }
  }

  static ApiTable of(HostType host) {
    return TABLES.computeIfAbsent(host, ApiTable::new);
  }

  Set<String> getEntryNames() {
    return linesByName.keySet();
  }

  /** Returns the entry {@code name} and those that it inherits from, or none if it is unknown. */
  List<Entry> getChain(String name) {
    var chain = new ArrayList<Entry>();
    for (Entry entry = findEntry(name); entry != null; entry = findEntry(entry.parentName)) {
      chain.add(entry);
    }
    return chain;
  }

  /** Returns the own or inherited member {@code memberName} of the entry {@code entryName}. */
  @Nullable ApiMember findMember(String entryName, String memberName) {
    for (Entry entry = findEntry(entryName); entry != null; entry = findEntry(entry.parentName)) {
      ApiMember member = entry.members.get(memberName);
      if (member != null) {
        return member;
      }
    }
    return null;
  }

  @Nullable Entry findEntry(String name) {
    String line = linesByName.get(name);
    return line == null ? null : entries.computeIfAbsent(name, unused -> parseEntry(line));
  }

  private static Entry parseEntry(String line) {
    String[] columns = line.split("\t", -1);
    var entry = new Entry(columns[0], columns[1], new LinkedHashMap<>());
    String interfaceName = entry.getInterfaceName();
    for (int i = 2; i < columns.length; i++) {
      ApiMember member = ApiMember.parse(interfaceName, columns[i]);
      entry.members.put(member.name(), member);
    }
    return entry;
  }
}
